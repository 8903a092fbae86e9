"""A long list of JSON rows that is a value: a change gives a new list, and copies little of the old one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson

_PAGE = 256


@dataclass(frozen=True, slots=True)
class Rows:
    """Rows are kept as text, so tens of thousands pickle in milliseconds and give the collector nothing to walk."""

    pages: tuple[tuple[bytes, ...], ...] = ()

    def __len__(self) -> int:
        return (len(self.pages) - 1) * _PAGE + len(self.pages[-1]) if self.pages else 0

    def __getitem__(self, index: int) -> Any:
        return orjson.loads(self.pages[index // _PAGE][index % _PAGE])

    def __iter__(self) -> Iterator[Any]:
        return (orjson.loads(row) for page in self.pages for row in page)

    def with_row(self, index: int, row: Any) -> "Rows":
        """Returns the list with one row replaced, or added if `index` is its length."""
        number, place = divmod(index, _PAGE)
        page = self.pages[number] if number < len(self.pages) else ()
        # orjson leaves a kilobyte or more of spare room in what it returns, which the copy drops.
        text = bytes(memoryview(orjson.dumps(row, default=tuple)))
        return Rows((*self.pages[:number], (*page[:place], text, *page[place + 1 :]), *self.pages[number + 1 :]))

    def with_added(self, row: Any) -> "Rows":
        return self.with_row(len(self), row)
