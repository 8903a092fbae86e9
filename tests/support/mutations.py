"""Damage for JSON documents."""

import copy

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 7, 10**30, 1.5, float("nan"), float("inf")),
    *("", "p", "world", "{why}", "\ud800", "x" * 500, "0" * 64),
    *([], [[]], [None], [1, 2], ["p", 1, 1], {}, {"key": "t0"}, {"kind": "regions"}),
]


def mutated(document, random):
    """Returns a copy with one value, at any depth, replaced or removed."""
    document = holder = copy.copy(document)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], list | dict) and holder[key] and random.random() < 0.8):
            break
        holder[key] = copy.copy(holder[key])
        holder = holder[key]
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD_VALUES)
    return document
