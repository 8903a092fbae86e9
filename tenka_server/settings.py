"""The operator's settings. Each is an environment variable: its name in capitals, after `TENKA_`."""

import difflib
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import idna
import platformdirs
from pydantic import (
    ByteSize,
    Field,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tenka_server.eventlog.durations import DAY
from tenka_server.rooms.budget import ENTRY_BYTES
from tenka_server.rooms.due import Policy

_Days = Annotated[float, Field(gt=0, le=36500)]
_Bytes = Annotated[ByteSize, Field(gt=0)]

# Kubernetes and Docker's links describe each service in variables that start with its name, which may be "tenka".
_SERVICE_ADDRESS = re.compile(r"(tcp|udp|sctp)://")
_SERVICE_VARIABLE = re.compile(r"(\w+_)?(SERVICE_HOST|SERVICE_PORT\w*|PORT_\d+_\w+)")


def _platform_port() -> int:
    """Returns the port that a hosting platform asks for in `PORT`, or else the usual one."""
    asked = _unwrapped(os.environ.get("PORT", ""))
    return int(asked) if asked.isdecimal() and int(asked) <= 65535 else 8642


class SettingsError(Exception):
    """A setting is wrong. The message is one sentence that names it."""


class Settings(BaseSettings):
    """What `create_app` takes. A value given here wins over the environment. docs/operating.md explains each."""

    model_config = SettingsConfigDict(
        env_prefix="TENKA_",
        env_ignore_empty=True,
        frozen=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
    )

    host: str = "0.0.0.0"
    port: int = Field(default_factory=_platform_port, ge=0, le=65535)
    keep_alive_seconds: int = Field(default=75, ge=1, le=86_400)
    workers: int = Field(default=1, ge=1, le=256)
    public_url: str | None = None
    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("tenka-relay", appauthor=False))
    redis: str | None = Field(default=None, repr=False)
    redis_prefix: str = Field(default="tenka", pattern=r"^[\w:.-]{1,64}$")
    maps: Path | None = None

    computer_delay_ms: int = Field(default=600, ge=0, le=60_000)
    vacation_days: int = Field(default=21, ge=0, le=45)
    keep_lobby_days: _Days = 14
    keep_idle_days: _Days = 180
    keep_finished_days: _Days = 90
    keep_player_days: _Days = 730
    keep_club_days: _Days = 730

    site_key: str | None = Field(default=None, min_length=16, repr=False)
    require_site_key: bool = False
    clubs_need_site_key: bool = False
    allowed_origins: Annotated[tuple[str, ...], NoDecode] = ("*",)
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = ()
    metrics_key: str | None = Field(default=None, min_length=16, repr=False)
    log_format: Literal["json", "text"] | None = None

    rate_limits: bool = True
    limit_rooms: PositiveInt = 200
    limit_players: PositiveInt = 100
    limit_joins: PositiveInt = 300
    limit_misses: PositiveInt = 300
    limit_chat: PositiveInt = 30
    limit_mails: PositiveInt = 6
    limit_invitations: PositiveInt = 50
    limit_calls: PositiveInt = 2000
    limit_frames: PositiveInt = 1000
    limit_sockets: PositiveInt = 300
    limit_spectators: PositiveInt = 1000
    limit_log_entries: PositiveInt = 20_000
    limit_room_bytes: _Bytes | None = None
    limit_address_bytes: _Bytes = ByteSize(64 * 2**20)
    limit_store_bytes: _Bytes = ByteSize(8 * 2**30)
    limit_hello_seconds: PositiveFloat = 10

    smtp_url: str | None = Field(default=None, repr=False)
    smtp_verify: bool = True
    mail_from: str | None = None
    push_subject: str | None = None
    allow_private_targets: bool = False

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A blank value is no value, which matters most for a folder: as a path it would be the working one."""
        tidied = {name: _unwrapped(value) if isinstance(value, str) else value for name, value in given.items()}
        if _SERVICE_ADDRESS.match(str(tidied.get("port"))):
            del tidied["port"]
        return {name: value for name, value in tidied.items() if value != ""}

    @field_validator("log_format", mode="before")
    @classmethod
    def _in_any_case(cls, value: Any) -> Any:
        return value.lower() if isinstance(value, str) else value

    @field_validator("site_key", "metrics_key")
    @classmethod
    def _fits_a_header(cls, key: str | None) -> str | None:
        if key and not (key.isascii() and key.isprintable()):
            raise ValueError("it travels in an HTTP header, so it should be one line of ASCII")
        return key

    @field_validator("public_url")
    @classmethod
    def _is_a_base_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        host, slash, path = url.partition("://")[2].partition("/")
        origin = _origin(f"{url.partition('://')[0]}://{host}")
        if origin is None or "*" in origin or not re.fullmatch(r"[\w./~-]*", path, re.ASCII):
            raise ValueError("it should be an address such as https://tenka.example or https://example.org/tenka")
        return f"{origin}{slash}{path}".rstrip("/")

    @field_validator("data", "maps")
    @classmethod
    def _expand_home(cls, path: Path | None) -> Path | None:
        try:
            return path and path.expanduser()
        except RuntimeError:
            raise ValueError("it starts with the home folder of no user") from None

    @field_validator("allowed_origins")
    @classmethod
    def _are_origins(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        origins = []
        for typed in given:
            if (origin := typed if typed == "*" else _origin(typed.rstrip("/"))) is None:
                raise ValueError(f"{typed} should be an origin such as https://example.org, with no path")
            origins.append(origin)
        return tuple(origins)

    @field_validator("allowed_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_list(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_the_key_it_requires(self) -> Self:
        for name in ("require_site_key", "clubs_need_site_key"):
            if getattr(self, name) and not self.site_key:
                raise SettingsError(f"TENKA_{name.upper()} is on, but TENKA_SITE_KEY is not set.")
        return self


def policy_of(settings: Settings) -> Policy:
    """Returns the settings that rooms go by."""
    periods = (settings.keep_lobby_days, settings.keep_idle_days, settings.keep_finished_days)
    lobby, idle, finished = (round(days * DAY) for days in periods)
    return Policy(settings.computer_delay_ms, lobby, idle, finished, settings.vacation_days)


def clubs_need_site_key(settings: Settings) -> bool:
    """A club makes rooms, so an operator who keeps those to the site key keeps clubs to it too."""
    return settings.clubs_need_site_key or settings.require_site_key


def room_budget_of(settings: Settings) -> int:
    """Returns a room's budget in bytes, which may have been given as a number of entries."""
    return settings.limit_room_bytes or settings.limit_log_entries * ENTRY_BYTES


