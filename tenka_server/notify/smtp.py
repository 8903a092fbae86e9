"""Writing a mail, and handing it to the operator's SMTP server."""

import asyncio
import contextlib
import email.policy
import email.utils
from collections.abc import Sequence
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from html import escape
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import aiosmtplib
import email_validator

from tenka_core.locales import words
from tenka_server.settings import Settings, SettingsError

_SECONDS = 30
_GOODBYE_SECONDS = 2
_TLS_PORT = 465
_NO_SUCH_MAILBOX = (550, 551, 553)
# A folded List-Unsubscribe would be encoded as words, which no mail program reads as a link.
_POLICY = email.policy.SMTP.clone(max_line_length=998, cte_type="7bit")
_BODY_POLICY = _POLICY.clone(max_line_length=76)


class MailFailed(Exception):
    """`for_good` says that the server will never take mail for this address."""

    def __init__(self, why: str, *, for_good: bool = False) -> None:
        super().__init__(why)
        self.for_good = for_good


class Letter(NamedTuple):
    """`links` are (label, address) pairs. `id` is the same on every try."""

    to: str
    lang: str
    subject: str
    text: str
    links: Sequence[tuple[str, str]] = ()
    footer: str = ""
    unsubscribe: str | None = None
    id: str | None = None


def read_address(typed: str) -> str:
    """Returns an address as it is sent: trimmed, with its domain in lower-case ASCII. Raises ValueError."""
    found = email_validator.validate_email(
        typed.strip().removeprefix("mailto:"),
        check_deliverability=False,
        allow_display_name=True,
        test_environment=True,
    )
    return found.ascii_email or f"{found.local_part}@{found.ascii_domain}"


class Smtp:
    """Raises `SettingsError` if the URL or the sender is wrong."""

    def __init__(self, settings: Settings) -> None:
        try:
            self._server = urlsplit(settings.smtp_url or "")
            self._port = self._server.port or {"smtp": 587, "smtps": _TLS_PORT}.get(self._server.scheme)
        except ValueError:
            self._port = None
        if not self._port or self._server.scheme not in ("smtp", "smtps") or not self._server.hostname:
            raise SettingsError(
                "TENKA_SMTP_URL should look like smtp://USER:PASSWORD@HOST:587, or start with smtps://."
            )
        user = unquote(self._server.username or "")
        fallback = user if "@" in user else f"tenka@{urlsplit(settings.public_url or '').hostname or 'localhost'}"
        name, address = email.utils.parseaddr(settings.mail_from or fallback)
        try:
            self.sender = Address(name or "Tenka", addr_spec=read_address(address) if settings.mail_from else address)
        except ValueError:
            raise SettingsError("TENKA_MAIL_FROM should look like: Tenka <tenka@example.org>.") from None

    async def send(self, letter: Letter) -> None:
        """Raises `MailFailed`, whose message holds no address."""
        server = self._server
        user, implicit_tls = unquote(server.username or ""), server.scheme == "smtps" or self._port == _TLS_PORT
        # A password never crosses a network in the clear. With none, TLS is used where it is offered.
        on_this_machine = server.hostname in ("localhost", "127.0.0.1", "::1")
        start_tls = False if implicit_tls or on_this_machine else True if user else None
        client = aiosmtplib.SMTP(
            hostname=server.hostname,
            port=self._port,
            local_hostname=self.sender.domain,
            username=user or None,
            password=unquote(server.password or "") or None,
            use_tls=implicit_tls,
            start_tls=start_tls,
        )
        message = self._compose(letter).as_bytes(policy=_POLICY.clone(utf8=not letter.to.isascii()))
        options = [] if letter.to.isascii() else ["SMTPUTF8"]
        try:
            # The client's own context manager would answer a time-out or a shutdown by waiting on a hung server again.
            with contextlib.closing(client):
                async with asyncio.timeout(_SECONDS):
                    await client.connect()
                    await client.sendmail(self.sender.addr_spec, [letter.to], message, mail_options=options)
                with contextlib.suppress(aiosmtplib.SMTPException, OSError):
                    await client.quit(timeout=_GOODBYE_SECONDS)
        except aiosmtplib.SMTPRecipientsRefused as error:
            code, answer = error.recipients[0].code, error.recipients[0].message
            # Other refusals, and those of the class 5.7, are about the relay's own account, which can be mended.
            for_good = code in _NO_SUCH_MAILBOX and not answer.startswith("5.7.")
            raise MailFailed(f"the server refused the recipient with code {code}", for_good=for_good) from None
        except aiosmtplib.SMTPAuthenticationError:
            raise MailFailed("the server refused the user name or password") from None
        except aiosmtplib.SMTPResponseException as error:
            raise MailFailed(f"the server refused it with code {error.code}") from None
        except (aiosmtplib.SMTPException, OSError) as error:
            raise MailFailed(str(error).rstrip(".") or "the server did not answer in time") from None

    def _compose(self, letter: Letter) -> EmailMessage:
        message = EmailMessage(_BODY_POLICY)
        message["From"] = self.sender
        # Set raw, since the usual way decodes encoded words in the value, and a name could hide a line break in one.
        subject = "".join(mark if mark.isprintable() else " " for mark in letter.subject)
        message.set_raw("Subject", Header(subject, "utf-8", header_name="Subject").encode())
        message.set_raw("To", letter.to)
        message["Date"] = email.utils.formatdate(usegmt=True)
        domain = self.sender.domain
        message["Message-ID"] = f"<{letter.id}@{domain}>" if letter.id else email.utils.make_msgid(domain=domain)
        message["Auto-Submitted"] = "auto-generated"
        last: list[tuple[str, str]] = []
        if letter.unsubscribe:
            message["List-Unsubscribe"] = f"<{letter.unsubscribe}>"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
            last = [(words(letter.lang, "notices")["unsubscribe"], letter.unsubscribe)]
        plain = [letter.text, *_plain(letter.links), letter.footer, *_plain(last)]
        message.set_content("\n\n".join(filter(None, plain)) + "\n", cte="quoted-printable")
        message.add_alternative(_html(letter, last), subtype="html", cte="quoted-printable")
        return message


def _plain(links: Sequence[tuple[str, str]]) -> list[str]:
    return [f"{label}\n{url}" for label, url in links]


def _html(letter: Letter, last: Sequence[tuple[str, str]]) -> str:
    button = (
        "display:inline-block;padding:12px 20px;border-radius:8px;background:#2f5d4a;color:#fff;text-decoration:none"
    )
    buttons = "".join(
        f'<p><a href="{escape(url)}" style="{button}">{escape(label)}</a></p>' for label, url in letter.links
    )
    small = "".join(f' <a href="{escape(url)}" style="color:inherit">{escape(label)}</a>' for label, url in last)
    return (
        f'<!doctype html><html lang="{letter.lang}"><meta name="viewport" content="width=device-width">'
        '<body style="font:16px/1.5 system-ui,sans-serif;max-width:34em">'
        f'<h1 style="font-size:20px">{escape(letter.subject)}</h1><p>{escape(letter.text)}</p>{buttons}'
        f'<p style="font-size:13px;color:#666">{escape(letter.footer)}{small}</p></body></html>'
    )
