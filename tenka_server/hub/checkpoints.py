"""A checkpoint: a log's state at some head, as text that the store keeps beside the log.

It is only a cache. The text is `DIGEST CHECKSUM STATE`, where the digest is that of the head, and the state is pickled,
compressed and in Base64. The checksum also covers the log's name, the head and this relay's source code, so a
checkpoint that is damaged, misplaced or from another version fails the one check.
"""

import asyncio
import binascii
import sys
import zlib
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import tenka_core
from tenka_server.eventlog.events import S
from tenka_server.eventlog.kind import LogKind
from tenka_server.eventlog.pickling import dump_state, load_state
from tenka_server.store import Head

_T = TypeVar("_T")

# A pickle may be this many times as long as its kind's longest checkpoint.
_MOST_SHRINKING = 8
# zlib and BLAKE2b let go of the interpreter's lock, so with more bytes than this a thread spares the event loop.
_THREAD_BYTES = 64 * 1024


class Checkpoint(NamedTuple, Generic[S]):
    """A state at a head, with the lengths of its pickle and of its text."""

    head: Head
    state: S
    size: int
    text_size: int


def _hash_of_the_code() -> bytes:
    """Any change to the code or to a built-in map might change what a log replays to."""
    digest = blake2b(repr(sys.version_info[:2]).encode(), digest_size=16)
    core, server = Path(tenka_core.__file__).parent, Path(__file__).parents[1]
    for path in sorted([*core.rglob("*.py"), *core.glob("maps/*.json"), *server.rglob("*.py")]):
        digest.update(path.read_bytes())
    return digest.digest()


# Taken at import, since the files may be upgraded under a running relay.
CODE_HASH = _hash_of_the_code()


async def encode(kind: LogKind[S], log: str, head: Head, state: S) -> str | None:
    """Returns a checkpoint's text, or None if it would be too long. Raises `pickle.PicklingError`."""
    if len(pickled := dump_state(kind, state)) > _MOST_SHRINKING * kind.longest_checkpoint:
        return None

    def pack() -> str:
        packed = binascii.b2a_base64(zlib.compress(pickled, 1), newline=False)
        return f"{head.digest} {_checksum(log, head, packed)} {packed.decode()}"

    text = await _in_thread_if_long(pack, len(pickled))
    return text if len(text) <= kind.longest_checkpoint else None


async def decode(kind: LogKind[S], empty: S, log: str, length: int, text: str) -> Checkpoint[S] | None:
    """Returns the checkpoint that was stored at a log's `length`, or None if it can't be used."""

    def unpack() -> tuple[Head, bytes]:
        digest, checksum, packed = text.encode().split(b" ", 2)
        if checksum.decode() != _checksum(log, head := Head(length, digest.decode()), packed):
            raise ValueError("The checksum is wrong.")
        return head, zlib.decompressobj().decompress(
            binascii.a2b_base64(packed), _MOST_SHRINKING * kind.longest_checkpoint
        )

    try:
        head, pickled = await _in_thread_if_long(unpack, len(text))
        state = load_state(kind, pickled)
        fits = type(state) is type(empty) and (state.code, state.entries) == (empty.code, length)
    except Exception:  # Whatever is wrong with it, the log can be replayed.
        return None
    return Checkpoint(head, state, len(pickled), len(text)) if fits else None


def _checksum(log: str, head: Head, packed: bytes) -> str:
    digest = blake2b(f"{log} {head.length} {head.digest} ".encode(), digest_size=16, salt=CODE_HASH)
    digest.update(packed)
    return digest.hexdigest()


async def _in_thread_if_long(work: Callable[[], _T], size: int) -> _T:
    return await asyncio.to_thread(work) if size > _THREAD_BYTES else work()
