"""The kinds of game and the paces that the new-room form offers."""

from playwright.sync_api import expect

from tenka_core import deal


def test_a_kind_sets_the_form_and_named_players_get_reserved_seats(site, phone):
    ann = phone(site.url)
    ann.field("name").fill("Ann")
    ann.field("kind").select_option("post")
    ann.sees("1 day a turn, and 3 days in the bank.")
    ann.field("kind").select_option("competitive")
    expect(ann.field("pace")).to_have_value("daily")
    ann.sees("3 late turns in a row forfeit. Sealed dice. Even order.")

    ann.press("more")
    ann.field("bankSeconds").select_option("7200")
    expect(ann.field("pace")).to_have_value("custom")
    ann.field("title").fill(" Spring <final> ")
    ann.field("guest0").fill("Ben")
    ann.field("guest1").fill("ann")
    ann.press("create")
    ann.sees("is already here")
    for n, name in enumerate(("Cho", "Dee", "Eve", "Fay", "Gus"), 1):
        ann.field(f"guest{n}").fill(name)
    ann.press("create")
    ann.sees("A table has 2 to 6 players.")
    for n in (5, 4, 3, 2):
        ann.field(f"guest{n}").fill("")
    ann.press("create")
    view = site.view(*ann.address())
    assert [(seat["name"], seat.get("reserved", False)) for seat in view["seats"]] == [
        ("Ann", False),
        ("Ben", True),
        ("Cho", True),
    ]
    settings = [view[name] for name in ("title", "turnSeconds", "bankSeconds", "forfeitAfter", "walkover")]
    assert settings == ["Spring <final>", 86400, 7200, 3, True]
    assert (view["table"]["rules"], view["you"], view["host"], "sealed" in view) == ({"order": "even"}, 0, True, True)

    # With its clock taken off, a competitive game sends no forfeit for the relay to refuse.
    ann.page.goto(site.url)
    ann.field("kind").select_option("competitive")
    ann.field("pace").select_option("none")
    ann.press("create")
    view = site.view(*ann.address())
    assert (view["turnSeconds"], view.get("forfeitAfter"), view["walkover"]) == (None, None, True)

    # A saved game brings its own rules, so the form stops promising the kind's.
    ann.page.goto(site.url)
    ann.field("kind").select_option("competitive")
    ann.press("more")
    saved = deal(["Ann", "Ben"], seed=1).to_json().encode()
    ann.field("gameFile").set_input_files({"name": "game.json", "mimeType": "application/json", "buffer": saved})
    expect(ann.page.get_by_text("3 late turns in a row forfeit.")).not_to_contain_text("Sealed")
