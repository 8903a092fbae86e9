"""Ways to get whole games and maps to test with."""

import hashlib
from random import Random

from tenka_core import Seal
from tenka_core.computers import classic

NAMES = ["Ann", "Ben", "Cho", "Dee", "Eli", "Fay"]


def lcg(state):
    def random():
        nonlocal state
        state = (1664525 * state + 1013904223) % 2**32
        return state / 2**32

    return random


def mulberry(state):
    def random():
        nonlocal state
        state = (state + 0x6D2B79F5) % 2**32
        t = (state ^ state >> 15) * (state | 1) % 2**32
        t ^= (t + (t ^ t >> 7) * (t | 61)) % 2**32
        return (t ^ t >> 14) / 2**32

    return random


def play_out(game, computer=classic, random=None, until=lambda game: False):
    """Lets a computer play every seat, to the end or until the condition holds."""
    random = random or Random(1).random
    while not game.over and not until(game):
        game = game.play(computer(game.view(game.to_play), random))
    return game


def erratic(view, random):
    """Plays as the classic player does, but one time in four makes any legal move."""
    if random() < 0.75:
        return classic(view, random)
    legal = view.legal_moves()
    return legal[int(random() * len(legal))]


def seal_for(seats, number=0):
    """A repeatable seal. The last seat adds no value, as a computer's doesn't."""
    values = [hashlib.sha256(f"value {number} {seat}".encode()).hexdigest() for seat in range(seats - 1)]
    return Seal(hashlib.sha256(f"secret {number}".encode()).digest(), (*values, None))


def ring_map(size=12, region_size=3):
    """A map document whose territories t0, t1, … form a ring."""
    return {
        "key": "ring",
        "name": {"en": "Ring", "ja": "環"},
        "regions": [{"key": f"r{r}", "name": f"Region {r}", "bonus": 2} for r in range(-(-size // region_size))],
        "territories": [
            {
                "key": f"t{t}",
                "name": f"Land {t}",
                "region": f"r{t // region_size}",
                "land": [f"t{(t + 1) % size}"],
                "sea": [(t - 1) % size],
            }
            for t in range(size)
        ],
    }
