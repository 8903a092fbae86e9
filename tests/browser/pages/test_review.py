"""The review of a finished game, and playing on from one of its moves."""

import json

from playwright.sync_api import expect

from tenka_core import deal
from tests.core.test_review import timid_first_seat
from tests.support.games import lcg, play_out

GAME = play_out(deal(["Ann", "<b>Ben"], seed=7, rounds=6), timid_first_seat, lcg(1))
ADVICE = "points above the one that Ann played"


def ask_for_advice(phone):
    phone.table.press("ask-review")
    # The relay's background worker gets only the processor time that the other tests leave.
    expect(phone.page.get_by_text(ADVICE).first).to_be_visible(timeout=150_000)


def test_a_loser_reads_why_and_plays_on_from_the_turning_point(site, phone):
    made = site.room(game=json.loads(GAME.to_json()))
    ann = phone(site.link(made, 0))
    moments = ann.page.locator("[data-act^=moment-]")
    expect(moments).to_have_count(3)
    expect(ann.page.locator(".tk-swing").first).to_contain_text("Own choices−")
    ask_for_advice(ann)
    ann.is_accessible()
    review = site.call("GET", f"/rooms/{made['room']}/review")

    ann.table.press("chances")
    ann.turn_is("replay")
    assert ann.table.moves_shown() in [point["at"] for point in review["chances"][3:-3]]
    ann.page.go_back()
    ann.sees(ADVICE)

    at = review["turningPoints"][1]["at"]
    moments.nth(1).evaluate("(moment) => (moment.click(), moment.click())")  # Both come before the replay opens.
    expect(ann.table.root).to_have_attribute("data-moves", str(at))
    ann.table.button("play-from").dblclick()
    ann.page.wait_for_url(lambda url: made["room"] not in url)
    view = site.view(*ann.address())
    assert (view["you"], [seat["computer"] for seat in view["seats"]]) == (0, [None, "planner"])
    assert view["moves"][:at] == GAME.compact_moves(0, at)


def test_the_standings_come_before_the_review_and_one_who_resigned_plays_on_as_themselves(site, phone):
    unfinished = play_out(deal(["Ann", "Ben"], seed=7), until=lambda game: (game.round, game.to_play) == (3, 1))
    made = site.room(game=json.loads(unfinished.to_json()), walkover=True)
    site.call("POST", f"/rooms/{made['room']}/seats/0/resign", made["tokens"][0])
    ann, held = phone("about:blank"), []
    ann.page.route("**/table/review/review.js", lambda route: held.append(route))
    with ann.page.expect_request("**/table/review/review.js"):
        ann.page.goto(site.link(made, 0))
    ann.sees("Ben wins")
    ann.page.unroute("**/table/review/review.js")  # This lets the request go on.
    ann.page.locator(".tk-chances").tap(position={"x": 300, "y": 80})
    expect(ann.table.root).to_have_attribute("data-moves", str(unfinished.move_count))
    expect(ann.table.button("play-from")).to_have_attribute("title", "Play on from here as Ann, against computers")


def test_a_game_on_one_device_is_reviewed_with_no_relay(site, phone):
    kept = json.dumps({"game": GAME.to_line(), "computers": [False, True]})
    key = f"tenka {site.url}/ local"
    ann = phone(f"{site.url}/play", before=f"localStorage[{key!r}] ??= {json.dumps(kept)}")
    ann.page.route("**/api/**", lambda route: route.abort())
    expect(ann.page.locator(".tk-swing")).to_have_count(2)
    ann.table.press("ask-review")
    expect(ann.page.locator(".tk-review .tk-problem")).to_be_visible()
    ann.page.unroute("**/api/**")
    ask_for_advice(ann)

    ann.page.locator("[data-act^=reviewComputer-]").first.tap()
    ann.turn_is("replay")
    at = ann.table.moves_shown()
    ann.table.press("play-from")
    ann.turn_is("mine")
    assert (ann.table.moves_shown(), ann.page.locator(".tk-sheet").count()) == (at, 0)
