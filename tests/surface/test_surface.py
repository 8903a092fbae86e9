import re

from tests.surface.listing import RELAY, SNAPSHOT, surface


def test_the_public_surface_is_the_one_that_was_chosen():
    promised, found = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(promised - found) == [], "Programs may rely on these, so they must stay."
    assert sorted(found - promised) == [], "Make these private, or run `python -m tests.surface.listing`."


def test_the_engine_is_used_through_its_public_names():
    inner = re.compile(r"^\s*(?:from|import) tenka_core\.(?!locales|computers)", re.MULTILINE)
    patterns = ("tenka_server/**/*.py", "scripts/**/*.py", "benchmarks/**/*.py", "examples/site/*.py")
    files = [file for pattern in patterns for file in RELAY.parent.glob(pattern)]
    assert files
    assert [file for file in files if inner.search(file.read_text("utf-8"))] == []
