"""Measures the relay beside its peers, on loopback. The status is 1 if a full run misses a target."""

import argparse
import re
import signal
import sys
from pathlib import Path

from benchmarks.relay import chart, comparison, growth, listing, neighbours, sizing, waking
from benchmarks.relay.bystander.cases import CASES
from benchmarks.relay.bystander.measure import bystander
from benchmarks.relay.findings import FULL, QUICK, Findings, table
from benchmarks.relay.servers import BenchmarkError, install_peers

_PAGE = Path(__file__).parents[2] / "docs/performance.md"
_PAGES = (_PAGE, _PAGE.with_name("operating.md"))
_PARTS = (
    comparison.moves,
    comparison.latency,
    comparison.memory,
    growth.growth,
    waking.waking,
    waking.storm,
    listing.listing,
    growth.churn,
    neighbours.relays,
    neighbours.planners,
    bystander,
    sizing.sizing,
)


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.relay", description=__doc__)
    for part in _PARTS:
        parser.add_argument(f"--{part.__name__}", dest="parts", action="append_const", const=part, help=part.__doc__)
    parser.add_argument(
        "--case", action="append", default=[], choices=CASES, help="Runs only this case of --bystander."
    )
    parser.add_argument("--store", choices=("sqlite", "redis"), default="sqlite", help="The store of --bystander.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="One run at a tenth of the size, which judges no target.")
    mode.add_argument("--write", action="store_true", help="Puts the tables and the chart in the docs.")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    if arguments.write and (arguments.case or arguments.store != "sqlite"):
        parser.error("--write takes every case, on SQLite.")
    if not arguments.parts or set(arguments.parts) - {bystander, waking.waking, listing.listing}:
        install_peers()

    found: dict[str, Findings] = {}
    for part in arguments.parts or _PARTS:
        print(part.__doc__, end="\n\n", flush=True)
        effort = QUICK if arguments.quick else FULL
        findings = bystander(effort, arguments.case, arguments.store) if part is bystander else part(effort)
        found[part.__name__] = findings
        if findings.targets and not arguments.quick:
            verdicts = [(claim, figure, "yes" if met else "**no**") for claim, figure, met in findings.targets]
            findings.tables[f"{part.__name__} targets"] = table(("Target", "Measured", "Met"), verdicts)
        print(*findings.tables.values(), sep="\n\n", end="\n\n", flush=True)
        if arguments.write:
            _write_tables(findings.tables)
    return int(not arguments.quick and not all(target.met for part in found.values() for target in part.targets))


def _write_tables(tables: dict[str, str]) -> None:
    """Replaces the table under each `<!-- name -->` of the pages, and draws the chart again."""
    for path in _PAGES:
        page = path.read_text("utf-8")
        for name, text in tables.items():
            page = re.sub(rf"(?m)^(<!-- {name} -->\n)(\|.*\n)*", rf"\g<1>{text}\n", page)
        path.write_text(page, "utf-8")
    _PAGE.with_suffix(".svg").write_text(chart.draw(_PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchmarkError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
