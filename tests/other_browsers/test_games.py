import functools

import pytest

from tests.browser.pages.devices import TABLE, Site
from tests.other_browsers.engines import until
from tests.support.relay_process import RelayProcess

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def site(engine, tmp_path):
    with RelayProcess(tmp_path, host=engine.host) as relay:
        yield Site(relay, engine.host)


def test_a_sealed_game_is_played_from_the_home_page_to_its_proof_through_a_killed_relay(site, ann):
    ann.engine.go(site.url)
    assert ann.engine.run("isSecureContext") is False
    ann.write("name", "Ann")
    ann.choose("rounds", 10)
    ann.press("more")
    ann.stroke(ann.find("[name=sealed]"))
    ann.photograph("home")
    ann.press("create")
    ann.sees("Invite")
    room = ann.engine.run("location.pathname").removeprefix("/r/")
    tokens = [None, site.call("POST", f"/rooms/{room}/seats", body={"name": "Ben"})["token"]]
    ann.sees("Ben")
    ann.photograph("lobby")
    ann.press("start", "chat")
    ann.write("text", "Good luck")
    ann.press("send")
    site.wait_for(room, lambda view: [line for line in view["chat"] if line["text"] == "Good luck"])
    ann.photograph("chat")
    ann.press("close")

    for turn in range(10):
        site.pass_turns(room, tokens, until=lambda view: view["toPlay"] == 0)
        if turn == 2:
            site.relay.kill()
            ann.sees("No connection")
            site.relay.start()
            site.wait_for(room, lambda view: 0 in view["present"])
        ann.play_turn(functools.partial(ann.photograph, "attack") if not turn else lambda: None)
        site.wait_for(room, lambda view: view["toPlay"] != 0)
    site.pass_turns(room, tokens)

    ann.sees("Verified")
    ann.photograph("results")
    view, seen = site.view(room), ann.look()
    assert (view["status"], int(seen["moves"])) == ("over", len(view["moves"]))
    assert [land["armies"] for land in seen["lands"]] == view["position"]["armies"]
    ann.press("close", "replay")
    ann.find(".tk-root[data-turn=replay] [data-act=play]")
    ann.press("play")
    while not ann.engine.run("document.querySelector('.tk-tray .tk-die') !== null"):
        ann.step("on")
    until(lambda: ann.engine.run("document.getAnimations().every(({playState}) => playState === 'paused')"))
    ann.photograph("replay")


def test_the_map_is_dragged_and_zoomed_and_a_reload_keeps_the_seat(site, ann):
    made = site.room()
    ann.engine.go(site.link(made, 1))
    ann.when(lambda seen: seen["turn"] == "mine")
    ann.stroke(ann.find("[data-region=europe]"))
    land = site.view(made["room"])["position"]["owners"].index(1)
    x, y = ann.place_of(land)
    ann.stroke((x, y), (x - 20, y), (x - 40, y))
    # A quick drag is a flick, which may carry the land out of view.
    box = f"document.querySelector('[data-territory=\"{land}\"]').getBoundingClientRect()"
    until(lambda: ann.engine.run(f"{box}.x + {box}.width / 2") < x - 10)
    assert "undo" not in ann.look()["acts"]
    ann.photograph("map")

    ann.engine.go("about:blank")
    ann.engine.go(made["url"])
    ann.play_turn()
    site.wait_for(made["room"], lambda view: view["toPlay"] == 2)
    ann.press("cards")
    ann.photograph("cards")


def test_japan_is_played_in_japanese_and_a_local_game_is_kept(site, ann):
    made = site.room(**TABLE, map="japan")
    first = site.view(made["room"])["toPlay"]
    ann.engine.go(f"{made['url']}?lang=ja#{made['tokens'][first]}")
    ann.sees("あなたの番")
    ann.play_turn(functools.partial(ann.photograph, "japan"))

    ann.engine.go(f"{site.url}/play?lang=en")
    ann.press("deal")
    ann.play_turn()
    moves = ann.when(lambda seen: seen["turn"] == "mine")["moves"]
    ann.engine.go(f"{site.url}/play")
    assert ann.when(lambda seen: seen["turn"] == "mine")["moves"] == moves
    ann.press("menu")
    ann.sees("How to play")
    ann.photograph("local")