def _unwrapped(typed: str) -> str:
    """A file from Windows ends each value with a carriage return, and `docker run --env-file` keeps its quotes."""
    quoted = re.fullmatch(r"\"([^\"]*)\"|'([^']*)'", typed.strip())
    return (quoted[0][1:-1] if quoted else typed).strip()


def _origin(typed: str) -> str | None:
    """Returns an origin as a browser writes it: in lower-case ASCII, with no default port."""
    found = re.fullmatch(r"(https?)://(\*\.)?([\w.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", typed.lower())
    if found is None or int(found[4] or 0) > 65535:
        return None
    scheme, wildcard, host, port = found.groups("")
    ascii_host = host if host.isascii() else idna.encode(host, uts46=True).decode()
    implied = port in ("", "443" if scheme == "https" else "80")
    return f"{scheme}://{wildcard}{ascii_host}{'' if implied else f':{port}'}"


def misspelt_settings() -> list[str]:
    """Returns a sentence for each variable in the environment that is nearly the name of a setting."""
    names = [name.upper() for name in Settings.model_fields]
    given = [
        name.upper().removeprefix("TENKA_")
        for name, value in sorted(os.environ.items())
        if name.upper().startswith("TENKA_")
        and not (_SERVICE_VARIABLE.fullmatch(name) or _SERVICE_ADDRESS.match(value))
    ]
    return [
        f"TENKA_{name} is no setting, and is ignored. Did you mean TENKA_{meant}?"
        for name in given
        if name not in names
        for meant in difflib.get_close_matches(name, names, 1, 0.7)
    ]


def environment_warnings(settings: Settings) -> list[str]:
    """Returns a sentence for each variable that the operator may expect to have an effect, and that has none."""
    warnings = misspelt_settings()
    if os.environ.get("REDIS_URL", "").strip() and not settings.redis:
        warnings.append(
            f"REDIS_URL is set, but games are kept in SQLite, in {settings.data}, which a deploy may erase. "
            "Set TENKA_REDIS to that address, or keep the folder on a lasting volume."
        )
    return warnings


def read_settings(**flags: Any) -> Settings:
    """Returns the environment's settings, overridden by each flag that is not None. Raises `SettingsError`."""
    given = {name: value for name, value in flags.items() if value is not None}
    if "data" in given and "redis" not in given:
        given["redis"] = None  # A flag wins, so --data means SQLite even where TENKA_REDIS is set.
    try:
        return Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        setting = f"--{name.replace('_', '-')}" if name in given else f"TENKA_{name.upper()}"
        why = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise SettingsError(f"{setting} is wrong: {why[0].lower()}{why[1:]}.") from None
