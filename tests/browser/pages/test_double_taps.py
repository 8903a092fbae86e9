"""A second tap must not do what the first did not mean."""

import functools
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.pages.devices import TABLE
from tests.browser.pages.walker import Walker

# Once `slow` is set, a control that stops taking taps stays so, whatever the test's own pace.
SLOW_MOTION = """{
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    const held = window.slow && options?.id === "tk-settle";
    return animate.call(this, frames, held ? { ...options, delay: 1e6 } : options);
  };
}"""


def hosted_by_ben(site, **body):
    """A game on Ben's turn, in which he is the host and two people ask for seats. Returns it with Ben's link."""
    made = site.room(**{**TABLE, **body})
    site.call("POST", f"/rooms/{made['room']}/host", made["hostToken"], {"seat": 1})
    for seat in (0, 2):
        site.call("POST", f"/rooms/{made['room']}/claims", body={"seat": seat, "token": secrets.token_urlsafe(24)})
    return made, site.link(made, 1)


def test_no_control_on_any_screen_passes_a_second_tap_to_another(site, phone):
    def lobby():
        made = site.room(seats=5)
        for name in ("Ann", "Ben", "Cho"):
            site.call("POST", f"/rooms/{made['room']}/seats", body={"name": name})
        return f"{made['url']}#{made['hostToken']}"

    def reserved():
        return site.link(site.room(players=["Ann", "Ben"], start="ready"), 0)

    def watched():
        # A spectator is offered a seat only where a person hosts.
        made = site.room()
        site.call("POST", f"/rooms/{made['room']}/host", made["hostToken"], {"seat": 1})
        return made["url"]

    def attacking():
        made = site.room()
        site.call("POST", f"/rooms/{made['room']}/moves", made["tokens"][1], [0, ["p", 1, 4]])
        return site.link(made, 1)

    @functools.cache
    def ended():
        game = {"players": ["Ann", "Ben"], "seed": 2026, "rounds": 10}
        made = site.room(**game)
        site.call("POST", f"/rooms/{made['room']}/seats/0/resign", made["tokens"][0])
        site.pass_turns(made["room"], [None, made["tokens"][1]])
        return site.link(made, 1)

    walker = Walker(phone)
    walker.walk(lambda: site.url, "[data-do=enter]")
    walker.walk(lobby, "[data-do=start]")
    walker.walk(reserved, "[data-do=accept]")
    walker.walk(lambda: hosted_by_ben(site, turnSeconds=86400)[1], "[data-do=approve]")
    # A walk that happens to conquer by a route never comes to these two docks.
    walker.walk(attacking, "[data-act=endAttack]", ["attack mine/hint land", "attack mine/reach land"])
    walker.walk(attacking, "[data-act=endAttack]", ["attack/endAttack"])
    walker.walk(watched, ".tk-dock button")
    walker.walk(ended, "[data-do=rematch]")
    walker.walk(lambda: f"{site.url}/play", "[data-do=deal]")
    assert walker.slips == {}
    names = {key.split("/")[1] for key in walker.tapped}
    assert names >= {"delete", "abandon", "resign", "approve", "remove", "vacation", "dice3", "blitz", "show", "move"}


def test_no_control_of_a_players_page_passes_a_second_tap_to_another(post, phone):
    site, inbox = post

    def player():
        key, made = site.call("POST", "/players", body={"name": "Ann"})["key"], site.room()
        site.call("POST", "/me/games", key, {"room": made["room"], "token": made["tokens"][0]})
        site.call("PUT", "/me/notices/email", key, {"address": f"{key[:16]}@party.test"})
        site.call("POST", "/me/notices/email/confirm", key, {"code": inbox.next_link().partition("=")[2]})
        return key

    def offered():
        return f"{site.url}/me#signin={site.call('POST', '/me/sign-ins', player())['code']}"

    walker = Walker(phone)
    walker.walk(offered, "[data-do=sign-in]")
    assert walker.slips == {}
    names = {key.split("/")[1] for key in walker.tapped}
    assert names >= {"sign-in", "sign-out", "erase", "vacation", "release", "erase-address", "save-schedule"}


