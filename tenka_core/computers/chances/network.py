"""A network with one hidden layer, which scores each side. `python -m scripts.chances` fits its weights."""

import json
from functools import cache
from importlib import resources
from math import exp, tanh
from operator import mul


@cache
def _weights() -> tuple[list[float], list[tuple[list[float], float, float]]]:
    """Returns each feature's direct weight, and each hidden unit's weights, bias and weight in the score."""
    data = json.loads((resources.files(__package__) / "weights.json").read_bytes())
    return data["direct"], [(unit["weights"], unit["bias"], unit["output"]) for unit in data["units"]]


def shares(rows: list[list[float]]) -> list[float]:
    """Returns each side's chance from its row of features, by the softmax of their scores."""
    direct, units = _weights()
    scores = [
        sum(map(mul, direct, row))
        + sum([output * tanh(bias + sum(map(mul, weights, row))) for weights, bias, output in units])
        for row in rows
    ]
    best = max(scores)
    odds = [exp(score - best) for score in scores]
    total = sum(odds)
    return [one / total for one in odds]
