"""Fits the weights behind `win_chances` to games between planners, and writes them into `tenka_core`.

    python -m scripts.chances --cache /some/folder
    python scripts/write_client_data.py

Playing takes nearly all the time, so the games' rows are kept in the cache, a thousand games to a file. Empty it after
a change to the features. The seeds start at 1,000,000,000, far from those of `benchmarks/chances.py`.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from scripts.chances.fitting import fit
from scripts.chances.self_play import rows_of
from scripts.fitting import Rows, as_text

WEIGHTS = Path(__file__).resolve().parents[2] / "tenka_core/computers/chances/weights.json"


def thousand(number: int, cache: Path) -> Rows:
    """Returns the rows of that thousand games, which are played unless the cache has them."""
    file = cache / f"{number}.npy"
    if not file.exists():
        with ProcessPoolExecutor() as pool:
            np.save(file, np.concatenate(list(pool.map(rows_of, range(1000 * number, 1000 * (number + 1))))))
    rows: Rows = np.load(file)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the games' rows")
    parser.add_argument("--thousands", type=int, default=60, help="of games")
    parser.add_argument("--epochs", type=int, default=8)
    arguments = parser.parse_args()
    if arguments.thousands < 1 or arguments.epochs < 1:
        parser.error("--thousands and --epochs must be 1 or more")
    arguments.cache.mkdir(parents=True, exist_ok=True)
    rows = np.concatenate([thousand(number, arguments.cache) for number in range(arguments.thousands)])
    WEIGHTS.write_text(as_text(fit(rows, arguments.epochs).data()), encoding="utf-8")


if __name__ == "__main__":
    main()
