"""The settings of a Redis node that could lose games."""

import contextlib

from tenka_server.store.interface import StoreUnavailable
from tenka_server.store.redis.link import Link


async def node_warnings(link: Link) -> list[str]:
    """Returns a sentence for each."""
    name = f"Redis at {link.node}"
    try:
        lines = (await link.ask("INFO")).splitlines()
    except StoreUnavailable:
        if link.failure:
            raise
        return [f"{name} does not allow INFO, so check its appendonly and maxmemory-policy settings yourself."]
    info = dict(line.split(":", 1) for line in lines if ":" in line)
    config: dict[str, str] = {}
    for setting in ("save", "appendfsync"):
        with contextlib.suppress(StoreUnavailable):  # Hosted services often forbid CONFIG.
            config.update([await link.ask("CONFIG", "GET", setting) or (setting, "unknown")])
    found = []
    if info.get("aof_enabled") == "0":
        loss = "a restart loses every game" if config.get("save") == "" else "a crash loses all since its last snapshot"
        found.append(f"{name} has append-only persistence off, so {loss}: set appendonly yes and appendfsync always.")
    elif config.get("appendfsync") in ("everysec", "no"):
        found.append(
            f"{name} has appendfsync {config['appendfsync']}, so a power cut can lose the latest moves: "
            "set appendfsync always."
        )
    if (policy := info.get("maxmemory_policy", "")).startswith("allkeys"):
        found.append(
            f"{name} has the eviction policy {policy}, which drops games when memory is short: "
            "set maxmemory-policy noeviction."
        )
    return found
