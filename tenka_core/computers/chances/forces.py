"""What each side has, summed up from the public part of a position."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenka_core.cards import ONE_OF_EACH
from tenka_core.computers.terrain import terrain_of
from tenka_core.rules import Rules
from tenka_core.view import SeatView

SET_CHANCES = (0.0, 0.0, 0.0, 0.4, 0.8, 1.0)
"""About how likely a hand of that many cards is to hold a set."""


@dataclass(slots=True)
class Side:
    """A player or a team that is still in the game. Amounts are in armies."""

    seats: tuple[int, ...]
    #: Its last seat's place in the order, from 0 for the first to 1 for the last.
    place: float = 0.0
    #: Whether it has a turn, or part of one, left in this round.
    to_move: bool = False
    land: float = 0.0
    #: Armies on the board, and those in hand to be placed.
    troops: float = 0.0
    #: Armies beside foreign land, beyond the two that each territory needs to attack at all, and those to be placed.
    spare: float = 0.0
    tallest: float = 0.0
    income: float = 0.0
    #: The income of its seats other than the mover, who has had theirs.
    due: float = 0.0
    cards: float = 0.0
    #: The number of sets that it is likely to hold, and those of them that it can trade before it next attacks.
    sets: float = 0.0
    sets_ready: float = 0.0
    #: Regions' bonuses, weighted by the chance of keeping those that it holds, and by its grip on each of them all.
    safe_bonus: float = 0.0
    claimed_bonus: float = 0.0
    capitals: int = 0
    capital_guards: float = 0.0
    #: Its capitals, territories and armies, as they would be counted now.
    score: tuple[int, int, int] = (0, 0, 0)


@dataclass(slots=True)
class Forces:
    """The sides, in the order in which they next play, and what they have in common."""

    sides: list[Side]
    #: Whole rounds after this one. It is -1 once nothing can change the count.
    rounds_left: int
    set_worth: int
    size: int
    rules: Rules


def forces_of(view: SeatView) -> Forces:
    """Returns the forces in a game that is not over. A turn whose attacks have ended counts as finished."""
    seats, armies, cards = len(view.hand_sizes), list(view.armies), list(view.hand_sizes)
    if view.occupying:
        source, target, _ = view.occupying
        armies[source], armies[target] = 1, armies[source] - 1
    if view.conquered and view.rules.cards != "none":
        cards[view.to_play] += 1
    places = [(seat - view.first) % seats for seat in range(seats)]
    setting_up, handing_over = view.phase in ("capital", "setUp"), view.phase in ("fortify", "shift")
    start = view.first if setting_up else view.to_play + handing_over
    order = [seat % seats for seat in range(start, start + seats) if not view.out[seat % seats]]
    mover = order[0]
    new_round = handing_over and places[mover] <= places[view.to_play]
    sides = {view.friends[seat]: Side(view.friends[seat]) for seat in order}
    # The last item stands for the neutral army, so that an owner indexes the list.
    side_of = [*(sides.get(friends) or Side(friends) for friends in view.friends), Side(())]
    land, troops = _sum_up_territories(view, armies, side_of)
    incomes = _incomes(view, land)
    counted = dict(view.counts)
    for wait, seat in enumerate(order):
        side = side_of[seat]
        fresh = bool(wait) or setting_up or handing_over
        in_hand = view.set_up_left[seat] + (0 if wait else incomes[seat] if fresh else view.reserve)
        sets = SET_CHANCES[min(cards[seat], 5)]
        side.place = max(side.place, places[seat] / (seats - 1))
        side.to_move |= places[seat] >= places[mover]
        side.land += land[seat]
        side.troops += troops[seat] + in_hand
        side.spare += in_hand
        side.income += incomes[seat]
        side.due += incomes[seat] if wait else 0
        side.cards += cards[seat]
        side.sets += sets
        side.sets_ready += sets if fresh or view.phase == "reinforce" else 0
        held = [capital for capital in view.capitals if capital is not None and view.owners[capital] == seat]
        side.capitals += len(held)
        side.capital_guards += sum(armies[capital] for capital in held)
        score = (0, *counted[seat])[-3:] if seat in counted else (len(held), land[seat], troops[seat])
        side.score = side.score[0] + score[0], side.score[1] + score[1], side.score[2] + score[2]
    set_worth = 0 if view.rules.cards == "none" else _next_set(view)
    _sum_up_regions(view, armies, side_of, set_worth)
    return Forces(list(sides.values()), view.rounds - view.round - new_round, set_worth, view.map.size, view.rules)


def _next_set(view: SeatView) -> int:
    """Returns what the next set brings, apart from the extra for the viewer's place in the even order."""
    place = (view.seat - view.first) % len(view.hand_sizes)
    return view.worth(ONE_OF_EACH) - (place if view.rules.order == "even" else 0)


def _sum_up_territories(view: SeatView, armies: Sequence[int], side_of: list[Side]) -> tuple[list[int], list[int]]:
    """Adds each stack to its side's `spare` and `tallest`, and returns each owner's territories and armies."""
    land, troops, owners = [0] * len(side_of), [0] * len(side_of), view.owners
    for owner, stack, neighbours in zip(owners, armies, view.map.neighbours, strict=True):
        land[owner] += 1
        troops[owner] += stack
        if stack > 2:
            side = side_of[owner]
            for neighbour in neighbours:
                if side_of[owners[neighbour]] is not side:
                    side.spare += stack - 2
                    side.tallest = max(side.tallest, stack - 2)
                    break
    return land, troops


def _incomes(view: SeatView, land: Sequence[int]) -> list[int]:
    incomes = [max(3, held // 3) for held in land]
    for region in view.map.regions:
        holders = {view.owners[territory] for territory in region.territories}
        if len(holders) == 1:
            incomes[holders.pop()] += region.bonus
    return incomes


def _sum_up_regions(view: SeatView, armies: Sequence[int], side_of: list[Side], set_worth: int) -> None:
    """Adds each region's bonus to the `claimed_bonus` of those who are in it, and to its holder's `safe_bonus`."""
    owners, neighbours = view.owners, view.map.neighbours
    # Armies that are yet to be placed could go anywhere, so each seat is thought to have half of them at any one spot.
    coming = [(side.income + side.sets * set_worth) / 2 for side in side_of]
    for region, area in zip(view.map.regions, terrain_of(view.map).regions, strict=True):
        weights: dict[int, int] = {}
        for territory in region.territories:
            weights[owners[territory]] = weights.get(owners[territory], 0) + armies[territory] + 1
        total = sum(weights.values())
        for owner, weight in weights.items():
            grip = (weight + coming[owner]) / (total + coming[owner])
            side_of[owner].claimed_bonus += region.bonus * grip**4
        if len(weights) == 1:
            holder, danger = side_of[owners[region.territories[0]]], 0.0
            for gate in area.gates:
                for near in neighbours[gate]:
                    if owners[near] >= 0 and side_of[owners[near]] is not holder:
                        danger = max(danger, (armies[near] + coming[owners[near]]) / (armies[gate] + 2))
            holder.safe_bonus += region.bonus / (1 + danger**3)
