"""Reading a list of names and addresses, as it is pasted from a mail program or saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import charset_normalizer

from tenka_server.clubs import limits
from tenka_server.eventlog.refusal import Refusal

# What spreadsheets save text as, in the languages that the relay speaks.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "cp932"]
# How the files of Excel, Numbers and LibreOffice begin, which are not text.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_ROWS = 4 * limits.MEMBERS
_ROW_SHOWN = 120
# A quoted cell may hold line breaks.
_LINES_IN_A_ROW = 10

# Anything around an at sign, so that a mistyped address is reported as one.
_ADDRESS = re.compile(r"""(?<![^\s<>()\[\],;:"|、])[^\s<>()\[\],;:"|、@]*@[^\s<>()\[\],;:"|、]*""")
_LACKS_ITS_SIGN = re.compile(r"\w\.[a-z]{2,}>?\s*$")
_LONE_WORD = re.compile(r"[\w'’-]+( \w\.?)?")
_IN_BRACKETS = re.compile(r"\([^()]*\)|<[^<>]*>")
_AROUND_A_NAME = " \t\r\n,;:|、<>[]\"'‘’“”-–—•*"
_MAIL_FIELD = re.compile(r"^\s*(to|cc|bcc|from|宛先)\s*:", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d+[.)]\s+")
_ADDRESS_HEADING = re.compile(r"mail|メール|^address$|^アドレス$")
# A whole name, and then its parts. Where a list has the parts, they stay in the order of its columns.
_NAME_HEADINGS = (
    re.compile(r"^((full|display|player|member)s?[ _-]?)?name$|^(player|member)$|^(お?名前|氏名|会員名|参加者名?)$"),
    re.compile(r"^(first|given|last|family|fore|sur)[ _-]?name$|^(first|last|姓|名)$"),
    re.compile(r"name|名前|氏名"),
)

Why = Literal["heading", "noAddress", "badAddress", "repeat"]


class Person(NamedTuple):
    """`row` counts the list's lines from 1. `name` is empty if the list gives none."""

    row: int
    name: str
    address: str


class Skipped(NamedTuple):
    row: int
    text: str
    why: Why


class _Columns(NamedTuple):
    names: list[int]
    addresses: list[int]


def read(raw: bytes, read_address: Callable[[str], str]) -> dict[str, list[dict[str, Any]]]:
    """Returns the `people` of a list, and each row that was `skipped` and why. Refuses one that is too long.

    `read_address` returns an address as it is sent, or raises ValueError.
    """
    people: dict[str, Person] = {}
    skipped: list[Skipped] = []
    for found in _entries(_text(raw)):
        if isinstance(found, Skipped):
            skipped.append(found)
        elif (address := _checked(found.address, read_address)) is None:
            skipped.append(_skip(found.row, [found.name, found.address], "badAddress"))
        elif first := people.get(address.lower()):
            people[address.lower()] = first._replace(name=first.name or found.name)
            skipped.append(_skip(found.row, [found.name, found.address], "repeat"))
        else:
            people[address.lower()] = found._replace(address=address)
        if len(people) > limits.MEMBERS or len(skipped) > _MOST_ROWS:
            raise Refusal("too_large", "listTooLong", count=limits.MEMBERS)
    return {"people": [one._asdict() for one in people.values()], "skipped": [one._asdict() for one in skipped]}


def _checked(address: str, read_address: Callable[[str], str]) -> str | None:
    try:
        return read_address(address)
    except ValueError:
        return None


def _text(raw: bytes) -> str:
    readings = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1)
    # Pasted text is UTF-8, and a few accented names can look more like Japanese to the library than like that.
    best = next((one for one in readings if "utf_8" in one.could_be_from_charset), readings.best())
    if best is None or raw.startswith(_WORKBOOKS):
        raise Refusal("bad_request", "listNotText")
    # Japanese keyboards type full-width letters, commas and at signs, and pasted text has no-break spaces.
    text = unicodedata.normalize("NFKC", str(best))
    return re.sub(r"[\ufeff\u200b\u200e\u200f\x00\x1a]|mailto:", "", text)


def _entries(text: str) -> Iterator[Person | Skipped]:
    rows = list(_rows(text))
    if len(rows) > _MOST_ROWS:
        raise Refusal("too_large", "listTooLong", count=limits.MEMBERS)
    header = _find_header([cells for _, cells in rows])
    columns = None if header is None else _columns(rows[header][1])
    for index, (row, cells) in enumerate(rows):
        if header is not None and (cells == rows[header][1] or (index < header and not _is_from_a_mail(cells))):
            yield _skip(row, cells, "heading")
        elif found := (columns and _by_columns(row, cells, columns)) or _by_sight(row, cells):
            yield from found
        else:
            yield _skip(row, cells, "noAddress")


def _find_header(rows: list[list[str]]) -> int | None:
    """Returns the last row above the people that has a heading for addresses, and if possible one for names."""
    with_sign = [index for index, cells in enumerate(rows) if "@" in "".join(cells)]
    # A title stands alone in its row, and may hold an at sign.
    end = next((index for index in with_sign if len([cell for cell in rows[index] if cell]) > 1), len(rows))
    headed = [(index, columns) for index in range(end) if (columns := _columns(rows[index]))]
    with_names = [index for index, columns in headed if columns.names and "@" not in "".join(rows[index])]
    return max(with_names or (index for index, _ in headed if not with_sign or index < with_sign[0]), default=None)


