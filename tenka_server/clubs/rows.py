"""A long list of JSON rows that is a value: a change gives a new list, and copies little of the old one."""

from dataclasses import dataclass
from typing import Any

import orjson

_PAGE = 128


@dataclass(frozen=True, slots=True)
class Rows:
    """A page is its rows as lines of text, so tens of thousands pickle in milliseconds, and are few objects."""

    pages: tuple[bytes, ...] = ()
    length: int = 0

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Any:
        number, place = divmod(index, _PAGE)
        return orjson.loads(self.pages[number].split(b"\n", place + 1)[place])

    def with_row(self, index: int, row: Any) -> "Rows":
        """Returns the list with one row replaced, or added if `index` is its length."""
        number, place = divmod(index, _PAGE)
        lines = self.pages[number].split(b"\n") if number < len(self.pages) else []
        lines[place : place + 1] = [orjson.dumps(row, default=tuple)]
        return Rows((*self.pages[:number], b"\n".join(lines), *self.pages[number + 1 :]), max(self.length, index + 1))

    def with_added(self, row: Any) -> "Rows":
        return self.with_row(self.length, row)
