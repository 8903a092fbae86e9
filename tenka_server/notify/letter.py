"""A mail as it is written: its headers, its text and its HTML."""

import email.policy
import email.utils
import unicodedata
from collections.abc import Sequence
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from html import escape
from typing import NamedTuple

import email_validator

from tenka_core.locales import words

# A folded List-Unsubscribe would be encoded as words, which no mail program reads as a link.
_POLICY = email.policy.SMTP.clone(max_line_length=998, cte_type="7bit")
_BODY_POLICY = _POLICY.clone(max_line_length=76)
_BUTTON = "display:inline-block;padding:12px 20px;border-radius:8px;background:#2f5d4a;color:#fff;text-decoration:none"
_ITEM = "margin-top:16px;padding-top:16px;border-top:1px solid #8886"
_CODE = "font:700 28px/1.2 ui-monospace,Menlo,Consolas,monospace;letter-spacing:.08em"

# A label and an address.
Link = tuple[str, str]


class Item(NamedTuple):
    """One of several pieces of news that share a mail."""

    title: str
    text: str
    link: Link


class Letter(NamedTuple):
    """`subject` is the title unless it is given. `id` is the same on every try."""

    to: str
    lang: str
    title: str
    text: str
    links: Sequence[Link] = ()
    footer: str = ""
    subject: str | None = None
    unsubscribe: str | None = None
    id: str | None = None
    # The key of the words for `unsubscribe`.
    unsubscribe_label: str = "unsubscribe"
    # A code for the reader to type.
    code: str = ""
    items: Sequence[Item] = ()
    small_links: Sequence[Link] = ()


def read_address(typed: str) -> str:
    """Returns an address as it is sent: trimmed, with its domain in lower-case ASCII. Raises ValueError."""
    found = email_validator.validate_email(
        typed.strip().removeprefix("mailto:"),
        check_deliverability=False,
        allow_display_name=True,
        test_environment=True,
    )
    return found.ascii_email or f"{found.local_part}@{found.ascii_domain}"


def compose(letter: Letter, sender: Address) -> bytes:
    """Returns the whole message, which is ASCII unless its recipient's address is not."""
    message = EmailMessage(_BODY_POLICY)
    message["From"] = sender
    # Set raw, since the usual way decodes encoded words in the value, and a name could hide a line break in one.
    message.set_raw("Subject", _encoded_subject(letter.subject or letter.title))
    message.set_raw("To", letter.to)
    message["Date"] = email.utils.formatdate(usegmt=True)
    domain = sender.domain
    message["Message-ID"] = f"<{letter.id}@{domain}>" if letter.id else email.utils.make_msgid(domain=domain)
    message["Auto-Submitted"] = "auto-generated"
    small_links = list(letter.small_links)
    if letter.unsubscribe:
        message["List-Unsubscribe"] = f"<{letter.unsubscribe}>"
        if letter.unsubscribe.startswith("https:"):  # RFC 8058 allows one click to no other address.
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        small_links.append((words(letter.lang, "notices")[letter.unsubscribe_label], letter.unsubscribe))
    items = [f"{title}\n{text}\n{url}" for title, text, (_, url) in letter.items]
    plain = [letter.title, letter.text, letter.code, *items, *_plain(letter.links), letter.footer, *_plain(small_links)]
    message.set_content("\n\n".join(filter(None, plain)) + "\n", cte="quoted-printable")
    message.add_alternative(_html(letter, small_links), subtype="html", cte="quoted-printable")
    return message.as_bytes(policy=_POLICY.clone(utf8=not letter.to.isascii()))


def _encoded_subject(subject: str) -> str:
    """Spam filters count needless encoding against a mail."""
    # Format characters stay, since they join emoji and isolate right-to-left names.
    subject = "".join(" " if unicodedata.category(mark) in ("Cc", "Cs", "Zl", "Zp") else mark for mark in subject)
    charset = "us-ascii" if subject.isascii() and "=?" not in subject else "utf-8"
    return Header(subject, charset, header_name="Subject").encode()


def _plain(links: Sequence[Link]) -> list[str]:
    return [f"{label}\n{url}" for label, url in links]


def _html(letter: Letter, small_links: Sequence[Link]) -> str:
    """Only the buttons have colours of their own, so the rest follows a mail program's light or dark theme."""
    buttons = "".join(f"<p>{_anchor(link, _BUTTON)}</p>" for link in letter.links)
    text = letter.text and f"<p>{escape(letter.text)}</p>"
    code = letter.code and f'<p style="{_CODE}">{escape(letter.code)}</p>'
    items = "".join(
        f'<div style="{_ITEM}"><h2 style="font-size:17px;margin:0">{escape(item.title)}</h2>'
        f'<p style="margin:4px 0 12px">{escape(item.text)}</p>{_anchor(item.link, _BUTTON)}</div>'
        for item in letter.items
    )
    small = "".join(f"<br>{_anchor(link, 'color:inherit')}" for link in small_links)
    return (
        f'<!doctype html><html lang="{letter.lang}"><meta name="viewport" content="width=device-width">'
        '<meta name="color-scheme" content="light dark">'
        '<body style="font:16px/1.5 system-ui,sans-serif;max-width:34em;margin:16px">'
        f'<h1 style="font-size:20px">{escape(letter.title)}</h1>{text}{code}{items}{buttons}'
        f'<p style="margin-top:24px;font-size:13px;opacity:.75">{escape(letter.footer)}{small}</p></body></html>'
    )


def _anchor(link: Link, style: str) -> str:
    label, url = link
    return f'<a href="{escape(url)}" style="{style}">{escape(label)}</a>'