def _is_from_a_mail(cells: list[str]) -> bool:
    """Says whether a row is an address as a mail program writes it, and so no title."""
    return any("@" in cell and ("<" in cell or " " not in cell) for cell in cells)


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yields each row that isn't blank, and the line on which it begins."""
    lines = io.StringIO(text, newline=None).readlines()
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines if "@" in line]
    # The one that the most rows have. A comma comes last, since names hold commas too.
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in unquoted) * (1 if mark == "," else 2))
    index = 0
    while index < len(lines):
        cells, length = _first_row(lines[index : index + _LINES_IN_A_ROW], delimiter)
        if any(cell.strip() for cell in cells):
            yield index + 1, [" ".join(cell.split()) for cell in cells]
        index += length


def _first_row(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """Returns the cells of the row that these lines begin with, and how many lines it takes."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        # The quotes are a mail program's, as in `"Doe, Jane" <jane@example.org>`, or one is never closed.
        return lines[:1] if "<" in lines[0] else lines[0].split(delimiter), 1


def _columns(cells: list[str]) -> _Columns | None:
    headings = [cell.casefold().strip(_AROUND_A_NAME) for cell in cells]
    addresses = [index for index, heading in enumerate(headings) if _ADDRESS_HEADING.search(heading)]
    others = [(index, heading) for index, heading in enumerate(headings) if index not in addresses]
    whole, parts, loosely = ([index for index, heading in others if kind.search(heading)] for kind in _NAME_HEADINGS)
    return _Columns(whole[:1] or parts or loosely[:1], addresses) if addresses else None


def _by_columns(row: int, cells: list[str], columns: _Columns) -> list[Person]:
    """Returns the row's person, with their first address, or nobody if the row doesn't fit its header."""
    filled = (cells[index] for index in columns.addresses if index < len(cells) and "@" in cells[index])
    if not columns.names or (cell := next(filled, None)) is None:
        return []
    # A part of a mistyped address, such as `ann lee@example.org`, may be a stranger's. So the whole cell is checked.
    rest, found = _IN_BRACKETS.sub("", cell), _ADDRESS.findall(cell)
    has_a_note = found and cell.startswith(f"{_trimmed(found[0])} ")
    address = found[0] if has_a_note or (found and rest.count("@") != 1) else rest.strip(_AROUND_A_NAME)
    return [Person(row, _name([cells[index] for index in columns.names if index < len(cells)]), _trimmed(address))]


def _by_sight(row: int, cells: list[str]) -> list[Person | Skipped]:
    """Returns a person for each address of a row. Their name is what stands before it, or after it if nothing does.

    A row with several addresses is a mail program's list, so whatever stands between its people is reported.
    """
    text = _MAIL_FIELD.sub("", "\t".join(cells))
    addresses, around = _ADDRESS.findall(text), _ADDRESS.split(text)
    # Cells of digits alone are row numbers, dates, phone numbers and ratings.
    gaps = [[piece for piece in re.split("[\t;]", gap) if any(map(str.isalpha, piece))] for gap in around]
    if len(addresses) < 2:
        return [Person(row, _name(gaps[0][:2] or gaps[1][:1]), _trimmed(address)) for address in addresses]
    found: list[Person | Skipped] = []
    last = None
    for pieces, address in zip(gaps, map(_trimmed, addresses), strict=False):
        start = _start_of_name(pieces)
        found += _left_over(row, pieces[:start])
        # Outlook writes `'ann@example.org' <ann@example.org>`.
        if (name := _name(pieces[start:])) or address != last:
            found.append(Person(row, name, last := address))
    return found + _left_over(row, gaps[-1])


def _start_of_name(pieces: list[str]) -> int:
    """Returns where the name before an address begins. It is the last piece, or two lone words as in `Lee, Ann`."""
    if not pieces or _LACKS_ITS_SIGN.search(pieces[-1]):
        return len(pieces)
    is_two_words = len(pieces) > 1 and all(_LONE_WORD.fullmatch(_name([piece])) for piece in pieces[-2:])
    return len(pieces) - 1 - is_two_words


def _left_over(row: int, pieces: list[str]) -> list[Skipped]:
    return [_skip(row, [_name([one])], "badAddress" if _LACKS_ITS_SIGN.search(one) else "noAddress") for one in pieces]


def _name(parts: list[str]) -> str:
    name = " ".join(
        _NUMBERING.sub("", part.lstrip(">)] ,;")).rstrip("( ").strip(_AROUND_A_NAME) for part in parts
    ).strip()
    return (name[1:-1] if name.startswith("(") and name.endswith(")") else name)[:_ROW_SHOWN]


def _trimmed(address: str) -> str:
    return address.strip("'‘’“”.")


def _skip(row: int, cells: list[str], why: Why) -> Skipped:
    return Skipped(row, ", ".join(filter(None, cells))[:_ROW_SHOWN], why)
