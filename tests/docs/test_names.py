"""What the manual names exists, and what is public is in the manual."""

import re

import pytest

from tenka_core.locales import words
from tests.docs.manual import PAGES, ROOT, code, prose

SURFACE = (ROOT / "tests/surface/surface.txt").read_text("utf-8").splitlines()

# Where each kind of public name is documented. /openapi.json describes the fields, and rules.json the reasons.
DOCUMENTED_IN = {
    "python tenka_core.computers": ["bots"],
    "python tenka_core.SeatView": ["bots"],
    "python tenka_core": ["python"],
    "python tenka_server.sdk": ["bots"],
    "python tenka_server": ["embedding"],
    "npm ./relay": ["relay-client"],
    "npm": ["client"],
    "tag tenka-standings": ["clubs"],
    "tag": ["embedding"],
    "css": ["embedding"],
    "webhook": ["embedding"],
    "command": ["operating", "stores", "bots", "maps", "rules", "sealed", "review", "players", "clubs-api"],
    "setting": ["operating"],
    "metric": ["operating"],
    "route": ["protocol", "players", "playing", "operating", "review", "clubs-api"],
    "frame": ["protocol"],
    "error": ["protocol"],
}


def last_name(line):
    """Returns the word that a line of the surface adds to those above it."""
    if line.startswith("python"):
        return re.sub(r"\(.*?\)", "", line).rpartition(".")[2]
    return re.findall(r"[\w-]+(?:\.[a-z]\w+)?", re.sub(r"\{\w+\}| \d{3}$", "", line))[-1]


def test_every_public_name_is_on_its_page():
    texts = {kind: " ".join(code(f"docs/{page}.md") for page in pages) for kind, pages in DOCUMENTED_IN.items()}
    missing = []
    for line in SURFACE:
        if not line.startswith(("field", "reason")) and line not in ("npm .", "route /"):
            text = next(text for kind, text in texts.items() if line.startswith(kind))
            if not re.search(rf"(?<!\w){re.escape(last_name(line))}(?!\w)", text):
                missing.append(line)
    assert missing == []


def commands(text):
    for line in re.findall(r"(?:^|bin/|')tenka ([a-z][^\n#|&>']*)", text, re.MULTILINE):
        first, second, *_ = *line.split(), ""
        nested = second.isalpha() and f"command tenka {first} {second}" in SURFACE
        command = f"command tenka {first} {second}" if nested else f"command tenka {first}"
        yield command
        yield from (f"{command} {flag}" for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", line))


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_flags_and_settings_that_a_page_names_exist(page):
    assert set(commands(code(page))) - set(SURFACE) == set()
    known = {"TENKA_DOMAIN", *map(last_name, SURFACE)}
    assert set(re.findall(r"\bTENKA_(?!TEST_)[A-Z_]+", code(page))) - known == set()


@pytest.mark.parametrize("page", PAGES)
def test_the_files_modules_and_make_targets_that_a_page_names_exist(page):
    text, folders = code(page), "tenka_core|tenka_server|client|tests|scripts|benchmarks|deploy"
    paths = re.findall(rf"(?<![\w/.-])(?:{folders})/[\w/.*-]*", text)
    paths += [module.replace(".", "/") + "*" for module in re.findall(rf"python -m ((?:{folders})[\w.]*)", text)]
    assert [path for path in paths if not any(ROOT.glob(path.rstrip("/")))] == []
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r"^make (\w+)", text, re.MULTILINE)) - set(targets) == set()


@pytest.mark.parametrize("page", ["docs/playing.md", "docs/table.md", "docs/by-post.md", "docs/clubs.md"])
def test_the_buttons_that_a_page_names_in_bold_are_worded_so(page):
    parts = [file.stem for file in (ROOT / "tenka_core/locales/en").glob("*.json")]
    shown = {re.sub(r"\{\w+\}", "…", text) for part in parts for text in words("en", part).values()}
    # Bold that opens an item of a list is its subject.
    assert set(re.findall(r"(?<!\n- )\*\*(\w.*?)\*\*", prose(page))) - shown == set()
