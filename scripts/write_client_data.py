"""Write the client's data modules from the maps and locales in `tenka_core`.

With `--check`, write nothing and exit with status 1 if any module is stale.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SERVER_ONLY_PARTS = {"notices", "unfurl"}


def _read(source: Path) -> Any:
    try:
        return json.loads(source.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise SystemExit(f"{source} is not JSON: {error}") from None


def _module(source: str, js_type: str, body: str) -> str:
    header = f"// Written by scripts/write_client_data.py from {source}. Do not edit.\n"
    return f"{header}export default /** @type {{{js_type}}} */ ({body});\n"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _rows(items: list[dict[str, Any]]) -> str:
    return "[\n" + ",\n".join(map(_compact, items)) + "\n]"


def _graph(document: dict[str, Any]) -> str:
    """The map without its drawing, and with every neighbour as an index."""
    index = {territory["key"]: n for n, territory in enumerate(document["territories"])}
    regions = [{field: region[field] for field in ("key", "name", "bonus")} for region in document["regions"]]
    territories = [
        {field: territory[field] for field in ("key", "name", "region")}
        | {way: [index.get(other, other) for other in territory.get(way, [])] for way in ("land", "sea")}
        for territory in document["territories"]
    ]
    head = f'"format":1,"key":{_compact(document["key"])},"name":{_compact(document.get("name", document["key"]))}'
    return f'{{{head},\n"regions":{_rows(regions)},\n"territories":{_rows(territories)}}}'


def modules(root: Path) -> dict[Path, str]:
    """Return the text that each data module under `root` should hold."""
    wanted = {}
    for source in sorted(root.glob("tenka_core/locales/*/*.json")):
        if source.stem not in SERVER_ONLY_PARTS:
            target = root / "client/locales" / source.parent.name / f"{source.stem}.data.js"
            body = json.dumps(_read(source), ensure_ascii=False, indent=0)
            wanted[target] = _module(source.relative_to(root).as_posix(), "Record<string, string>", body)
    for source in sorted(root.glob("tenka_core/maps/*.json")):
        if not source.name.endswith("schema.json"):
            target = root / "client/rules/maps" / f"{source.stem}.data.js"
            js_type = 'import("../types.js").TenkaMapDocument'
            wanted[target] = _module(source.relative_to(root).as_posix(), js_type, _graph(_read(source)))
    return wanted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="name the stale modules and change nothing")
    parser.add_argument("--root", type=Path, default=ROOT, help="the project's folder")
    options = parser.parse_args()
    root: Path = options.root

    wanted = modules(root)
    present = {*root.glob("client/locales/*/*.data.js"), *root.glob("client/rules/maps/*.data.js")}
    changed = [path for path, text in wanted.items() if path not in present or path.read_text("utf-8") != text]
    stale = [*changed, *sorted(present - wanted.keys())]
    for path in stale:
        name = path.relative_to(root).as_posix()
        if options.check:
            print(f"{name} is stale: run python scripts/write_client_data.py", file=sys.stderr)
        elif path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], encoding="utf-8", newline="\n")
            print(f"Wrote {name}")
        else:
            path.unlink()
            print(f"Removed {name}")
    return 1 if options.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
