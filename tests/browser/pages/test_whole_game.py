import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.pages.devices import HOST, Site
from tests.support.redis_servers import RedisServer
from tests.support.relay_process import RelayProcess


@pytest.fixture(params=["sqlite", "redis"])
def own_site(request, tmp_path):
    with contextlib.ExitStack() as running:
        redis = running.enter_context(RedisServer(tmp_path / "redis")).url if request.param == "redis" else None
        yield Site(running.enter_context(RelayProcess(tmp_path, redis=redis, host=HOST)))


def test_three_phones_and_a_computer_play_to_the_end_through_a_dead_link_and_a_killed_relay(own_site, phone):
    ann = phone(own_site.url)
    assert ann.page.evaluate("isSecureContext") is False
    ann.field("name").fill("Ann")
    ann.press("more")
    ann.field("otherRounds").fill("5")
    ann.press("create")
    room, _ = ann.address()
    invitation = ann.field("link").input_value()
    phones = [ann, phone(invitation), phone(invitation)]
    phones[1].join("Ben")
    phones[2].join("Cho")
    ann.field("level").select_option("classic")
    ann.press("add-computer")
    ann.sees("Computer · Easy")
    ann.press("start")
    for player in phones:
        expect(player.table.root).to_be_visible()
        player.page.evaluate("window.neverReloaded = true")

    def next_player():
        return own_site.wait_for(room, lambda view: view["toPlay"] != 3)

    def all_stored(player):
        """Waits until the relay has every move that this phone shows."""
        shown = player.table.moves_shown()
        own_site.wait_for(room, lambda view: len(view["moves"]) >= shown)

    def play_with_the_relay_dead(player):
        table = player.table
        table.wait_for_turn()
        land = next(land["t"] for land in table.look()["lands"] if land["light"] == "hint")
        table.move(["p", land, own_site.view(room)["position"]["reserve"]])
        own_site.relay.kill()
        for other in phones:
            other.sees("No connection")
        table.move(["e"])
        own_site.relay.start()
        table.move(["t"])

    def play_while_another_is_offline(player, other):
        other.context.set_offline(True)
        other.sees("No connection")
        player.table.play_turn(attacks=1)
        all_stored(player)
        assert other.table.moves_shown() < player.table.moves_shown()
        other.context.set_offline(False)

    turns = 0
    while (view := next_player())["status"] == "playing":
        player = phones[view["toPlay"]]
        if turns == 1:
            play_with_the_relay_dead(player)
        elif turns == 4:
            play_while_another_is_offline(player, phones[view["toPlay"] - 1 if view["toPlay"] else 2])
        else:
            player.table.play_turn(attacks=int(turns < 9))
        all_stored(player)
        turns += 1

    assert view["status"] == "over" and turns > 4
    for player in phones:
        expect(player.table.root).to_have_attribute("data-moves", str(len(view["moves"])))
        player.turn_is("over")
        assert [land["armies"] for land in player.table.look()["lands"]] == view["position"]["armies"]
        assert player.page.evaluate("window.neverReloaded")
