"""A small neural network, which turns a row of features into a score. `scripts/fitting.py` finds its weights."""

import json
from functools import cache
from importlib import resources
from math import dist, hypot
from operator import mul
from typing import Any


class Network:
    """A weighted sum of the features and of one hidden layer, whose units pass on whatever is above zero."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._bias: float = data["bias"]
        self._direct: list[float] = data["direct"]
        self._units: list[tuple[tuple[float, ...], float, float]] = [
            (tuple(unit["weights"]), 2 * unit["bias"] + hypot(*unit["weights"]) ** 2, unit["output"] / 2)
            for unit in data["units"]
        ]

    def score(self, row: list[float]) -> float:
        # Twice a dot product is |a|² + |b|² - |a - b|², and `dist` is several times as fast as a sum of products.
        point, square = tuple(row), hypot(*row) ** 2
        score: float = self._bias + sum(map(mul, self._direct, row))
        for weights, offset, output in self._units:
            apart = dist(weights, point)
            if (level := offset + square - apart * apart) > 0:
                score += output * level
        return score


@cache
def network_of(package: str) -> Network:
    """Returns the network that a package keeps in its `weights.json`."""
    return Network(json.loads((resources.files(package) / "weights.json").read_bytes()))
