"""Facts of a map's graph, in the form that the computers search: a set of territories is a bit mask."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from tenka_core.map import Map


def mask_of(territories: Iterable[int]) -> int:
    """Returns the mask that has these territories."""
    return sum(1 << territory for territory in set(territories))


def members(mask: int) -> Iterator[int]:
    """Yields a mask's territories in rising order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass(frozen=True, slots=True)
class Area:
    """Territories that are worth holding together.

    Its gates are those with a neighbour outside it, and its approaches are the land within two steps of it.
    """

    mask: int
    places: tuple[int, ...]
    size: int
    bonus: int
    gates: tuple[int, ...]
    approaches: int


class Terrain:
    """A map's neighbours and regions as masks."""

    def __init__(self, game_map: Map) -> None:
        self.neighbours: tuple[tuple[int, ...], ...] = game_map.neighbours
        self.around = [mask_of(neighbours) for neighbours in self.neighbours]
        self.borders = sum(map(len, self.neighbours)) // 2
        self.everywhere = (1 << len(self.neighbours)) - 1
        self.regions = [self.area(mask_of(region.territories), region.bonus) for region in game_map.regions]
        self.region_of = [0] * len(self.neighbours)
        for index, region in enumerate(self.regions):
            for territory in members(region.mask):
                self.region_of[territory] = index

    def area(self, mask: int, bonus: int = 0) -> Area:
        """Returns the area that these territories make."""
        places = tuple(members(mask))
        gates = tuple(territory for territory in places if self.around[territory] & ~mask)
        return Area(mask, places, len(places), bonus, gates, self.beside(self.beside(mask)) & ~mask)

    def beside(self, mask: int) -> int:
        """Returns these territories and their neighbours."""
        reached = mask
        for territory in members(mask):
            reached |= self.around[territory]
        return reached


@lru_cache(maxsize=16)
def terrain_of(game_map: Map) -> Terrain:
    """Returns a map's terrain, which is worked out once."""
    return Terrain(game_map)
