from tests.surface.listing import SNAPSHOT, surface


def test_the_public_surface_is_the_one_that_was_chosen():
    promised, found = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(promised - found) == [], "Programs may rely on these, so they must stay."
    assert sorted(found - promised) == [], "Make these private, or run `python -m tests.surface.listing`."
