"""Secret missions, derived from the map."""

from __future__ import annotations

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


def mission_in_force(p: Position, holder: int) -> Mission | None:
    """Returns a seat's mission if it is known: the fallback, when its target is the holder or fell to someone else."""
    mission = p.missions[holder] if p.missions else None
    if mission and (mission.seat == holder or any(seat == mission.seat and by != holder for seat, by in p.knock_outs)):
        return Mission("territories", count=mission.count)
    return mission


def mission_done(p: Position, holder: int) -> bool:
    """Returns whether the seat has a known mission, and has completed it."""
    mission = mission_in_force(p, holder)
    if mission is None:
        return False
    if mission.kind == "regions":
        regions = p.table.map.regions
        return all(p.owners[t] == holder for region in mission.regions for t in regions[region].territories)
    if mission.kind == "territories":
        return p.owners.count(holder) >= mission.count
    return (mission.seat, holder) in p.knock_outs


class Missions(Conquest):
    def deal(self, p: Position) -> None:
        p.missions = p._chance.missions(p, mission_pool(p.table.map, len(p.hands)))
        super().deal(p)

    def winner(self, p: Position) -> int | None:
        # A knock-out can hand another seat a fallback that it already meets, so every seat is looked at.
        for step in range(len(p.missions)):
            seat = (p.to_play + step) % len(p.missions)
            if not p.out[seat] and mission_done(p, seat):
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
