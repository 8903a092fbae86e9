"""Placing armies and trading cards."""

from tenka_core.cards import MUST_TRADE_AT, UNKNOWN, is_set
from tenka_core.errors import IllegalMove
from tenka_core.state import State
from tenka_core.turn import begin_turn, check_own, wrong_phase
from tenka_core.view import view_of

TERRITORY_BONUS = 2


def place(p: State, territory: int, armies: int) -> None:
    if p.phase == "setUp":
        _set_up(p, territory, armies)
        return
    if p.phase != "reinforce":
        raise wrong_phase(p)
    check_own(p, territory)
    if len(p.hands[p.to_play]) >= MUST_TRADE_AT:
        raise IllegalMove("must_trade", {"count": len(p.hands[p.to_play])})
    if armies != 1 and armies != p.reserve:
        raise IllegalMove("place_one_or_all", {"reserve": p.reserve})
    p._add_armies(territory, armies)
    p.reserve -= armies
    if not p.reserve:
        p.phase = "attack"


def _set_up(p: State, territory: int, armies: int) -> None:
    check_own(p, territory)
    if armies != 1:
        raise IllegalMove("place_one")
    p._add_armies(territory, 1)
    left = list(p.set_up_left)
    left[p.to_play] -= 1
    p.set_up_left = tuple(left)
    for step in range(1, len(left) + 1):
        seat = (p.to_play + step) % len(left)
        if left[seat]:
            p.to_play = seat
            return
    begin_turn(p, p.first)


def trade(p: State, *cards: int) -> None:
    if p.phase != "reinforce":
        raise wrong_phase(p)
    hand, size = list(p.hands[p.to_play]), len(p.owners)
    for card in cards:
        if card != UNKNOWN and card in hand:
            hand.remove(card)
        elif UNKNOWN in hand and p._could_be_hidden(card):
            hand.remove(UNKNOWN)
        else:
            raise IllegalMove("not_in_hand")
    if not is_set(cards, size):
        raise IllegalMove("not_a_set")
    p._set_hand(p.to_play, tuple(hand))
    p.reserve += view_of(p, p.to_play).worth(cards)
    p.trades += 1
    p.discards += tuple(sorted(cards))
    if (shown := bonus_territory(p, cards)) is not None:
        p._add_armies(shown, TERRITORY_BONUS)


def bonus_territory(p: State, cards: tuple[int, ...]) -> int | None:
    """Returns the mover's territory that gains armies from trading these cards, if there is one."""
    return min((card for card in cards if card < len(p.owners) and p.owners[card] == p.to_play), default=None)
