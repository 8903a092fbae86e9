"""Fitting a network of `tenka_core.computers.network` by gradient descent, with NumPy."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.floating[Any]]

BATCH = 512
# Each step draws the weights a little towards zero, so that the estimate stays smooth.
_DECAY = 1e-5


class Learner:
    """A network that is being fitted. It takes rows that have been through `standardised`."""

    def __init__(self, sample: Rows, units: int) -> None:
        self._mean = sample.mean(0, dtype=np.float64).astype(np.float32)
        self._spread = np.maximum(sample.std(0, dtype=np.float64), 0.05).astype(np.float32)
        random, width = np.random.default_rng(0), sample.shape[1]
        shapes = ((width, units), (units,), (units,), (width,), (1,))
        self._parts = [(0.05 * random.standard_normal(shape)).astype(np.float32) for shape in shapes]
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self._parts]

    def standardised(self, rows: Rows) -> Rows:
        standard: Rows = (rows - self._mean) / self._spread
        return standard

    def scores(self, rows: Rows) -> tuple[Rows, Rows]:
        """Returns each row's score, and the values of its hidden units."""
        weights, biases, outputs, direct, bias = self._parts
        hidden = np.maximum(rows @ weights + biases, 0)
        return rows @ direct + hidden @ outputs + bias, hidden

    def learn(self, rows: Rows, hidden: Rows, errors: Rows, pace: float) -> None:
        """Takes a step of Adam on the cross-entropy. `errors` are each row's estimated chance less its target."""
        errors = errors / BATCH
        inner = errors[:, None] * self._parts[2] * (hidden > 0)
        slopes = rows.T @ inner, inner.sum(0), errors @ hidden, errors @ rows, errors.sum(keepdims=True)
        for part, slope, (first, second) in zip(self._parts, slopes, self._moments, strict=True):
            pull = slope + _DECAY * part
            first += 0.1 * (pull - first)
            second += 0.01 * (pull * pull - second)
            part -= pace * first / (np.sqrt(second) + 1e-8)

    def data(self, width: int | None = None) -> dict[str, Any]:
        """Returns the contents of a `weights.json`, for features as they come. Those after `width` are taken as 0."""
        weights, biases, outputs, direct, bias = self._parts
        weights, direct = weights / self._spread[:, None], direct / self._spread
        units = zip(weights[:width].T, biases - self._mean @ weights, outputs, strict=True)
        return {
            "bias": _rounded(bias[0] - self._mean @ direct),
            "direct": _rounded(direct[:width]),
            "units": [{"bias": _rounded(b), "output": _rounded(out), "weights": _rounded(w)} for w, b, out in units],
        }


def _rounded(values: Any) -> Any:
    return np.round(np.asarray(values, float), 4).tolist()


def as_text(data: dict[str, Any]) -> str:
    """Returns weights as JSON, with a line for each hidden unit."""
    units = ",\n".join(map(json.dumps, data["units"]))
    return f'{{"bias": {data["bias"]},\n"direct": {json.dumps(data["direct"])},\n"units": [\n{units}\n]}}\n'


def td_targets(estimates: Rows, results: Rows, games: Rows, trust: float, luck: Rows | None = None) -> Rows:
    """Returns each position's target, by TD(λ) with `trust` as λ. A game's positions are together and in order.

    One game's result is mostly later luck, so a blend of the estimates that follow a position, ending in the result,
    fits better than the result alone. `luck` is what the dice added on the way to each position, and is taken out.
    """
    targets = results.copy()
    ends = np.flatnonzero(np.r_[np.diff(games) != 0, True])
    lengths = np.diff(np.r_[-1, ends])
    for back in range(1, lengths.max()):
        at = ends[lengths > back] - back
        targets[at] = trust * targets[at + 1] + (1 - trust) * estimates[at + 1] - (0 if luck is None else luck[at + 1])
    return targets
