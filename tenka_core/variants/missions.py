"""Secret missions, derived from the map."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tenka_core.map import Map
from tenka_core.position import Position
from tenka_core.variants.conquest import Conquest


@dataclass(frozen=True, slots=True)
class Mission:
    """Hold all of `regions`, hold `count` territories, or knock out `seat` (with `count` as the fallback)."""

    kind: Literal["regions", "territories", "knockOut"]
    regions: tuple[int, ...] = ()
    count: int = 0
    seat: int | None = None

    def to_data(self) -> dict[str, Any]:
        if self.kind == "regions":
            return {"kind": self.kind, "regions": list(self.regions)}
        if self.kind == "territories":
            return {"kind": self.kind, "count": self.count}
        return {"kind": self.kind, "seat": self.seat, "count": self.count}

    def in_force(self, holder: int, knock_outs: Sequence[tuple[int, int]]) -> Mission:
        """Returns this mission, or its fallback if the target is the holder or fell to someone else."""
        if self.seat == holder or any(seat == self.seat and by != holder for seat, by in knock_outs):
            return Mission("territories", count=self.count)
        return self

    def done(self, holder: int, map: Map, owners: Sequence[int], knock_outs: Sequence[tuple[int, int]]) -> bool:
        """Returns whether the holder has completed the mission in force."""
        kind = self.in_force(holder, knock_outs).kind
        if kind == "regions":
            return all(owners[t] == holder for region in self.regions for t in map.regions[region].territories)
        if kind == "territories":
            return owners.count(holder) >= self.count
        return (self.seat, holder) in knock_outs


class Missions(Conquest):
    def deal(self, p: Position) -> None:
        p.missions = p.chance.missions(p, mission_pool(p.table.map, len(p.hands)))
        super().deal(p)

    def winner(self, p: Position) -> int | None:
        # A knock-out can hand another seat a fallback that it already meets, so every seat is looked at.
        for step in range(len(p.missions)):
            seat = (p.to_play + step) % len(p.missions)
            mission = p.missions[seat]
            if mission and not p.out[seat] and mission.done(seat, p.table.map, p.owners, p.knock_outs):
                return seat
        return super().winner(p)


def mission_pool(map: Map, seats: int) -> list[Mission]:
    """Returns every mission that can be dealt on this map, in the order that they are shuffled from."""
    count = -(-4 * map.size // 7)
    # More than any seat is dealt, so that no mission is complete at the start.
    least = -(-map.size // 3) + 1
    pool: list[Mission] = []
    for start in range(len(map.regions)):
        chosen, size = [], 0
        for step in range(len(map.regions)):
            region = (start + step) % len(map.regions)
            if size < least and size + len(map.regions[region].territories) <= count:
                chosen.append(region)
                size += len(map.regions[region].territories)
        mission = Mission("regions", regions=tuple(sorted(chosen)))
        if size >= least and mission not in pool:
            pool.append(mission)
    pool += [Mission("territories", count=count)] * 2
    if seats > 2:
        pool += [Mission("knockOut", count=count, seat=seat) for seat in range(seats)]
    return pool
