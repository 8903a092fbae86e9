"""How turns begin and end, and how a game does."""

from collections.abc import Sequence

from tenka_core.dealing import starting_armies
from tenka_core.errors import IllegalMove
from tenka_core.map import Map
from tenka_core.position import Position


def reinforcements(map: Map, owners: Sequence[int], seat: int) -> int:
    """Returns the reserve with which that seat would begin a turn."""
    reserve = max(3, owners.count(seat) // 3)
    for region in map.regions:
        for territory in region.territories:
            if owners[territory] != seat:
                break
        else:
            reserve += region.bonus
    return reserve


def wrong_phase(p: Position) -> IllegalMove:
    """Returns the refusal of a move that belongs to another phase, which says what is wanted now."""
    return IllegalMove("phase_set_up" if p.phase == "setUp" else f"phase_{p.phase}")


def check_own(p: Position, territory: int) -> None:
    """Raises IllegalMove unless the territory exists and is the mover's."""
    if not 0 <= territory < len(p.owners):
        raise no_such_territory(p)
    if p.owners[territory] != p.to_play:
        raise IllegalMove("not_yours", {"territory": territory}, p.table.map)


def no_such_territory(p: Position) -> IllegalMove:
    return IllegalMove("no_such_territory", {"most": len(p.owners) - 1})


def open_play(p: Position) -> None:
    """Starts the placing by hand or, when the armies were scattered, the first turn."""
    if p.table.placing == "auto":
        begin_turn(p, p.first)
        return
    start = starting_armies(len(p.hands), len(p.owners))
    p.set_up_left = tuple(start - p.owners.count(seat) for seat in range(len(p.hands)))
    p.phase, p.to_play = "setUp", p.first


def begin_turn(p: Position, seat: int) -> None:
    p.to_play, p.phase, p.conquered = seat, "reinforce", False
    p.reserve = reinforcements(p.table.map, p.owners, seat)


def end_turn(p: Position) -> None:
    mover, seats = p.to_play, len(p.hands)
    if p.conquered:
        _draw_card(p)
    following = (mover + 1) % seats
    while p.out[following]:
        following = (following + 1) % seats
    if (following - p.first) % seats <= (mover - p.first) % seats:
        if p.round == p.table.rounds:
            _count(p)
            return
        p.round += 1
    begin_turn(p, following)


def finish(p: Position, winners: Sequence[int]) -> None:
    p.phase, p.reserve, p.winners = "over", 0, tuple(winners)


def scores(p: Position) -> list[tuple[int, ...]]:
    """Returns what the count gives each seat's side. The greatest wins."""
    return [p.table._goal.score(p, friends) for friends in p.table.friends]


def _count(p: Position) -> None:
    standing = scores(p)
    finish(p, [seat for seat, score in enumerate(standing) if score == max(standing)])


def _draw_card(p: Position) -> None:
    if not p.deck and p.discards:
        p.deck, p.discards = p._chance.shuffle(p, p.discards), ()
    if p.deck:
        drawn, p.deck = p.deck[:1], p.deck[1:]
        p._set_hand(p.to_play, p.hands[p.to_play] + drawn)
        p._gained = (p.to_play, "card", drawn)
