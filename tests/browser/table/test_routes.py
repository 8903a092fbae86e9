"""Quick turns and planning. Ben (seat 1) holds Alaska with 14 armies and the Northwest Territory with 3."""

import pytest
from playwright.sync_api import expect

from tests.support.table_player import TablePlayer

ALASKA, TERRITORY, GREENLAND, ALBERTA, ONTARIO, QUEBEC, WEST = range(7)

SIT = """([changes, armies]) => {
  const game = gameAt();
  const owners = game.owners.map((owner, t) => (t < 2 ? 1 : t < 9 ? 0 : owner));
  const spread = game.armies.map((n, t) => armies[t] ?? [14, 3][t] ?? (t < 9 ? 1 : n));
  seat({ ...game, owners, armies: spread, ...changes }, [1]);
}"""


@pytest.fixture
def sit(open_page):
    """Opens the table with its routes loaded and its clock stopped, so that a route moves on only when told."""

    def sit_(armies=None, *, touch=True, **changes):
        page = open_page(has_touch=touch, is_mobile=touch)
        page.clock.install()
        page.evaluate(SIT, [changes, armies or {}])
        page.locator(".tk-map-box").dispatch_event("keydown")
        page.evaluate("import('/client/table/route/routes.js').then(() => {})")
        return page, TablePlayer(page, touch=touch)

    return sit_


def frames(page):
    return page.evaluate("room.frames")


def lit(table, light):
    return [land["t"] for land in table.look()["lands"] if land["light"] == light]


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def test_a_whole_turn_takes_a_hold_two_drags_and_two_presses(sit):
    page, table = sit(reserve=12)
    status = page.get_by_role("status")
    table.hold(ALASKA)
    table.drag(ALASKA, ALBERTA, ONTARIO, QUEBEC)
    expect(status).to_have_text("Place the armies. >99.9% to take all 3 lands.")
    assert (lit(table, "target"), frames(page)) == ([ALBERTA, ONTARIO, QUEBEC], [])

    table.press("go")
    expect(status).to_contain_text("Quebec is yours")
    sent = frames(page)
    assert sent[0] == [["p", ALASKA, 12], ["b", ALASKA, ALBERTA]]
    assert [move[0] for (move,) in sent[1:]] == ["o", "b", "o", "b"]
    assert page.evaluate("[0, 3].map((t) => room.game.armies[t])") == [1, 1]

    table.press("fewest")
    table.drag(ONTARIO, TERRITORY)
    expect(status).to_have_text("Move 3 in. End attacks, and fortify Northwest Territory?")
    table.button("armies").fill("2")
    table.press("move")
    assert frames(page)[5:] == [[["o", 3], ["e"], ["f", ONTARIO, TERRITORY], ["s", 2]]]
    expect(status).to_have_text("Cho is placing armies.")


def test_steps_place_several_and_a_drag_from_elsewhere_still_pans(sit):
    page, table = sit(reserve=12)
    table.tap(TERRITORY)
    table.press("step")
    table.hold(ALASKA)
    table.press("undo")
    expect(page.get_by_role("status")).to_contain_text("place 6 armies")
    table.hold(ALASKA)
    x, y = table.point_of(WEST)
    with table.finger_on((x, y)) as move:
        move((x - 40, y))
    assert table.point_of(WEST)[0] < x - 20
    start = table.point_of(ALASKA)
    gate = page.locator(".tk-gate[data-side='-1'] .tk-counter").bounding_box()
    with table.finger_on(start) as move:
        move((gate["x"] + gate["width"] / 2, gate["y"] + gate["height"] / 2))
    expect(page.get_by_role("status")).to_contain_text("Then attack Kamchatka?")
    table.press("cancel")
    assert frames(page) == []
    table.press("confirm")
    assert page.evaluate("room.game.armies.slice(0, 2)") == [20, 9]


