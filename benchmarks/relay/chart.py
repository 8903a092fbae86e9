"""The chart of docs/performance.md: panels of bars, as SVG that follows the reader's colour scheme."""

import re
from html import escape

_WIDTH, _LABELS, _LONGEST, _ROW = 720, 170, 470, 24
# Each panel's title, and the table and column of the page that it draws.
_PANELS = (
    ("Moves for each CPU-second (more is better)", "moves", 1),
    ("99th percentile at 1,000 moves a second, in ms (less is better)", "latency", 2),
    ("kB for an idle socket (less is better)", "memory", 1),
)
_SERVERS = ("Tenka Relay, SQLite", "Tenka Relay, Redis", "Colyseus", "boardgame.io", "ws, bare")
_STYLE = """
svg { font: 14px system-ui, sans-serif; fill: #1f2328 }
.paper { fill: #fff } .peer { fill: #a5adb6 } .ours { fill: #b5382b } .title { font-weight: 600 }
@media (prefers-color-scheme: dark) {
  svg { fill: #e6edf3 } .paper { fill: #0d1117 } .peer { fill: #656f7a } .ours { fill: #ec7b6d }
}
"""


def draw(page: str) -> str:
    """Returns the chart of the page's own tables, so that the two agree whichever parts were run."""
    shapes, y = [], 4
    for title, table, column in _PANELS:
        bars = _column(page, table, column)
        y += _ROW
        shapes.append(f'<text class="title" x="16" y="{y}">{escape(title)}</text>')
        y += 6
        for name, value in bars.items():
            y += _ROW
            length = max(1, round(_LONGEST * value / max(bars.values())))
            kind = "ours" if name.startswith("Tenka") else "peer"
            shapes += [
                f'<text x="{_LABELS - 10}" y="{y}" text-anchor="end">{escape(name)}</text>',
                f'<rect class="{kind}" x="{_LABELS}" y="{y - 14}" width="{length}" height="18" rx="2"/>',
                f'<text x="{_LABELS + length + 8}" y="{y}">{value:{",.0f" if value >= 100 else ".1f"}}</text>',
            ]
        y += _ROW * 2 // 3
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {y}" width="{_WIDTH}" role="img">',
        "<title>Tenka Relay beside its peers</title>",
        f"<style>{_STYLE}</style>",
        f'<rect class="paper" width="{_WIDTH}" height="{y}"/>',
    ]
    return "\n".join([*head, *shapes, "</svg>\n"])


def _column(page: str, table: str, column: int) -> dict[str, float]:
    lines = page.partition(f"<!-- {table} -->\n")[2].partition("\n\n")[0].splitlines()
    rows = {cells[0]: cells for cells in (re.split(r" *\| *", line)[1:] for line in lines)}
    return {name: float(rows[name][column].split()[0].replace(",", "")) for name in _SERVERS}
