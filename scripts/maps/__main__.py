"""Redraws built-in maps: `python -m scripts.maps NATURAL_EARTH_FOLDER [KEY…]`."""

import argparse
from pathlib import Path

from scripts.maps.atlas import MAPS
from scripts.maps.europe import draw_europe
from scripts.maps.japan import draw_japan
from scripts.maps.world import draw_world
from tenka_server.mapmaker.check import drawing_faults
from tenka_server.mapmaker.drawing import document_text

DRAWERS = {"world": draw_world, "europe": draw_europe, "japan": draw_japan}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.maps", description="Redraws the built-in maps.")
    parser.add_argument("source", type=Path, help="a folder that holds Natural Earth's shapefiles, at any depth")
    parser.add_argument("keys", nargs="*", help=f"which of {', '.join(DRAWERS)} to draw (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.keys) - set(DRAWERS):
        parser.error(f"there is no map called {min(unknown)}")
    for key in arguments.keys or DRAWERS:
        document = DRAWERS[key](arguments.source)
        if faults := drawing_faults(document):
            raise SystemExit("\n".join([f"The drawing of {key} disagrees with its graph, and was not saved:", *faults]))
        (MAPS / f"{key}.json").write_text(document_text(document), "utf-8", newline="\n")
        print(f"Drew {key}.")


if __name__ == "__main__":
    main()
