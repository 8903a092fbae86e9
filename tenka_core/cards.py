"""Cards and sets. On a map of `size` territories, card c shows territory c, and the last two are wild."""

from collections.abc import Iterable
from itertools import combinations

#: A card that this viewer of a sealed game has not been shown.
UNKNOWN = -1
WILD_CARDS = 2
MUST_TRADE_AT = 5
#: A set with a card of each kind, to ask what the next set is worth.
ONE_OF_EACH = (0, 1, 2)


def is_set(cards: tuple[int, ...], size: int) -> bool:
    """Returns whether three known cards make a set."""
    # Three kinds, numbered 0 to 2, are all alike or all different exactly when their sum divides by 3.
    return len(set(cards)) == 3 and (max(cards) >= size or sum(cards) % 3 == 0)


def sets_in(hand: Iterable[int], size: int) -> list[tuple[int, ...]]:
    """Returns the sets among a hand's known cards, in the order of the legal moves."""
    known = sorted(card for card in hand if card != UNKNOWN)
    return [cards for cards in combinations(known, 3) if is_set(cards, size)]
