"""A game: an immutable value, from which each move makes the next."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from tenka_core import attacking, fortifying, reinforcing
from tenka_core.chance import Chance, Seeded
from tenka_core.errors import BadTable
from tenka_core.exports import saves, sheet, text
from tenka_core.map import Map
from tenka_core.moves import Compact, Move, parse_move, split_move
from tenka_core.position import Position, Reveal
from tenka_core.sealed.hearsay import Hearsay
from tenka_core.sealed.keyed import Keyed
from tenka_core.sealed.seal import Seal
from tenka_core.table import Table, as_map
from tenka_core.turn import scores
from tenka_core.variants import Rules
from tenka_core.variants.capitals import pick_capital
from tenka_core.view import SeatView, view_of

_RULES: dict[str, Callable[..., None]] = {
    "p": reinforcing.place,
    "x": reinforcing.trade,
    "a": attacking.attack,
    "b": attacking.blitz,
    "o": attacking.occupy,
    "e": attacking.end_attack,
    "f": fortifying.fortify,
    "s": fortifying.shift,
    "t": fortifying.pass_turn,
    "c": pick_capital,
}


class Game(Position):
    """A table and the moves made at it. Get one from `deal`, `load` or `follow`."""

    __slots__ = ()

    def play(self, move: Move | Sequence[Any], reveal: Reveal | None = None) -> Game:
        """Returns the game after a typed or compact move. A viewer of a sealed game passes its reveal too.

        Raises MalformedMove, IllegalMove, or BadReveal.
        """
        data: Any = move.compact() if type(move) is not list and isinstance(move, Move) else move
        letter, numbers = split_move(data)
        p: Any = self._draft()
        p._log = (self._log, tuple(data), reveal)
        p.move_count += 1
        if reveal is None:
            _RULES[letter](p, *numbers)
        else:
            p._chance.expect(p, reveal)
            _RULES[letter](p, *numbers)
            p._chance.confirm(p, reveal)
        # Freezing the finished draft in place is much cheaper than writing each field past a guard.
        p.__class__ = Game
        game: Game = p
        return game

    def legal_moves(self) -> list[Move]:
        """Returns the mover's legal moves in the rules' order. Sets that need an unknown card are left out."""
        return view_of(self, self.to_play).legal_moves()

    def view(self, seat: int) -> SeatView:
        """Returns what that seat may see. Raises IndexError if there is no such seat."""
        if not 0 <= seat < len(self.hands):
            raise IndexError(f"There is no seat {seat} at a table of {len(self.hands)}.")
        return view_of(self, seat)

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far. It is built on each use, so use `move_count` for their number."""
        return tuple(parse_move(move) for move, _ in self._steps())

    def compact_moves(self) -> list[Compact]:
        """Returns every move so far as a compact list."""
        return [list(move) for move, _ in self._steps()]

    def history(self) -> Iterator[Game]:
        """Yields the game as dealt, then as it stood after each move."""
        game = start(self.table, self._chance)
        yield game
        for move, reveal in self._steps():
            game = game.play(move, reveal)
            yield game

    def places(self) -> tuple[int, ...]:
        """Returns each seat's place from 1: the winners, the rest by the count, then the fallen, latest first.

        A team shares a place, and so do sides that tie. Before the end, these are the places as they stand.
        """
        fell = {seat: order for order, (seat, _) in enumerate(self.knock_outs)}
        ranks = [
            (side[0] in self.winners, max(fell.get(seat, len(self.out)) for seat in side), score)
            for side, score in zip(self.table.friends, scores(self), strict=True)
        ]
        sides = dict(zip(self.table.friends, ranks, strict=True))
        return tuple(1 + sum(other > rank for other in sides.values()) for rank in ranks)

    def with_players(self, names: Sequence[str]) -> Game:
        """Returns the same game with its seats renamed. Raises BadTable unless there is a name for each."""
        table = replace(self.table, players=_names(names))
        if len(table.players) != len(self.hands):
            raise BadTable("table_rename", {"count": len(self.hands)})
        p = self._draft()
        p.table, p.throws, p._gained = table, self.throws, self._gained
        return _frozen(p)

    @property
    def seal(self) -> Seal | None:
        """The secret and values of a sealed game, if this copy of it knows them."""
        return self._chance.seal if isinstance(self._chance, Keyed) else None

    def reveal(self, viewer: int | None) -> Reveal | None:
        """Returns what a seat, or a spectator, must be told of the last move or the deal; None if nothing."""
        return self._chance.reveal(self, (viewer,))

    @property
    def private_to(self) -> int | None:
        """The one seat whose reveal of the last move differs from a spectator's, if there is one."""
        return self._chance.private_to(self)

    def sealed_for(self, viewer: int | None) -> dict[str, Any] | None:
        """Returns the `sealed` block of that viewer's room view, with no secret; None in a seeded game."""
        block = saves.sealed_block(self, (viewer,))
        return None if block is None else {**block, "secret": None}

    def seen_by(self, viewer: int | None) -> Game:
        """Returns the game as a seat, or a spectator, knows it. A seeded game hides nothing, and is returned."""
        block = self.sealed_for(viewer)
        if block is None:
            return self
        game = start(self.table, Hearsay(block["commitment"], tuple(block["values"]), block["deal"]))
        for index, (move, _) in enumerate(self._steps()):
            game = game.play(move, block["reveals"].get(str(index)))
        return game

    def to_json(self) -> str:
        """Returns the saved game. That of a sealed game holds its secret, unless it came from `seen_by`."""
        return saves.to_json(self)

    def to_line(self) -> str:
        """Returns the saved game on one line. It holds a secret exactly when `to_json` does."""
        return saves.to_line(self)

    def to_text(self, lang: str = "en") -> str:
        """Returns the record in sentences."""
        return text.to_text(self, lang)

    def to_csv(self) -> str:
        """Returns the record with a row to a move."""
        return sheet.to_csv(self)

    def _steps(self) -> list[tuple[tuple[Any, ...], Reveal | None]]:
        steps, log = [], self._log
        while log is not None:
            log, move, reveal = log
            steps.append((move, reveal))
        return steps[::-1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        fields = ("move_count", "armies", "hands", "table", "_chance")
        same = all(getattr(self, name) == getattr(other, name) for name in fields)
        return same and self.compact_moves() == other.compact_moves()

    def __hash__(self) -> int:
        return hash((self.table, self.move_count, self.armies))

    def __repr__(self) -> str:
        return f"<Game of {len(self.hands)} after {self.move_count} moves: round {self.round}, {self.phase}>"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A game never changes: play() returns the next one.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A game never changes: play() returns the next one.")

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would recurse once for each link of the log.
        return _replayed, (self.table, self._chance, self._steps())


def deal(
    players: Sequence[str],
    *,
    seed: int | None = None,
    rounds: int = 20,
    placing: str = "auto",
    map: str | Map = "world",
    rules: Rules | None = None,
    seal: Seal | None = None,
) -> Game:
    """Returns a new game. With neither a seed nor a seal, the system draws a seed. Raises BadTable."""
    if seal is not None and seed is not None:
        raise BadTable("seed_with_seal")
    if seal is None and seed is None:
        seed = secrets.randbits(32)
    rules = rules if isinstance(rules, Rules) else Rules.from_data(rules)
    table = Table(seed, _names(players), rounds, placing, as_map(map), rules)
    return start(table, Seeded() if seal is None else Keyed(seal))


def start(table: Table, chance: Chance) -> Game:
    """Returns the game as this chance deals it. Raises BadTable or BadReveal."""
    p = Position(table, chance)
    chance.deal(p)
    table._cards.deal(p)
    table._goal.deal(p)
    return _frozen(p)


def _names(players: Sequence[str]) -> tuple[str, ...]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise BadTable("table_names")
    return tuple(players)


def _frozen(p: Any) -> Game:
    p.__class__ = Game
    game: Game = p
    return game


def _replayed(table: Table, chance: Chance, steps: list[tuple[tuple[Any, ...], Reveal | None]]) -> Game:
    game = start(table, chance)
    for move, reveal in steps:
        game = game.play(move, reveal)
    return game
