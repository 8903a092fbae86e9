"""Games that end before the board says so, and the time bank."""

import json
from random import Random

from playwright.sync_api import expect

from tenka_core import Map, Rules, deal
from tenka_core.computers import classic
from tests.browser.pages.devices import TABLE
from tests.support.games import ring_map


def test_a_host_rules_for_a_team_and_everyone_is_shown_who_did(site, phone):
    made = site.room(players=["Ann", "Ben", "Cho", "Dee"], rules={"teams": 2}, sealed=True)
    site.call("POST", f"/rooms/{made['room']}/host", made["hostToken"], {"seat": 1})
    ben, television = phone(site.link(made, 1)), phone(f"{made['url']}?tv")
    ben.menu("host")
    ben.press("ruling")
    ben.field("winner-0").check()
    ben.press("rule")
    ben.sees("The game ends now, won by Ann and Cho.")
    ben.is_accessible()
    assert site.view(made["room"])["status"] == "playing"
    ben.press("confirm")
    for screen in (ben, television):
        expect(screen.page.locator(".tk-verdict")).to_contain_text("Ann and Cho win!By a ruling of the host, Ben.")
        expect(screen.page.locator(".tk-placed > b:first-child")).to_have_text(["1", "1", "3", "3"])
        expect(screen.page.locator(".tk-panel > :last-child > [data-proof=verified]")).to_be_visible()
    ben.is_accessible()


def test_whoever_resigns_has_their_place_and_the_last_left_is_told_and_can_end_the_game(site, phone):
    made = site.room(**TABLE, turnSeconds=3600, bankSeconds=7200)
    room, tokens = made["room"], made["tokens"]
    site.call("POST", f"/rooms/{room}/host", made["hostToken"], {"seat": 2})
    cho = phone(site.link(made, 2))
    expect(cho.page.locator(".tk-clock")).to_contain_text("bank 2h 0m")
    site.call("PUT", f"/rooms/{room}/seats/2/stand-in", tokens[2])
    site.call("POST", f"/rooms/{room}/seats/1/resign", tokens[1])
    site.wait_for(room, lambda view: view["toPlay"] == 0)
    site.call("DELETE", f"/rooms/{room}/seats/2/stand-in", tokens[2])
    site.call("POST", f"/rooms/{room}/seats/0/resign", tokens[0])
    phone(site.link(made, 1)).sees("Ben has resigned. That is place 3 of 3")
    cho.sees("Ann and Ben gave up, so only you can win now.")
    cho.press("end", "confirm-end")
    expect(cho.page.locator(".tk-verdict")).to_contain_text("You win!")
    cho.close_sheet()
    expect(cho.page.locator(".tk-dock")).to_contain_text("A computer played 1 turn for Cho.")


def test_someone_who_is_out_before_their_team_may_leave_and_wins_with_it(site, phone):
    random = Random(1).random
    game = deal(["Ann", "Ben", "Cho", "Dee"], seed=1, map=Map.from_data(ring_map()), rules=Rules(teams=2))
    while not any(game.out):
        game = game.play(classic(game.view(game.to_play), random))
    made, out = site.room(game=json.loads(game.to_json()), walkover=True), game.out.index(True)
    # The results close the offer to catch up, and a tap that was meant for the offer would close them.
    player = phone(site.link(made, out), catches_up=True)
    player.sees("is out, and will share the team's place. You needn't stay.")
    for rival in {0, 1, 2, 3} - set(game.table.friends[out]):
        site.call("POST", f"/rooms/{made['room']}/seats/{rival}/resign", made["tokens"][rival])
    expect(player.page.locator(".tk-placed > b:first-child")).to_have_text(["1", "1", "3", "4"])
    assert out in site.view(made["room"])["winners"]
