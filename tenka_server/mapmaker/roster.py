"""Sorts a source's pieces into territories and regions, as the plan says."""

import difflib
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from tenka_core import BadMap
from tenka_server.mapmaker import MapmakerError
from tenka_server.mapmaker.limits import MAX_TERRITORIES, MIN_TERRITORIES
from tenka_server.mapmaker.paths import mended
from tenka_server.mapmaker.plan import Plan, RegionPlan, TerritoryPlan
from tenka_server.mapmaker.source import Name, Piece, key_of, match_key

_SCENERY = ("background", "sea", "ocean", "water")


@dataclass
class Territory:
    key: str
    name: Name
    shape: BaseGeometry
    group: str | None
    plan: TerritoryPlan = field(default_factory=TerritoryPlan)
    region: str = ""


class Roster:
    """The territories in the source's order, the regions by key, and the land that is nobody's.

    Raises MapmakerError where the plan and the shapes disagree.
    """

    def __init__(self, pieces: list[Piece], plan: Plan, map_name: Name) -> None:
        self.notes: list[str] = []
        self.backdrop: list[BaseGeometry] = []
        self.territories = self._gather(pieces, plan)
        count = len(self.territories)
        if count > MAX_TERRITORIES:
            raise MapmakerError(str(BadMap("map_too_many", {"count": count, "most": MAX_TERRITORIES})))
        if count < MIN_TERRITORIES:
            raise MapmakerError(str(BadMap("map_too_few", {"count": count, "least": MIN_TERRITORIES})))
        self._index = {
            match_key(name): at for at, territory in enumerate(self.territories) for name in _spellings(territory.name)
        } | {territory.key.casefold(): at for at, territory in enumerate(self.territories)}
        for name, wishes in plan.territories.items():
            territory = self.territories[self.find(name)]
            territory.plan, territory.name = wishes, wishes.name or territory.name
            self._index = dict.fromkeys(map(match_key, _spellings(territory.name)), self.find(name)) | self._index
        self.regions = self._assign(plan.regions or self._grouped(map_name))

    def find(self, name: str) -> int:
        """Returns the index of the territory that the plan calls so. Raises MapmakerError, suggesting a near name."""
        if (at := self._index.get(match_key(name))) is not None:
            return at
        near = difflib.get_close_matches(match_key(name), self._index, 1)
        hint = f' Is it "{self.territories[self._index[near[0]]].key}"?' if near else ""
        raise MapmakerError(f'The plan names "{name}", but no territory is called that.{hint}')

    def _gather(self, pieces: list[Piece], plan: Plan) -> list[Territory]:
        def names(piece: Piece) -> set[str]:
            return {match_key(name) for name in (*_spellings(piece.name), piece.group) if name}

        known = {name for piece in pieces for name in names(piece)}
        if unknown := [name for name in (*plan.ignore, *plan.backdrop) if match_key(name) not in known]:
            raise MapmakerError(f'The plan names "{unknown[0]}", but no shape or group is called that.')
        ignored, nobodys = set(map(match_key, plan.ignore)), {"backdrop", *map(match_key, plan.backdrop)}
        scenery = set(_SCENERY) - {match_key(name) for region in plan.regions for name in region.territories}
        merged: dict[str, list[Piece]] = {}
        for piece in pieces:
            if names(piece) & nobodys:
                self.backdrop.append(piece.shape)
            elif piece.key.casefold() in scenery:
                self.notes.append(f'"{piece.key}" is taken for scenery, and left out.')
            elif not names(piece) & ignored:
                merged.setdefault(piece.key.casefold(), []).append(piece)
        territories = []
        for own in merged.values():
            first, shape = own[0], mended(shapely.union_all([piece.shape for piece in own]))
            if shape.is_empty:
                raise MapmakerError(f'"{first.key}" has no area. Close its outline, or list it under "ignore".')
            if len(own) > 1:
                self.notes.append(f'{len(own)} shapes make up "{first.key}".')
            territories.append(Territory(first.key, first.name, shape, first.group))
        return territories

    def _grouped(self, map_name: Name) -> list[RegionPlan]:
        """The source's own groups are the regions, if they divide all of it."""
        groups: dict[str, list[str]] = {}
        for territory in self.territories:
            groups.setdefault(territory.group or "", []).append(territory.key)
        if len(groups) > 1 and "" not in groups:
            return [RegionPlan(name=name, territories=keys) for name, keys in groups.items()]
        why = f'"{groups[""][0]}" is in no group' if len(groups) > 1 else "The shapes are not grouped"
        self.notes.append(f'{why}, so the map is one region. List "regions" in the plan to divide it.')
        return [RegionPlan(key="all", name=map_name, bonus=0, territories=[each.key for each in self.territories])]

    def _assign(self, plans: list[RegionPlan]) -> dict[str, RegionPlan]:
        regions: dict[str, RegionPlan] = {}
        for region in plans:
            key = region.key or key_of(_spellings(region.name)[0])
            if regions.setdefault(key, region) is not region:
                raise MapmakerError(f'The plan has two regions called "{key}".')
            for name in region.territories:
                territory = self.territories[self.find(name)]
                if territory.region not in ("", key):
                    raise MapmakerError(f'The plan puts "{name}" in both "{territory.region}" and "{key}".')
                territory.region = key
        if left := [f'"{territory.key}"' for territory in self.territories if not territory.region]:
            listed = ", ".join(left[:8]) + (f" and {len(left) - 8} more" if len(left) > 8 else "")
            raise MapmakerError(f'No region of the plan has {listed}. List each in a region, "backdrop" or "ignore".')
        return regions


def _spellings(name: Name) -> list[str]:
    """English first."""
    return [name] if isinstance(name, str) else [name[lang] for lang in sorted(name, key=lambda lang: lang != "en")]
