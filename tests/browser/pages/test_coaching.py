"""The guided first game, and the hint."""

from playwright.sync_api import expect

NEW_GUINEA, WESTERN_AUSTRALIA = 39, 40


def test_a_newcomer_does_each_thing_once_with_no_relay(site, phone):
    ann = phone(site.url)
    ann.press("learn")
    guide = ann.page.locator(".tp-guide")
    expect(guide).to_contain_text("5 new ones, tap New Guinea")
    expect(ann.page.locator("[data-guided]")).to_have_attribute("data-territory", str(NEW_GUINEA))
    for width, height in ((640, 320), (740, 360), (360, 740)):
        ann.page.set_viewport_size({"width": width, "height": height})
        expect(ann.table.button("confirm")).to_be_in_viewport(ratio=1)
    ann.is_accessible()
    height = guide.bounding_box()["height"]

    def is_told(topic):
        expect(guide).to_have_attribute("data-topic", topic)
        assert guide.bounding_box()["height"] == height

    ann.table.tap(NEW_GUINEA)
    ann.table.press("rest")
    ann.table.press("confirm")
    is_told("attack")
    ann.page.reload()
    expect(guide).to_contain_text("Learnt 1 of 6")
    ann.page.route("**/api/**", lambda route: route.abort())

    ann.table.tap(NEW_GUINEA)
    ann.table.tap(WESTERN_AUSTRALIA)
    ann.table.press("blitz")
    is_told("moveIn")
    ann.table.press("move")
    expect(guide).to_contain_text("All of Australia is yours! It brings 2 more armies")
    ann.table.press("endAttack")
    is_told("fortify")
    ann.press("guide-show")
    ann.table.press("move")
    is_told("waitWithCard")
    ann.table.press("skip")
    is_told("trade")
    ann.table.press("trade")
    is_told("finished")
    expect(guide).to_contain_text("Learnt 6 of 6")
    ann.press("guide-close")
    expect(guide).to_be_hidden()

    # A hint lines a move up, and leaves it to the player.
    moves = ann.table.moves_shown()
    ann.table.press("hint")
    ann.sees("Your chance of taking")
    expect(ann.table.button("confirm")).to_be_enabled()
    assert ann.table.moves_shown() == moves
    ann.table.button("hint").press("Control+Enter")
    expect(ann.table.button("confirm")).to_have_count(0)

    ann.table.press("menu")
    ann.table.press("new-game")
    expect(ann.page.get_by_text("Learnt 0 of 6")).to_be_visible()


def test_a_room_has_hints_only_against_computers_alone(site, phone):
    def seated(*others):
        made = site.room(players=["Ann", *others], first=0, rounds=10)
        ann = phone(site.link(made, 0))
        ann.turn_is("mine")
        return ann

    alone = seated({"computer": "greedy"})
    alone.table.press("hint")
    alone.table.press("confirm")
    expect(alone.table.root).to_have_attribute("data-phase", "attack")
    alone.table.press("hint")
    alone.sees("% to take it. ")
    expect(alone.table.button("blitz")).to_be_visible()

    in_company = seated({"computer": "greedy"}, "Ben")
    in_company.page.wait_for_load_state("networkidle")
    expect(in_company.table.button("hint")).to_have_count(0)
