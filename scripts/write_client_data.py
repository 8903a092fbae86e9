"""Write the client's data modules from the maps, locales and fitted weights in `tenka_core`.

With `--check`, write nothing and exit with status 1 if any module is stale.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

from tenka_core.locales import languages_in, read_part

ROOT = Path(__file__).resolve().parent.parent
SERVER_ONLY_PARTS = {"notices", "unfurl"}
# The parts that the npm package's `TENKA_STRINGS` holds.
TABLE_PARTS = ("game", "rules", "board", "table", "panels", "local")
# The parts that a room needs at once. The client has them as one more part, `first-load`, to spare three responses.
FIRST_LOAD_PARTS = ("pages", "game", "board", "table")

_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?")
_WORDS = "Record<string, string>"
_LOADER = f"() => Promise<{{default: {_WORDS}}}>"


def _module(source: str, js_type: str, body: str, imports: str = "") -> str:
    header = f"// Written by scripts/write_client_data.py from {source}. Do not edit.\n"
    return f"{header}{imports}export default /** @type {{{js_type}}} */ ({body});\n"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _rows(items: list[dict[str, Any]]) -> str:
    return "[\n" + ",\n".join(map(_compact, items)) + "\n]"


def _object(members: dict[str, str]) -> str:
    return "{\n" + "".join(f'"{key}": {code},\n' for key, code in members.items()) + "}"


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


def _locale_modules(root: Path) -> dict[str, str]:
    """A module for each part in each language, and the indexes through which the client finds them."""
    folder = root / "tenka_core/locales"
    languages = languages_in(folder)
    for lang in languages:
        if not _LANGUAGE_TAG.fullmatch(lang):
            raise ValueError(f"{folder / lang} must be named by a language tag, such as fr, pt-BR or zh-Hant.")
    parts = sorted({file.stem for file in folder.glob("en/*.json")})
    for file in folder.glob("*/*.json"):
        if file.stem not in parts:
            raise ValueError(f"{file} would never be read: English has no part of that name.")
    tables = {(lang, part): read_part(folder, lang, part) for lang in languages for part in parts}
    sources = {part: f"{part}.json" for part in parts} | {"first-load": f"{{{','.join(FIRST_LOAD_PARTS)}}}.json"}
    for lang in languages:
        tables[lang, "first-load"] = {
            key: line for part in FIRST_LOAD_PARTS for key, line in tables[lang, part].items()
        }
    parts = [part for part in sources if part not in SERVER_ONLY_PARTS]

    def index(js_type: str, body: str, imports: str = "") -> str:
        return _module("tenka_core/locales", js_type, body, imports)

    # Each address is written out, since a site's bundler can't follow a computed one.
    def loaders(part: str) -> str:
        return _object({lang: f'() => import("./{lang}/{part}.data.js")' for lang in languages})

    def imported(*chosen: str) -> str:
        names = {(lang, part): f"{lang.replace('-', '_')}_{part}" for lang in languages for part in chosen}
        imports = "".join(f'import {name} from "./{lang}/{part}.data.js";\n' for (lang, part), name in names.items())
        lists = {lang: f"[{', '.join(names[lang, part] for part in chosen)}]" for lang in languages}
        return index(f"Record<string, {_WORDS}[]>", _object(lists), imports)

    return {
        **{
            f"{lang}/{part}.data.js": _module(
                f"tenka_core/locales/{lang}/{sources[part]}", _WORDS, json.dumps(table, ensure_ascii=False, indent=0)
            )
            for (lang, part), table in tables.items()
            if part in parts
        },
        "tags.data.js": index("const", _compact(languages)),
        "load-part.data.js": index(
            f"Record<string, Record<string, {_LOADER}>>", _object({part: loaders(part) for part in parts})
        ),
        # These three stand alone, so that a site which bundles only the table gets none of the pages' words.
        "load-rules.data.js": index(f"Record<string, {_LOADER}>", loaders("rules")),
        "all-embed.data.js": imported("embed"),
        "all-table.data.js": imported(*TABLE_PARTS),
    }


def modules(root: Path) -> dict[Path, str]:
    """Return the text that each data module under `root` should hold."""
    wanted = {root / "client/locales" / name: text for name, text in _locale_modules(root).items()}
    for source in sorted(root.glob("tenka_core/maps/*.json")):
        if not source.name.endswith("schema.json"):
            target = root / "client/rules/maps" / f"{source.stem}.data.js"
            js_type = 'import("../types.js").TenkaMapDocument'
            wanted[target] = _module(
                source.relative_to(root).as_posix(), js_type, _graph(json.loads(source.read_bytes()))
            )
    for source in root.glob("tenka_core/computers/chances/weights.json"):
        js_type = "{bias: number, direct: number[], units: {bias: number, output: number, weights: number[]}[]}"
        wanted[root / "client/rules/chances/weights.data.js"] = _module(
            source.relative_to(root).as_posix(), js_type, _compact(json.loads(source.read_bytes()))
        )
    return wanted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="name the stale modules and change nothing")
    parser.add_argument("--root", type=Path, default=ROOT, help="the project's folder")
    options = parser.parse_args()
    root: Path = options.root

    try:
        wanted = modules(root)
    except ValueError as error:
        raise SystemExit(str(error)) from None
    present = {*root.glob("client/locales/**/*.data.js"), *root.glob("client/rules/**/*.data.js")}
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
