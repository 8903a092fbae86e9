"""Which of a hand's sets to trade."""

from tenka_core.view import SeatView


def best_set(view: SeatView) -> tuple[int, ...] | None:
    """Returns the set that brings the most armies and spends the fewest wild cards, or None if there is no set."""

    def merit(cards: tuple[int, ...]) -> float:
        shown = [card for card in cards if card < view.map.size]
        on_own_land = any(view.owners[card] == view.seat for card in shown)
        return view.worth(cards) + 2 * on_own_land - 2.5 * (len(cards) - len(shown))

    return max(view.sets(), key=merit, default=None)
