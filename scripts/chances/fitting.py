"""Fitting the network to rows of self-play, by gradient descent on the cross-entropy."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scripts.chances.self_play import FEATURES, GAME, POSITION, RESULT, SIDE, Rows

_MOST_SEATS = 6
UNITS = 16
BATCH = 512
PACE = 0.006
DECAY = 2e-5
# A position's target is a blend of the estimates that follow it, ending in the result: TD(λ). One game's result is
# mostly later luck, so this fits better than the result alone.
LAMBDA = 0.85


@dataclass(slots=True)
class Network:
    """The weights of `tenka_core.computers.chances.network`, for features that have been standardised."""

    direct: Rows
    weights: Rows
    biases: Rows
    outputs: Rows

    def chances(self, rows: Rows) -> tuple[Rows, Rows]:
        """Returns the chances for rows indexed by position and side, and the hidden units' values."""
        flat = rows.reshape(-1, rows.shape[2])
        hidden = np.tanh(flat @ self.weights + self.biases)
        scores = (flat @ self.direct + hidden @ self.outputs).reshape(rows.shape[:2])
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True), hidden

    def slopes(self, rows: Rows, targets: Rows) -> list[Rows]:
        """Returns the gradient of the mean cross-entropy, in the order of the fields."""
        chances, hidden = self.chances(rows)
        flat, errors = rows.reshape(-1, rows.shape[2]), (chances - targets).ravel() / BATCH
        inner = errors[:, None] * self.outputs * (1 - hidden * hidden)
        return [errors @ flat, flat.T @ inner, inner.sum(0), errors @ hidden]


@dataclass(slots=True)
class Group:
    """The positions that have one number of sides: their places among all, their sides, and their features."""

    positions: NDArray[np.intp]
    sides: NDArray[np.intp]
    rows: Rows


def fit(rows: Rows, epochs: int) -> dict[str, Any]:
    """Returns the contents of `weights.json`. The same rows give the same weights."""
    starts = np.flatnonzero(np.r_[True, np.diff(rows[:, [GAME, POSITION]], axis=0).any(1)])
    counts = np.diff(np.r_[starts, len(rows)])
    mean = rows[:, FEATURES:].mean(0, dtype=np.float64).astype(np.float32)
    spread = np.maximum(rows[::7, FEATURES:].std(0), 0.05)
    groups, results = [], np.zeros((len(starts), _MOST_SEATS), np.float32)
    for count in np.unique(counts):
        positions = np.flatnonzero(counts == count)
        chosen = rows[starts[positions, None] + np.arange(count)]
        groups.append(Group(positions, chosen[..., SIDE].astype(np.intp), (chosen[..., FEATURES:] - mean) / spread))
        results[positions[:, None], groups[-1].sides] = chosen[..., RESULT]
    random = np.random.default_rng(0)
    shapes = ((len(mean),), (len(mean), UNITS), (UNITS,), (UNITS,))
    parts = [(0.1 * random.standard_normal(shape)).astype(np.float32) for shape in shapes]
    network = Network(*parts)
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in parts]
    for epoch in range(epochs):
        targets = _blend(network, groups, results, rows[starts, GAME]) if epoch else results
        batches = [
            (group, batch)
            for group in groups
            for batch in np.array_split(random.permutation(len(group.rows)), 1 + len(group.rows) // BATCH)
        ]
        for step, index in enumerate(random.permutation(len(batches))):
            group, batch = batches[index]
            slopes = network.slopes(group.rows[batch], targets[group.positions[batch, None], group.sides[batch]])
            pace = PACE * (1 - (epoch + step / len(batches)) / epochs)
            # Adam, with the weights drawn a little towards zero so that the estimate stays smooth.
            for part, slope, (first, second) in zip(parts, slopes, moments, strict=True):
                pull = slope + DECAY * part
                first += 0.1 * (pull - first)
                second += 0.01 * (pull * pull - second)
                part -= pace * first / (np.sqrt(second) + 1e-8)
        print(f"Epoch {epoch + 1} of {epochs}", file=sys.stderr, flush=True)
    return _as_data(network, mean, spread)


def _blend(network: Network, groups: list[Group], results: Rows, games: Rows) -> Rows:
    """Returns each position's target, by side."""
    estimates, targets = np.zeros_like(results), results.copy()
    for group in groups:
        estimates[group.positions[:, None], group.sides] = network.chances(group.rows)[0]
    ends = np.flatnonzero(np.r_[np.diff(games) != 0, True])
    lengths = np.diff(np.r_[-1, ends])
    for back in range(1, lengths.max()):
        at = ends[lengths > back] - back
        targets[at] = LAMBDA * targets[at + 1] + (1 - LAMBDA) * estimates[at + 1]
    return targets


def _as_data(network: Network, mean: Rows, spread: Rows) -> dict[str, Any]:
    """Returns the weights for features as they come, unstandardised."""

    def rounded(values: Any) -> Any:
        return np.round(np.asarray(values, float), 3).tolist()

    weights = network.weights / spread[:, None]
    units = zip(weights.T, network.biases - mean @ weights, network.outputs, strict=True)
    return {
        "direct": rounded(network.direct / spread),
        "units": [{"bias": rounded(bias), "output": rounded(out), "weights": rounded(row)} for row, bias, out in units],
    }
