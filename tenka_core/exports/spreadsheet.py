"""The record as CSV."""

import csv
import io
from collections.abc import Iterable

from tenka_core.moves import Attack, Capital, Fortify, Place
from tenka_core.records import Entry
from tenka_core.table import Table

_COLUMNS = (
    *("move", "round", "seat", "player", "kind", "from", "to", "armies", "dice", "attack", "defend"),
    *("attackerLost", "defenderLost", "throws", "took", "cards", "out", "winners"),
)


def to_csv(table: Table, entries: Iterable[Entry]) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS, lineterminator="\r\n")
    writer.writeheader()
    writer.writerows(_row(entry, table) for entry in entries)
    return sheet.getvalue()


def _row(entry: Entry, table: Table) -> dict[str, object]:
    def key(territory: int) -> str:
        return as_text(table.map.territories[territory].key)

    move = entry.move
    row: dict[str, object] = {
        "move": entry.n,
        "round": entry.round,
        "seat": entry.seat + 1,
        "player": as_text(table.players[entry.seat]),
        "kind": move.kind,
        "out": None if entry.out is None else entry.out + 1,
        "winners": _spaced(seat + 1 for seat in entry.winners),
    }
    if route := entry.roll or entry.moved or (move if isinstance(move, Fortify) else None):
        row |= {"from": key(route.source), "to": key(route.target)}
    if isinstance(move, Place | Capital):
        row["to"] = key(move.territory)
    if counted := entry.moved or entry.trade or (move if isinstance(move, Place) else None):
        row["armies"] = counted.armies
    if isinstance(move, Attack):
        row["dice"] = move.dice
    if entry.trade:
        row["cards"] = _spaced(entry.trade.cards)
    if roll := entry.roll:
        row["attack"], row["defend"] = map(_spaced, roll.throws[-1])
        row["attackerLost"], row["defenderLost"] = roll.attacker_lost, roll.defender_lost
        row["throws"], row["took"] = len(roll.throws), "yes" if roll.took else "no"
    return row


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def as_text(cell: str) -> str:
    """Returns a cell that no spreadsheet runs as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