def test_a_tapped_route_can_be_stopped_and_resumed_and_ends_where_the_board_has_overtaken_it(sit):
    page, table = sit(phase="attack")
    for land in (ALASKA, ALBERTA, ONTARIO, GREENLAND, GREENLAND, QUEBEC):
        table.tap(land)
    assert lit(table, "target") == [ALBERTA, ONTARIO, QUEBEC]
    stop_time(page)
    table.press("go")
    table.press("stop")
    page.clock.run_for(5000)
    assert frames(page) == [[["b", ALASKA, ALBERTA]]]
    table.press("move")
    expect(table.button("go")).to_have_text("Attack 2 lands")

    table.press("go")
    page.evaluate("room.table.show({game: (room.game = {...room.game, owners: room.game.owners.with(5, 1)})})")
    expect(page.get_by_text("Quebec has changed hands, so the route can't go on.")).to_be_visible()
    page.clock.run_for(5000)
    assert frames(page)[2:] == [[["b", ALBERTA, ONTARIO]]]
    expect(table.button("move")).to_be_visible()


def test_a_move_that_was_not_taken_is_not_sent_again(sit):
    page, table = sit(phase="attack")
    page.evaluate("room.table.set({onMoves: (moves) => room.frames.push(moves)})")
    table.drag(ALASKA, ALBERTA, ONTARIO)
    table.press("go")
    expect(page.get_by_text("the route has stopped")).to_be_visible()
    assert len(frames(page)) == 1


def test_the_keyboard_holds_draws_a_route_and_stops_at_a_number_of_armies(sit):
    page, table = sit({ONTARIO: 40}, touch=False)
    keys = page.keyboard

    def land(t):
        return page.locator(f'[data-territory="{t}"]')

    land(ALASKA).press("Shift+Enter")
    expect(table.button("confirm")).to_be_focused()
    keys.press("Enter")
    land(ALASKA).press("Enter")
    land(ALBERTA).press("Enter")
    table.button("route").press("Enter")
    expect(land(ALBERTA)).to_be_focused()
    land(WEST).press("Enter")
    keys.press("Backspace")
    land(ONTARIO).press("Enter")
    for _ in range(9):
        table.button("keep").press("ArrowRight")
    expect(page.locator(".tk-dock")).to_contain_text("Until I have 10 left")
    keys.press("Control+Enter")
    page.clock.run_for(20_000)
    moves = [move for frame in frames(page)[1:] for move in frame]
    assert {move[0] for move in moves} == {"a", "o"} and moves[-1] == ["a", ALBERTA, ONTARIO, 3]
    assert page.evaluate("room.game.armies[3]") in (10, 11)
    assert "stop" not in table.look()["acts"]


def test_armies_move_in_unasked_with_no_choice_and_on_request_when_it_is_plain(sit):
    page, table = sit({ALASKA: 4}, phase="attack")
    table.move(["b", ALASKA, ALBERTA])
    assert [move[0] for (move,) in frames(page)] == ["b", "o"]

    for asked in (True, False):
        # With Kamchatka Ben's too, Alaska faces no foe once Alberta falls.
        page.evaluate("room.table.destroy()")
        page.evaluate(SIT, [{"phase": "attack"}, {}])
        page.evaluate("room.table.show({game: (room.game = {...room.game, owners: room.game.owners.with(29, 1)})})")
        table.move(["b", ALASKA, ALBERTA])
        if asked:
            assert len(frames(page)) == 1
            table.press("always")
        assert (table.look()["phase"], page.evaluate("room.game.armies[0]")) == ("attack", 1)
    table.press("menu")
    expect(table.button("move-in")).to_be_checked()
    assert page.evaluate("({...localStorage})") == {"tenka.moveIn": "plain"}


def test_two_sets_are_traded_by_one_press(sit):
    page, table = sit(hands=[[], [9, 12, 15, 10, 11, 42], []])
    expect(table.button("trade-all")).to_have_text("Trade 2 sets for +10")
    table.press("trade-all")
    assert page.evaluate("[room.frames.length, room.game.reserve, room.game.hands[1]]") == [1, 14, []]


