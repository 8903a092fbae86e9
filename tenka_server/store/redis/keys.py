"""The names of keys and channels. All that one script touches shares a bucket, which is its Cluster hash tag."""

import re
from binascii import crc32, crc_hqx

from tenka_server.store.interface import ROOM, StoreRefused, kind_of, scope_owner

FORMAT = 1
BUCKETS = 64
SLOTS = [crc_hqx(str(bucket).encode(), 0) % 16384 for bucket in range(BUCKETS)]


def bucket_of(name: str) -> int:
    return crc32(name.encode()) % BUCKETS


def scope_bucket(scope: str) -> int:
    """Returns a scope's bucket: its log's, if it belongs to one."""
    return bucket_of(scope_owner(scope) or scope)


class Keys:
    """The keys under one prefix. Each list has a key, or the start of one, for each bucket."""

    def __init__(self, prefix: str, database: int) -> None:
        prefix = prefix.strip().removesuffix(":")
        if not re.fullmatch(r"[^\s{}]+", prefix):
            raise StoreRefused("The Redis key prefix must not be empty, or hold spaces or braces.")

        def each(name: str) -> list[str]:
            return [f"{prefix}:{{{bucket}}}:{name}" for bucket in range(BUCKETS)]

        self.format = each("format")[0]
        self.log = each("log:")
        self.due = each("due")
        self.kinds = each("kinds")
        self.terms = each("terms:")
        self.indexed = each("indexed:")
        self.checkpoint = each("checkpoint:")
        self.lasting = each("lasting:")
        self.expiring = each("expiring:")
        self.scopes = each("scopes")
        self.counter = each("counter:")
        self.probe = each("probe")
        # Channels ignore the database's number, so their names carry it.
        self.channel = each(f"news:{database}:")

    def due_of(self, bucket: int, kind: str) -> str:
        """Returns the sorted set of a bucket's due times for one kind of log."""
        return self.due[bucket] if kind == ROOM else f"{self.due[bucket]}:{kind}"

    def of_index(self, bucket: int, kind: str) -> tuple[str, str]:
        """Returns a bucket's logs of one kind by term, and their terms by log."""
        return self.terms[bucket] + kind, self.indexed[bucket] + kind

    def for_append(self, log: str) -> tuple[int, tuple[str, ...], str]:
        """Returns a log's bucket, the keys that an append to it touches, and its channel."""
        bucket, kind = bucket_of(log), kind_of(log)
        keys = (self.log[bucket] + log, self.due_of(bucket, kind))
        return bucket, keys if kind == ROOM else (*keys, self.kinds[bucket]), self.channel[bucket] + log

    def channel_of(self, log: str) -> str:
        return self.channel[bucket_of(log)] + log

    def log_of_channel(self, channel: str) -> str:
        return channel.partition("}")[2].split(":", 3)[3]

    def of_scope(self, scope: str) -> tuple[str, ...]:
        """Returns a scope's lasting and expiring values, its bucket's scopes, and its log if it belongs to one."""
        bucket, log = scope_bucket(scope), scope_owner(scope)
        keys = (self.lasting[bucket] + scope, self.expiring[bucket] + scope, self.scopes[bucket])
        return keys if log is None else (*keys, self.log[bucket] + log)
