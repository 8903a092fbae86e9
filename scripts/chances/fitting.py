"""Fitting the network to rows of self-play, so that the softmax of the sides' scores gives their chances."""

import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scripts.chances.self_play import FEATURES, GAME, POSITION, RESULT, SIDE
from scripts.fitting import BATCH, Learner, Rows, td_targets

_MOST_SEATS = 6
UNITS = 32
PACE = 0.004
LAMBDA = 0.8


@dataclass(slots=True)
class Group:
    """The positions that have one number of sides: their places among all, their sides, and their features."""

    positions: NDArray[np.intp]
    sides: NDArray[np.intp]
    rows: Rows


def chances(learner: Learner, rows: Rows) -> tuple[Rows, Rows]:
    """Returns the chances for rows indexed by position and side, and the hidden units' values."""
    scores, hidden = learner.scores(rows.reshape(-1, rows.shape[2]))
    scores = scores.reshape(rows.shape[:2])
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), hidden


def fit(rows: Rows, epochs: int) -> Learner:
    """Returns the fitted network. The same rows give the same weights."""
    starts = np.flatnonzero(np.r_[True, np.diff(rows[:, [GAME, POSITION]], axis=0).any(1)])
    counts = np.diff(np.r_[starts, len(rows)])
    learner, random = Learner(rows[::7, FEATURES:], UNITS), np.random.default_rng(0)
    groups, results = [], np.zeros((len(starts), _MOST_SEATS), np.float32)
    for count in np.unique(counts):
        positions = np.flatnonzero(counts == count)
        chosen = rows[starts[positions, None] + np.arange(count)]
        groups.append(Group(positions, chosen[..., SIDE].astype(np.intp), learner.standardised(chosen[..., FEATURES:])))
        results[positions[:, None], groups[-1].sides] = chosen[..., RESULT]
    estimates = results.copy()
    for epoch in range(epochs):
        targets = td_targets(estimates, results, rows[starts, GAME], LAMBDA)
        batches = [
            (group, batch)
            for group in groups
            for batch in np.array_split(random.permutation(len(group.rows)), 1 + len(group.rows) // BATCH)
        ]
        for step, index in enumerate(random.permutation(len(batches))):
            group, batch = batches[index]
            chosen, cells = group.rows[batch], (group.positions[batch, None], group.sides[batch])
            estimated, hidden = chances(learner, chosen)
            estimates[cells] = estimated
            pace = PACE * (1 - (epoch + step / len(batches)) / epochs)
            learner.learn(chosen.reshape(-1, chosen.shape[2]), hidden, (estimated - targets[cells]).ravel(), pace)
        print(f"Epoch {epoch + 1} of {epochs}", file=sys.stderr, flush=True)
    return learner