def test_a_waiting_player_sees_odds_and_plans_armies_that_are_checked_and_never_sent(sit, axe):
    page, table = sit({ALBERTA: 3, GREENLAND: 30, TERRITORY: 1}, toPlay=0, phase="attack")
    status = page.get_by_role("status")
    table.tap(ALBERTA)
    table.tap(TERRITORY)
    expect(status).to_have_text("If Alberta attacks Northwest Territory:")
    expect(page.locator(".tk-odds b")).to_have_text(f"{125 / 216 + 91 / 216 * 15 / 36:.1%}")
    table.press("cancel")
    table.drag(ALASKA, ALBERTA, WEST)
    expect(status).to_have_text("If Alaska attacks these 2 lands:")
    table.press("plan-armies")
    table.tap(TERRITORY)
    table.hold(ALASKA)
    table.press("planned")
    expect(page.locator(".tk-odds")).to_contain_text("17 vs 4")
    assert axe(page) == []

    page.evaluate("for (const move of [['b', 2, 1], ['o', 3], ['e'], ['t']]) room.play(move)")
    expect(page.get_by_text("no longer fit the board")).to_be_visible()
    expect(status).to_have_text("Your turn. Tap one of your lands to place 1 army.")
    table.tap(ALASKA)
    page.clock.run_for(60_000)
    assert frames(page) == []
    table.press("confirm")
    expect(table.button("go")).to_have_text("Attack 2 lands")
    page.clock.run_for(60_000)
    assert frames(page) == [[["p", ALASKA, 4]]]


def test_a_player_sets_the_pace_of_others_moves_in_a_room_and_on_one_device(open_page):
    page = open_page(motion="no-preference")
    page.clock.install()
    page.evaluate("seat(gameAt(), [])")
    table = TablePlayer(page)
    stop_time(page)
    page.evaluate("room.table.show({seats: [{}, {computer: 'classic'}, {}], computerPace: 'fast'})")
    page.evaluate("room.play(); room.play()")
    assert table.moves_shown() == 1
    page.clock.run_for(100)
    assert table.moves_shown() == 2

    page.evaluate("room.table.destroy(); seat(gameAt(), [])")
    table.press("menu")
    table.press("pace-slow")
    expect(table.button("pace-slow")).to_have_attribute("aria-pressed", "true")
    page.evaluate("room.play(); room.play()")
    page.clock.run_for(400)
    assert table.moves_shown() == 1
    page.clock.run_for(200)
    assert table.moves_shown() == 2
    table.press("pace-instant")
    assert page.evaluate("({...localStorage})") == {"tenka.pace": "instant"}
    page.evaluate("for (let n = 0; n < 5; n++) room.play()")
    page.clock.run_for(2000)
    assert table.moves_shown() == 7

    page.evaluate("room.table.destroy(); mount({players: ['Ann', 'Ben', 'Cho'], seed: 2026, computerDelayMs: 60000})")
    page.clock.run_for(5000)
    expect(table.root).to_have_attribute("data-turn", "mine")


def test_a_tap_at_sea_stops_a_route_and_the_first_pause_leaves_time_for_that(sit):
    page, table = sit(phase="attack")
    for land in (ALASKA, ALBERTA, ONTARIO):
        table.tap(land)
    stop_time(page)
    table.press("go")
    page.clock.run_for(1000)
    page.locator(".tk-viewport").dispatch_event("click")
    page.clock.run_for(5000)
    assert frames(page) == [[["b", ALASKA, ALBERTA]]]


def test_a_route_that_is_not_running_ends_when_its_first_battle_turns_out_lost(sit):
    page, table = sit({ALBERTA: 90}, phase="attack")
    for land in (ALASKA, ALBERTA, ONTARIO):
        table.tap(land)
    page.evaluate("""async () => {
      const { playTenka } = await import("/client/rules/play.js");
      room.table.show({ game: (room.game = playTenka(room.game, { kind: "blitz", from: 0, to: 3 })) });
    }""")
    expect(page.get_by_text("Alberta held, so the route ends here.")).to_be_visible()
    expect(table.button("go")).to_have_count(0)
