import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ROOT
from tests.support.table_player import TablePlayer


def test_a_capital_is_picked_and_progress_is_shown(page):
    page.evaluate("mount({seed: 2026, computers: [true, false, true], rules: {goal: 'capitals'}, computerDelayMs: 0})")
    table = TablePlayer(page)
    expect(page.get_by_role("status")).to_contain_text("your capital")
    table.move(["c", 1])
    table.wait_for_turn()
    expect(page.locator(".tk-goal")).to_have_text("Capitals1 of 3 capitals")
    assert "capital" in page.locator('[data-territory="1"]').get_attribute("aria-label")
    table.press("help")
    expect(page.get_by_role("dialog")).to_contain_text("Hold them all to win.")


@pytest.mark.parametrize("size", [(360, 740), (1280, 800)])
def test_the_map_stays_where_it_is_when_a_variants_line_arrives(open_page, size):
    page, before = open_page(size), []
    where = page.locator(".tk-map-box").bounding_box
    page.route("**/table/goal.js", lambda route: before.append(where()) or route.continue_())
    page.evaluate("seat(gameAt(undefined, {rules: {cards: 'fixed'}}), [1])")
    expect(page.locator(".tk-goal")).to_contain_text("Fixed card values")
    assert before == [where()]


def test_a_mission_is_shown_to_its_holder_alone_and_to_all_at_the_end(page):
    page.evaluate("window.rules = {goal: 'missions'}; seat(gameAt(undefined, {rules}), [1, 2])")
    goal = page.locator(".tk-goal")
    expect(goal).to_have_text("Secret missions")
    TablePlayer(page).press("seat")
    expect(goal.locator("b")).to_be_visible()
    mission = goal.locator("span").inner_text()
    assert mission.startswith(("Hold", "Knock out"))
    page.evaluate("room.table.show({game: gameAt(() => false, {rules})})")
    expect(page.locator(".tk-sheet tbody tr", has_text=mission).first).to_be_visible()


def test_teams_win_together_and_a_game_with_no_cards_shows_none(page):
    page.evaluate("window.options = {players: [...'WXYZ'], rules: {teams: 2, cards: 'none'}}")
    page.evaluate("seat(gameAt(undefined, options), [0])")
    expect(page.locator(".tk-team")).to_have_text(["A", "B", "A", "B"])
    expect(page.locator(".tk-goal")).to_contain_text("No cards · Teams of two")
    expect(TablePlayer(page).button("cards")).to_have_count(0)
    page.evaluate("room.table.show({game: window.last = gameAt(() => false, options)})")
    winners = page.evaluate("last.winners.map((seat) => last.players[seat])")
    expect(page.get_by_role("heading", level=3).first).to_have_text(f"{winners[0]} and {winners[1]} win!")


def test_a_pages_own_map_is_played_on(page):
    document = json.loads((ROOT / "tenka_core/maps/world.json").read_text(encoding="utf-8")) | {"key": "mine"}
    document["territories"][1]["name"] = "<b>Up North</b>"
    page.evaluate("(map) => mount({map, seed: 2026, computers: [true, false, true]})", document)
    table = TablePlayer(page)
    table.move(["p", 1, 4])
    table.tap(1)
    expect(page.get_by_role("status")).to_have_text("Tap a neighbour to attack from <b>Up North</b>.")


def test_dice_that_wait_for_the_relay_show_no_faces_and_allow_no_move(page):
    page.evaluate("""() => {
      seat(gameAt((game) => game.phase === "attack"), [1]);
      room.table.set({onMoves: ([move]) => { window.held = move; room.table.show({waiting: true}); }});
    }""")
    table = TablePlayer(page)
    assert table.line_up_attack()
    table.press("dice3")
    expect(page.get_by_role("status")).to_have_text("Waiting for the relay…")
    expect(page.locator(".tk-pending .tk-die-attack")).to_have_count(3)
    expect(page.locator(".tk-pending .tk-die svg").first).to_be_hidden()
    assert table.look()["acts"] == ["cards"]
    page.evaluate("room.table.show({waiting: false}); room.play(held)")
    expect(page.get_by_role("img", name="Attacker's die")).to_have_count(3)


def test_results_show_a_mission_as_it_stood_and_a_sheet_leaves_the_sites_history_alone(page):
    entries = page.evaluate("history.length")
    page.evaluate("""() => {
      const game = gameAt(() => false, {rules: {goal: "missions"}});
      seat({...game, missions: game.missions.map((_, seat) => ({kind: "knockOut", seat, count: 24}))}, [1]);
    }""")
    expect(page.locator(".tk-sheet tbody small", has_text="Hold 24 territories.")).to_have_text(
        ["Hold 24 territories."] * 3
    )
    assert page.evaluate("[history.length, history.state]") == [entries, None]
