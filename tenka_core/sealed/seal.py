"""The chance of a sealed game, for whoever knows the secret."""

from __future__ import annotations

import hashlib
import hmac
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from tenka_core.chance import SORTED_DICE, Throw
from tenka_core.dealing import Below, lay_out, shuffled
from tenka_core.errors import BadTable
from tenka_core.position import Position
from tenka_core.sealed.reveals import Revealing
from tenka_core.variants.missions import Mission

SECRET_BYTES = 32

_SCHEME = "tenka-relay sealed 1"
_HEX_256 = re.compile("[0-9a-f]{64}")
_WORDS = struct.Struct(">8I").unpack
_DIE_LIMIT = 2**32 - 2**32 % 6


def commitment(secret: bytes) -> str:
    """Returns the hash that is published in place of the secret, in hex."""
    return hashlib.sha256(secret).hexdigest()


def is_hex_256(text: object) -> bool:
    """Returns whether this is 32 bytes in lower-case hex, as a value, a commitment and a secret are written."""
    return isinstance(text, str) and _HEX_256.fullmatch(text) is not None


def checked_values(values: object) -> tuple[str | None, ...]:
    """Returns the players' values as a tuple. Raises BadTable unless each is None or 32 bytes in hex."""
    if not isinstance(values, list | tuple) or not all(value is None or is_hex_256(value) for value in values):
        raise BadTable("seal_values")
    return tuple(values)


@dataclass(frozen=True)
class Seal(Revealing):
    """The relay's secret and each seat's value, from which all of a sealed game's chance follows. Raises BadTable."""

    secret: bytes = field(repr=False)
    values: tuple[str | None, ...]
    key: bytes = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.secret, bytes) or len(self.secret) != SECRET_BYTES:
            raise BadTable("seal_secret")
        object.__setattr__(self, "values", checked_values(self.values))
        message = " ".join([_SCHEME, *(value or "-" for value in self.values)])
        object.__setattr__(self, "key", hmac.digest(self.secret, message.encode(), "sha256"))

    def words(self, label: str) -> Iterator[int]:
        """Yields the endless stream of 32-bit words that has this label."""
        for block in count():
            yield from _WORDS(hmac.digest(self.key, f"{label} {block}".encode(), "sha256"))

    def below(self, label: str) -> Below:
        """Returns unbiased draws from the stream that has this label."""
        words = self.words(label)

        def draw(n: int) -> int:
            limit = 2**32 - 2**32 % n
            return next(word for word in words if word < limit) % n

        return draw

    def deal(self, p: Position) -> None:
        if len(self.values) != len(p.hands):
            raise BadTable("seal_values")
        lay_out(p, self.below("deal"))

    def throw(self, p: Position, nth: int, attackers: int, defenders: int) -> Throw:
        # The same draws as `below(6)` gives, without a call for each die.
        dice: tuple[int, ...] = ()
        block = 0
        while len(dice) < attackers + defenders:
            words = _WORDS(hmac.digest(self.key, b"throw %d %d" % (p.stream, block), "sha256"))
            dice += tuple([word % 6 + 1 for word in words if word < _DIE_LIMIT])
            block += 1
        p.stream += 1
        return SORTED_DICE[dice[:attackers]], SORTED_DICE[dice[attackers : attackers + defenders]]

    def shuffle(self, p: Position, cards: Sequence[int]) -> tuple[int, ...]:
        below = self.below(f"shuffle {p.shuffles}")
        p.shuffles += 1
        return shuffled(cards, below)

    def missions(self, p: Position, pool: Sequence[Mission]) -> tuple[Mission | None, ...]:
        return shuffled(pool, self.below("missions"))[: len(p.hands)]

    def proof(self) -> dict[str, Any]:
        return {"commitment": commitment(self.secret), "values": list(self.values), "secret": self.secret.hex()}
