"""The facts of a turn that a sentence about it is built from."""

from typing import Any

from tenka_core.position import FrozenState
from tenka_core.review.turns import Turn
from tenka_core.state import NEUTRAL


def deeds(turn: Turn) -> dict[str, Any]:
    """Returns what a turn's player did, as JSON data. Regions are given by their keys."""
    rolls = [entry.roll for entry in turn.entries if entry.roll]
    before, after = _held_regions(turn.start), _held_regions(turn.end)
    return {
        "traded": sum(entry.trade.armies for entry in turn.entries if entry.trade),
        "took": sum(roll.took for roll in rolls),
        "lost": sum(roll.attacker_lost for roll in rolls),
        "completed": [key for key, owner in after.items() if before.get(key) != owner],
        "broke": [key for key in before if key not in after],
        "knockedOut": [entry.out for entry in turn.entries if entry.out is not None],
    }


def _held_regions(position: FrozenState) -> dict[str, int]:
    owners = {
        region.key: {position.owners[territory] for territory in region.territories}
        for region in position.table.map.regions
    }
    return {key: held.pop() for key, held in owners.items() if len(held) == 1 and NEUTRAL not in held}
