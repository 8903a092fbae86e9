"""The numbers by which the network judges a side. Most are shares or ratios, so they suit a map of any size."""

from math import log, sqrt, tanh

from tenka_core.computers.chances.forces import Forces

_ORDINARY_MAP = 45


def features(forces: Forces) -> list[list[float]]:
    """Returns a row for each side. A change here needs a new fit, by `python -m scripts.chances`."""
    sides, set_worth, size, rules = forces.sides, forces.set_worth, forces.size, forces.rules
    count = len(sides)
    hands = [side.cards * set_worth / 3 for side in sides]
    wealth = [side.troops + side.due + hand for side, hand in zip(sides, hands, strict=True)]
    power = [side.spare + side.due + side.sets_ready * set_worth for side in sides]
    total, income = sum(wealth), sum([side.income for side in sides])
    capitals = sum([side.capitals for side in sides])
    guards = sum([side.capital_guards for side in sides])
    # How likely each side is to knock out each other, by its power against the armies that it would take.
    costs = [0.85 * side.troops + 0.7 * side.land for side in sides]
    kills = [[0.0 if i == j else _likely(power[i] / costs[j]) for j in range(count)] for i in range(count)]
    projected = _projected_land(forces, power)
    nearness = 1 / (1 + forces.rounds_left)
    last_turn = not forces.rounds_left and not any(side.to_move for side in sides[1:])
    shared = [
        2 / count,
        nearness,
        1 / (1 + forces.rounds_left / 8),
        income / total,
        set_worth / total,
        power[0] / total,
        log(size / _ORDINARY_MAP),
        float(rules.cards == "rising"),
        float(rules.order == "even"),
        float(rules.goal == "missions"),
        float(rules.goal == "capitals"),
        float(rules.teams > 0),
    ]
    rows = []
    for i, side in enumerate(sides):
        others = [j for j in range(count) if j != i]
        land_lead = side.score[1] - max([sides[j].score[1] for j in others])
        capital_lead = side.score[0] - max([sides[j].score[0] for j in others])
        capital_cost = guards - side.capital_guards + 4 * (capitals - side.capitals) + 1
        rows.append(
            [
                log(count * wealth[i] / total),
                wealth[i] / total,
                tanh(log(wealth[i] / max([wealth[j] for j in others]))),
                side.troops / total,
                hands[i] / total,
                side.sets * set_worth / total,
                power[i] / total,
                side.tallest / total,
                side.land / size,
                log(count * side.land / size),
                side.income / income,
                side.safe_bonus / income,
                side.claimed_bonus / income,
                float(not i),
                i / (count - 1),
                side.place,
                float(side.to_move),
                max(kills[i]),
                max([kills[i][j] * hands[j] for j in others]) / total,
                max([kills[j][i] for j in others]),
                kills[0][i],
                nearness**2 * tanh((projected[i] - max([projected[j] for j in others])) / sqrt(size)),
                tanh(land_lead / 2) if last_turn else 0.0,
                tanh(capital_lead),
                _likely(power[i] / capital_cost / 1.5) if capitals else 0.0,
                *shared,
            ]
        )
    return rows


def _likely(ratio: float) -> float:
    """Returns a chance that rises steeply through one half as what a side has comes to match what it needs."""
    return 1 - 1 / (1 + ratio**5)


def _projected_land(forces: Forces, power: list[float]) -> list[float]:
    """Returns the territories that each side would be counted with, if all spent the rest of this round on land."""
    sides = forces.sides
    land = [side.land for side in sides]
    counted = [float(side.score[1]) for side in sides]
    troops = sum([side.troops for side in sides])
    for i, side in enumerate(sides):
        if side.to_move:
            foreign = forces.size - land[i]
            share = power[i] / (power[i] + 1.2 * foreign + 0.3 * (troops - side.troops))
            counted[i] += land[i] + share * foreign - side.land
            land = [held + share * foreign if j == i else held * (1 - share) for j, held in enumerate(land)]
    return counted if forces.rules.order == "even" else land
