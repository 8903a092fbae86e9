"""Reading the index of logs by their terms, in Redis. Each bucket has its own part, which its appends write."""

import asyncio

from tenka_server.store.interface import term_key
from tenka_server.store.redis import scripts
from tenka_server.store.redis.keys import BUCKETS, Keys
from tenka_server.store.redis.router import Router

# Names are spread evenly over the buckets, so this many from each nearly always covers a page of a hundred.
_FROM_A_BUCKET = 8
_CHECKED_AT_ONCE = 500


async def find(router: Router, keys: Keys, shard: int, kind: str, term: str | None, after: str, most: int) -> list[str]:
    """Merges the buckets' parts. `shard` is how many buckets one script may touch."""
    key = "" if term is None else term_key(kind, term)
    sets = [keys.of_index(bucket, kind)[0] for bucket in range(BUCKETS)]
    found: list[str] = []
    while len(found) < most:
        # An exclamation mark is the character after the space.
        wanted = f"({key} {after}", f"({key}!", _FROM_A_BUCKET
        calls = (router.eval(b, scripts.FIND, sets[b : b + shard], *wanted) for b in range(0, BUCKETS, shard))
        parts = [[m.partition(" ")[2] for m in part] for reply in await asyncio.gather(*calls) for part in reply]
        # A bucket that gave all it was asked for may have more, so the merge is complete only up to its last name.
        end = min((part[-1] for part in parts if len(part) == _FROM_A_BUCKET), default=None)
        found += sorted(name for part in parts for name in part if end is None or name <= end)
        if end is None:
            break
        after = end
    return found[:most]


async def check(router: Router, keys: Keys, kind: str) -> list[str]:
    """Returns the logs whose terms were not set at their head, and those that have terms and no log."""
    found: list[str] = []
    for bucket in range(BUCKETS):
        index = keys.of_index(bucket, kind)
        for verb, key in (("ZSCAN", keys.due_of(bucket, kind)), ("HSCAN", index[1])):
            cursor = None
            while cursor != 0:
                cursor, page = await router.call(bucket, verb, key, cursor or 0, "COUNT", _CHECKED_AT_ONCE)
                if names := list(dict(page)):
                    logs = [keys.log[bucket] + name for name in names]
                    found += await router.eval(bucket, scripts.CHECK_INDEX, [*index, *logs], *names)
    return list(dict.fromkeys(found))
