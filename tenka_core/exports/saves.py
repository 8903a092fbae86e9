"""Saved games, laid out byte for byte as the original Tenka lays them out."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tenka_core.game import Game

SAVE_FORMAT = 2
GENERATOR = "tenka-relay"


def to_json(game: Game) -> str:
    fields = {"format": SAVE_FORMAT, "game": game.table.game, "generator": GENERATOR, **_fields(game)}
    fields["state"] = {"round": game.round, "phase": game.phase, "toPlay": game.to_play, "winners": game.winners}
    written = {key: _compact(value) for key, value in fields.items()}
    for key in ("players", "moves"):
        written[key] = _lines("[]", [_compact(item) for item in fields[key]], 1)
    if sealed := fields.get("sealed"):
        block = {key: _compact(value) for key, value in sealed.items()}
        block["reveals"] = _members({index: _compact(reveal) for index, reveal in sealed["reveals"].items()}, 2)
        written["sealed"] = _members(block, 1)
    return _members(written, 0) + "\n"


def to_line(game: Game) -> str:
    return _compact({"v": SAVE_FORMAT, **_fields(game)})


def sealed_block(game: Game, seats: Sequence[int | None]) -> dict[str, Any] | None:
    """Returns the proof as far as it is known, with all that these seats were told; None in a seeded game."""
    proof = game._chance.proof()
    if proof is None:
        return None
    deal, *reveals = (game._chance.reveal(position, seats) for position in game.history())
    return {**proof, "deal": deal, "reveals": {str(index): told for index, told in enumerate(reveals) if told}}


def _fields(game: Game) -> dict[str, Any]:
    fields = game.table.to_data()
    if fields["game"] == "tenka":
        del fields["game"]
    if fields["map"] == "world":
        del fields["map"]
    if sealed := sealed_block(game, range(len(game.hands))):
        fields["sealed"] = sealed
    return {**fields, "moves": game.compact_moves()}


_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _members(written: dict[str, str], depth: int) -> str:
    return _lines("{}", [f'"{key}": {value}' for key, value in written.items()], depth)


def _lines(brackets: str, items: list[str], depth: int) -> str:
    if not items:
        return brackets
    margin = "\n" + "  " * depth
    return brackets[0] + ",".join(f"{margin}  {item}" for item in items) + margin + brackets[1]
