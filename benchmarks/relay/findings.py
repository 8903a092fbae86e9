"""What a part of the benchmark gives back."""

import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Effort(NamedTuple):
    """What share of the full sizes and repeats a run uses."""

    share: float

    def of(self, size: int) -> int:
        return max(1, round(size * self.share))


FULL, QUICK = Effort(1.0), Effort(0.1)


class Target(NamedTuple):
    claim: str
    figure: str
    met: bool


class Findings(NamedTuple):
    """Markdown tables by name, and the targets that they settle."""

    tables: dict[str, str]
    targets: list[Target]


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Returns a Markdown table whose columns line up as plain text too."""
    lines = [heading, *rows]
    widths = [max(3, *(len(line[column]) for line in lines)) for column in range(len(heading))]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def spread(values: Sequence[float], form: str) -> str:
    """Returns the median, and after it the least and the greatest."""
    middle = format(statistics.median(values), form)
    return middle if len(values) == 1 else f"{middle} ({min(values):{form}}–{max(values):{form}})"
