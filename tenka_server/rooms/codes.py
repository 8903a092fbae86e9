"""Room codes and tokens."""

import base64
import hashlib
import hmac
import re
import secrets
import unicodedata

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8
_CODE = re.compile(f"[{ALPHABET}]{{{_LENGTH}}}")


def new_code() -> str:
    """Returns a random code."""
    return "".join(secrets.choice(ALPHABET) for _ in range(_LENGTH))


def derived_code(key: str, subject: str) -> str:
    """Returns the code that a subject always gets under a key."""
    number = int.from_bytes(hmac.digest(key.encode(), subject.encode(), "sha256"))
    return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(_LENGTH))


def read_code(typed: str) -> str | None:
    """Returns the code that someone typed, in any case or width and with spaces or dashes, or None."""
    code = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()
    return code if _CODE.fullmatch(code) else None


def new_token() -> str:
    """Returns a random token of 128 bits."""
    return secrets.token_urlsafe(16)


def derived_token(key: str, subject: str) -> str:
    """Returns a token that the key's holder can make again, so that it need not be stored."""
    return _short(hmac.digest(key.encode(), subject.encode(), "sha256"))


def hash_token(token: str) -> str:
    """Returns what is stored for a token. Tokens are random, so a fast hash is enough."""
    return _short(hashlib.sha256(token.encode(errors="replace")).digest())


def _short(digest: bytes) -> str:
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")
