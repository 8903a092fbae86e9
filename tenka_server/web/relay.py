"""The parts of one running relay, put together."""

import asyncio
import hmac
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.clock import wall_clock
from tenka_server.hub.clubs.live_club import Clubs, LiveClub
from tenka_server.hub.hub import Hub
from tenka_server.hub.metrics import Metrics
from tenka_server.hub.players.live_player import Players
from tenka_server.hub.reviews import Reviews
from tenka_server.hub.rooms.live_room import LiveRoom
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.maps import offered_maps
from tenka_server.notify.notifier import Notifier
from tenka_server.rooms.access import SPECTATOR, Caller, identify
from tenka_server.rooms.codes import hash_token, new_token, read_code
from tenka_server.rooms.links import Links
from tenka_server.rooms.room import Room
from tenka_server.settings import Settings, policy_of
from tenka_server.store import Store, open_store
from tenka_server.web.memory_budget import MemoryBudget
from tenka_server.web.origins import Origins
from tenka_server.web.rate_limits import MISSES, RateLimiter
from tenka_server.web.static.client_files import ClientFiles
from tenka_server.web.storage_budgets import StorageBudgets


class Relay:
    """The parts listed here exist once it has started."""

    store: Store
    hub: Hub
    clock: Callable[[], int]
    rooms: Rooms
    players: Players
    clubs: Clubs
    notifier: Notifier
    reviews: Reviews
    rates: RateLimiter
    budgets: StorageBudgets
    metrics: Metrics
    key: str

    def __init__(self, settings: Settings, clock: Callable[[], int] = wall_clock) -> None:
        self.settings = settings
        self._given_clock = clock
        # The path in the public address, such as "/tenka", or "".
        self.prefix = urlsplit(settings.public_url or "").path
        self.maps = offered_maps(settings.maps)
        self.files = ClientFiles()
        self.origins = Origins(settings)
        self.memory = MemoryBudget()
        self.started = False
        self._healthy_until = 0.0
        self._links = Links(settings.public_url) if settings.public_url else None
        self._starting = asyncio.Lock()

    async def start(self, *, serving: bool = True) -> None:
        """Opens the store, once, and if `serving` starts the due work. Raises `StoreRefused` or `StoreUnavailable`."""
        async with self._starting:
            if self.started:
                return
            settings = self.settings
            self.store = await open_store(
                data=settings.data, redis=settings.redis, prefix=settings.redis_prefix, relay=serving
            )
            try:
                self.key = await self.store.put_new("keys", "relay", new_token() + new_token())
                self.hub = Hub(self.store, self._given_clock)
                self.hub.saver.store_limit = settings.limit_store_bytes
                self.clock = self.hub.context.clock
                await self.hub.context.clock.sync()
                self.rooms = Rooms(self.hub, policy_of(settings), self.files.version)
                self.players = Players(self.hub, self.rooms, self.key, round(settings.keep_player_days * DAY))
                keep_clubs = round(settings.keep_club_days * DAY)
                self.clubs = Clubs(self.hub, self.rooms, self.players, self.maps, self.key, keep_clubs)
                self.notifier = await Notifier.open(settings, self.key, self.rooms, self.players, self.clubs)
                self.reviews = Reviews(self.store, self.hub.context.workers)
                self.rates, self.metrics = RateLimiter(settings, self.store, self.key), self.hub.context.metrics
                self.budgets = StorageBudgets(settings, self.store, self.key)
                if serving:
                    await self.hub.start()
                    if settings.site_key:  # Nobody else may list rooms.
                        self.hub.index(self.rooms.kind.name).prepare()
            except BaseException:
                await self.store.close()
                raise
            self.started = True

    async def stop(self) -> None:
        async with self._starting:
            if self.started:
                self.started = False
                try:
                    await self.hub.stop()
                finally:
                    await self.store.close()

    async def check_health(self) -> None:
        """Raises `StoreUnavailable`. The check is a synced write, so a good answer stands for a second."""
        if time.monotonic() > self._healthy_until:
            await self.store.ping()
            self._healthy_until = time.monotonic() + 1

    async def look_up(self, code: str, address: str, caller: Caller) -> Room:
        """Returns a room to a caller from outside. An address that has guessed too often needs a token that works."""
        try:
            room = await self.room(code).read()
            viewer = identify(room, caller)
        except Refusal as refusal:
            if refusal.error in MISSES and not caller.site:
                await self.rates.count_miss(address)
            raise
        if viewer == SPECTATOR:
            self.rates.refuse_if_guessing(address)
        return room

    def room(self, typed: str) -> LiveRoom:
        """Returns the live room of a code as someone typed it. Refuses what can't be a code."""
        if (code := read_code(typed)) is None:
            raise self.rooms.kind.not_found()
        return self.rooms.live(code)

    def club(self, typed: str) -> LiveClub:
        """Returns the live club of a code as someone typed it. Refuses what can't be a code."""
        if (code := read_code(typed)) is None:
            raise self.clubs.kind.not_found()
        return self.clubs.live(code)

    def caller(self, token: str | None) -> Caller:
        if token is None:
            return Caller()
        hashed, site_key = hash_token(token), self.settings.site_key
        return Caller(site=True) if site_key and hmac.compare_digest(hashed, hash_token(site_key)) else Caller(hashed)

    def links(self, connection: HTTPConnection) -> Links:
        """Returns the public address, or with none set, the one that this connection came by."""
        if self._links:
            return self._links
        scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
        return Links(f"{scheme}://{connection.url.netloc}{connection.scope.get('root_path', '')}")

    def base_path(self, connection: HTTPConnection) -> str:
        """Returns what comes before the relay's own paths in a browser: the public prefix, or where it is mounted."""
        return self.prefix or str(connection.scope.get("root_path", ""))