def test_no_control_of_a_clubs_page_passes_a_second_tap_to_another(site, phone):
    def club():
        key, other = (site.call("POST", "/players", body={"name": name})["key"] for name in ("Ann", "Ben"))
        made = site.call("POST", "/clubs", key, {"name": "Harbour"})
        site.call("POST", f"/clubs/{made['club']}/members", other, {"invite": made["invite"]})
        site.call("POST", f"/clubs/{made['club']}/tables", other, {"seats": 3})
        return f"{made['url']}?as={key}"

    walker = Walker(phone)
    # The walker empties the storage for each scene, so the scene's address brings the player's key.
    walker.page.context.add_init_script(
        f"""{{ const key = new URLSearchParams(location.search).get("as");
        if (key) localStorage["tenka {site.url}/ player"] = JSON.stringify({{ key, id: key }}); }}"""
    )
    walker.walk(club, "[data-do=club-settings]")
    assert walker.slips == {}
    assert {key.split("/")[1] for key in walker.tapped} >= {"sit-down", "seat-all", "start", "do-rule", "delete"}


@pytest.mark.parametrize("page", ["r", "embed"], ids=["page", "tag"])
def test_a_double_tap_stops_at_the_confirmation(site, phone, page):
    made = site.room()
    ann = phone(f"{site.url}/{page}/{made['room']}#{made['hostToken']}", before=SLOW_MOTION, tap_guard=True)
    ann.menu("host")
    ann.button("delete").tap(trial=True)
    box = ann.button("delete").bounding_box()
    ann.page.evaluate("window.slow = true")
    for _ in range(2):
        ann.page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.9)
        expect(ann.button("confirm")).to_have_css("pointer-events", "none")
    assert site.view(made["room"])["status"] == "playing"
    ann.button("confirm").press("Enter")
    ann.sees("There is no such room")


def test_a_control_that_comes_by_itself_ignores_a_tap_but_not_a_key(site, phone):
    made, link = hosted_by_ben(site)
    ben = phone(link, before=f"window.slow = true; {SLOW_MOTION}", tap_guard=True)
    expect(ben.button("refuse")).to_have_css("pointer-events", "none")
    box = ben.button("approve").bounding_box()
    ben.page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    ben.button("refuse").press("Enter")
    expect(ben.page.locator("[data-do=refuse]")).to_have_count(1)
    assert site.view(made["room"], made["tokens"][0])["you"] == 0


@pytest.mark.parametrize("sealed", [False, True], ids=["open dice", "the relay's dice"])
def test_dice_are_thrown_as_fast_as_they_are_tapped(site, phone, sealed):
    made = site.room(players=["Ann", "Ben", "Cho"], sealed=sealed, **({} if sealed else {"seed": 2026}))
    view = site.view(made["room"])
    token = made["tokens"][view["toPlay"]]
    reserve, owners = view["position"]["reserve"], view["position"]["owners"]
    site.call("POST", f"/rooms/{made['room']}/moves", token, [0, ["p", owners.index(view["toPlay"]), reserve]])
    view = site.view(made["room"], token)
    armies = view["position"]["armies"]
    attacks = [move[1:] for move in view["legal"] if move[0] == "b"]
    source, target = max(attacks, key=lambda pair: min(armies[pair[0]] - 1, armies[pair[1]]))
    player = phone(site.link(made, view["toPlay"]), tap_guard=True)
    player.turn_is("mine")
    player.table.tap(source)
    player.table.tap(target)
    die = player.table.button("dice1")
    die.tap(trial=True)
    box = die.bounding_box()
    # A throw of one die costs one army, and these leave the battle undecided.
    throws = min(armies[source] - 1, armies[target]) - 1
    assert throws
    for moves in range(2, 2 + throws):
        player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(player.table.root).to_have_attribute("data-moves", str(moves))
        die.wait_for()
        assert die.evaluate("(die) => new Promise(requestAnimationFrame).then(() => die.getAnimations().length)") == 0


def test_a_form_is_sent_once_while_the_next_page_is_on_its_way(site, phone):
    ann = phone(site.url, before="performance.now = () => 0")
    made = []
    ann.page.on("request", lambda request: request.url.endswith("/api/rooms") and made.append(request))
    # With this answer the browser stays where it is, as it does until a slow page comes.
    ann.page.route("**/r/*", lambda route: route.fulfill(status=204))
    with ann.page.expect_request("**/r/*"):
        ann.press("create")
    ann.press("create")
    expect(ann.page.locator("[aria-busy]")).to_have_count(0)
    assert len(made) == 1
