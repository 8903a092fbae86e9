import re

import pytest

from tests.surface.listing import RELAY, SNAPSHOT, released_surface, surface
from tests.surface.promises import extends, still_kept


def test_the_public_surface_is_the_one_that_was_chosen():
    promised, found = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(promised - still_kept(promised, found)) == [], "Programs may rely on these, so they must stay."
    assert sorted(found - promised) == [], "Make these private, or run `python -m tests.surface.listing`."


def test_every_released_line_still_stands():
    assert sorted(set(released_surface()) - set(SNAPSHOT.read_text(encoding="utf-8").splitlines())) == []


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("python f()", "python f(a=…, *, b=…)", True),
        ("python f(a, *, b=…)", "python f(a=…, c=…, *, d=…, b=…, **more)", True),
        ("python f()", "python g(a=…)", False),
        ("python f()", "python f", False),
        ("python f()", "python f(a)", False),
        ("python f()", "python f(*, a)", False),
        ("python f(a=…)", "python f(a)", False),
        ("python f(a=…)", "python f(b=…)", False),
        ("python f(a=…)", "python f(b=…, a=…)", False),
        ("python f(a=…)", "python f(*, a=…)", False),
        ("python f(a)", "python f(a, /)", False),
        ("python f(*moves)", "python f(at=…, *moves)", False),
        ("python f(**fields)", "python f(a=…)", False),
        ("route GET /a ?id", "route GET /a ?after ?id", True),
        ("route GET /a ?id", "route GET /a ?after", False),
        ("route GET /a", "route GET /b", False),
    ],
)
def test_a_promise_may_only_gain_what_is_optional(old, new, kept):
    assert extends(new, old) == kept


def test_the_engine_is_used_through_its_public_names():
    # These parts serve the relay and the scripts, and are no promise to anyone else.
    shared = "locales|computers|review|exports.spreadsheet import as_text"
    inner = re.compile(rf"^\s*(?:from|import) tenka_core\.(?!{shared})", re.MULTILINE)
    patterns = ("tenka_server/**/*.py", "scripts/**/*.py", "benchmarks/**/*.py", "examples/site/*.py")
    files = [file for pattern in patterns for file in RELAY.parent.glob(pattern)]
    assert files
    assert [file for file in files if inner.search(file.read_text("utf-8"))] == []
