"""Encoding JSON that has large parts, such as a map or a long game's moves, without parsing or copying those parts."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

_SMALL_BYTES = 16 * 1024
# JSON text never holds this byte, so it can mark where a part belongs.
_GAP = b"\0"


class Encoded:
    """A JSON value as pieces of UTF-8 text. Many may share a piece, so a thousand views of a room hold its map once."""

    __slots__ = ("_size", "pieces")

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self.pieces = tuple(pieces)
        self._size = sum(map(len, self.pieces))

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return b"".join(self.pieces)

    def chunks(self, size: int) -> Iterator[bytes]:
        """Yields the text in chunks of `size` bytes, and then what is left."""
        parts: list[memoryview] = []
        space = size
        for piece in self.pieces:
            rest = memoryview(piece)
            while len(rest) >= space:
                yield b"".join((*parts, rest[:space]))
                parts, rest, space = [], rest[space:], size
            parts.append(rest)
            space -= len(rest)
        if space < size:
            yield b"".join(parts)


# The frames that are sent to a socket together, each as UTF-8 text.
Frames = tuple[bytes | Encoded, ...]


def json_value(*pieces: bytes) -> Any:
    """Returns JSON text as a value for `encode`: parsed if it is small, or else `Encoded`."""
    text = Encoded(pieces)
    return text if len(text) > _SMALL_BYTES else orjson.loads(bytes(text))


def json_text(*pieces: bytes) -> Any:
    """Does what `json_value` does, for a value that nobody looks into before it is encoded. It parses nothing."""
    text = Encoded(pieces)
    return text if len(text) > _SMALL_BYTES else orjson.Fragment(bytes(text))


def encode(data: Any) -> bytes | Encoded:
    """Returns data as JSON text, which is in pieces if the data holds any `Encoded` value."""
    parts: list[Encoded] = []

    def leave_gap(part: Encoded) -> orjson.Fragment:
        parts.append(part)
        return orjson.Fragment(_GAP)

    text = orjson.dumps(data, default=leave_gap)
    if not parts:
        return text
    first, *others = text.split(_GAP)
    pieces = [first]
    for part, after in zip(parts, others, strict=True):
        pieces += (*part.pieces, after)
    return Encoded(pieces)
