"""Choosing who plays first: a seeded room does it by its seed, to stay classic, and a sealed room by a rule."""

import hashlib
from dataclasses import replace

from tenka_core import Rules, TenkaError, deal
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.room import Room, Setup


def drawn_seed(salt: str) -> int:
    """Returns the seed of a room that was given none. It follows from the salt, which tells it from a given one."""
    return int.from_bytes(hashlib.sha256(f"seed {salt}".encode()).digest()[:4])


def was_given_a_seed(room: Room) -> bool:
    return room.setup.seed not in (None, drawn_seed(room.setup.salt))


def seed_and_rules(setup: Setup, seats: int) -> tuple[int | None, Rules]:
    """Returns what to deal from, so that the chosen seat plays first. The draw stands if that seat is empty.

    Logs replay through this, so its results must never change.
    """
    seed, first = setup.seed, setup.first
    if first is None or first >= seats:
        return seed, setup.rules
    if seed is None:
        return None, replace(setup.rules, first=first)
    while deal([""] * seats, seed=seed).first != first:
        seed = (seed + 1) % 2**32
    return seed, replace(setup.rules, first=None)


def check(first: int, seats: int, *, seed_given: bool = False) -> None:
    """Raises a refusal unless that seat can be chosen to play first."""
    if seed_given:
        raise Refusal("bad_request", "firstWithSeed")
    try:
        Rules(first=first).check(seats)
    except TenkaError as error:
        raise Refusal.by_the_rules("bad_request", error) from None


def in_rematch(room: Room) -> int | None:
    """Returns the seat after this game's first, if that was chosen or the order is even. Otherwise the deal draws."""
    game = room.progress.game
    rotates = room.setup.first is not None or game.table.rules.first is not None or game.table.rules.order == "even"
    return (game.first + 1) % len(room.seats) if rotates else None
