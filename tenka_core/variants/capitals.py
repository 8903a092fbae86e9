"""Capitals: each player picks one, and the side that holds them all wins."""

from tenka_core.position import Position
from tenka_core.turn import check_own, open_play, wrong_phase
from tenka_core.variants.conquest import Conquest

# Without a garrison, the first player of two could often win before the other had moved.
GARRISON = 5


class Capitals(Conquest):
    def deal(self, p: Position) -> None:
        p.capitals = (None,) * len(p.hands)
        p.phase, p.to_play = "capital", p.first

    def winner(self, p: Position) -> int | None:
        return p.to_play if _held(p, p.table.friends[p.to_play]) == len(p.capitals) else super().winner(p)

    def score(self, p: Position, side: tuple[int, ...]) -> tuple[int, ...]:
        return _held(p, side), *super().score(p, side)


def pick_capital(p: Position, territory: int) -> None:
    if p.phase != "capital":
        raise wrong_phase(p)
    check_own(p, territory)
    p.capitals = (*p.capitals[: p.to_play], territory, *p.capitals[p.to_play + 1 :])
    p._add_armies(territory, GARRISON)
    p.to_play = (p.to_play + 1) % len(p.capitals)
    if p.to_play == p.first:
        open_play(p)


def _held(p: Position, side: tuple[int, ...]) -> int:
    return sum(capital is not None and p.owners[capital] in side for capital in p.capitals)
