"""A long list of JSON rows that is a value: a change gives a new list, and copies little of the old one."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import orjson

_PAGE = 64
_MOST_OPEN_PAGES = 4


@dataclass(frozen=True, slots=True)
class Rows:
    """A page is its rows as compressed lines, so tens of thousands pickle in a millisecond, and are few objects.

    The pages that were changed last are kept open, as tuples of lines, since the next change is likely to be there.
    """

    # An open page's entry here is out of date, or empty, or missing from the end.
    pages: tuple[bytes, ...] = ()
    open_pages: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    length: int = 0

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Any:
        number, place = divmod(index, _PAGE)
        return orjson.loads(self._lines(number)[place])

    def with_row(self, index: int, row: Any) -> "Rows":
        """Returns the list with one row replaced, or added if `index` is its length."""
        number, place = divmod(index, _PAGE)
        lines = self._lines(number) if number * _PAGE < self.length else ()
        pages, open_pages = self.pages, dict(self.open_pages)
        open_pages.pop(number, None)
        open_pages[number] = (*lines[:place], orjson.dumps(row, default=tuple).decode(), *lines[place + 1 :])
        if len(open_pages) > _MOST_OPEN_PAGES:
            oldest = next(iter(open_pages))
            pages += (b"",) * (oldest - len(pages))
            pages = (
                *pages[:oldest],
                zlib.compress("\n".join(open_pages.pop(oldest)).encode(), 1),
                *pages[oldest + 1 :],
            )
        return Rows(pages, open_pages, max(self.length, index + 1))

    def with_added(self, row: Any) -> "Rows":
        return self.with_row(self.length, row)

    def _lines(self, number: int) -> tuple[str, ...]:
        return self.open_pages.get(number) or _unpacked(self.pages[number])


@lru_cache(64)
def _unpacked(page: bytes) -> tuple[str, ...]:
    return tuple(zlib.decompress(page).decode().split("\n"))
