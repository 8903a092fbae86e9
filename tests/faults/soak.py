"""The long run: `python -m tests.faults.soak --faults 1000`. The status is 1 if the checker finds anything."""

import argparse
import asyncio
import os
import shutil
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.faults import timings
from tests.faults.trial import Verdict, run_trial

# A fresh store for each trial keeps restarts quick, and brings a verdict every minute or so.
_FAULTS_IN_A_TRIAL = 100


async def soak(folder, faults, seed, repeats):
    total, began = Verdict(), time.monotonic()
    for number, done in enumerate(range(0, faults, _FAULTS_IN_A_TRIAL)):
        count = min(_FAULTS_IN_A_TRIAL, faults - done)
        verdict = await run_trial(folder / f"seed-{seed + number}", seed + number, count)
        total.add(verdict)
        print(
            f"Seed {seed + number}: {done + count} faults after {time.monotonic() - began:.0f} s, "
            f"{verdict.figures['acknowledgements']} acknowledgements, {len(verdict.violations)} violations, "
            f"load average {os.getloadavg()[0]:.1f}"
        )
        for kind, room, detail in verdict.violations[:20]:
            print(f"  {kind}, room {room}: {detail}")
    for name, count in (*sorted(total.faults.items()), *sorted(total.figures.items())):
        print(f"{count:9,}  {name}")
    print(f"{len(total.violations):9,}  violations")
    if repeats:
        for name, seconds in (await timings.measure(folder / "timings", repeats)).items():
            print(f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s, of {len(seconds)}")
    return not total.violations


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="the first trial's; each later one takes the next")
    parser.add_argument("--timings", type=int, default=10, help="how many times to time each wait")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped too.
    sys.stdout.reconfigure(line_buffering=True)
    folder = Path(tempfile.mkdtemp(prefix="tenka-soak-"))
    print(f"The stores and the relays' output are in {folder}, which stays if the run fails.")
    if not asyncio.run(soak(folder, options.faults, options.seed, options.timings)):
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
