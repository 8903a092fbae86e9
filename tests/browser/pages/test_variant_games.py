import pytest
from playwright.sync_api import expect

VARIANTS = {
    "fixed cards": (2, {"rules": {"cards": "fixed"}, "seed": 1}),
    "no cards on Japan": (2, {"rules": {"cards": "none"}, "map": "japan", "seed": 2}),
    "capitals": (2, {"rules": {"goal": "capitals"}, "seed": 3}),
    "missions": (3, {"rules": {"goal": "missions"}, "seed": 4}),
    "teams": (4, {"rules": {"teams": 2}, "seed": 5}),
    "house rules": (3, {"rules": {"order": "even", "fortify": "adjacent"}, "seed": 6}),
}


@pytest.mark.parametrize(("seats", "options"), VARIANTS.values(), ids=VARIANTS)
def test_a_phone_plays_a_whole_game_of_each_variant_through_the_relay(site, phone, seats, options):
    made = site.room(players=["Ann", *[{"computer": "greedy"}] * (seats - 1)], rounds=5, **options)
    ann = phone(site.link(made, 0))
    ann.table.play_to_end(attacks=1)
    view = site.wait_for(made["room"], lambda view: view["status"] == "over")
    assert (view["table"]["game"], view["table"]["rules"]) == ("tenka-relay", options["rules"])
    expect(ann.table.root).to_have_attribute("data-moves", str(len(view["moves"])))
    assert [land["armies"] for land in ann.table.look()["lands"]] == view["position"]["armies"]
    expect(ann.page.get_by_role("heading", level=3).first).to_contain_text(view["seats"][view["winners"][0]]["name"])
