"""One person on several devices."""

import json
import re

from playwright.sync_api import expect

from tests.browser.pages.devices import TABLE
from tests.browser.pages.test_my_games import hold, rows


def rooms_of(site, key):
    return {game["room"] for game in site.call("GET", "/me", key)["games"]}


def key_of(device):
    return device.page.evaluate("JSON.parse(localStorage[`tenka ${location.origin}/ player`]).key")


def until_owned(device, token):
    device.until(f"localStorage[`tenka ${{location.origin}}/ player`].includes('{token}')")


def test_a_player_brings_their_seats_to_a_second_device_and_signs_the_first_out(site, phone):
    own, shared, ended = (site.room(**TABLE, turnSeconds=86400) for _ in range(3))
    site.call("POST", f"/rooms/{ended['room']}/ruling", ended["hostToken"], {"winners": [1]})
    site.call("POST", f"/rooms/{own['room']}/chat", own["tokens"][0], {"text": "Truce?"})
    old = phone(site.url)
    requested = []
    old.context.on("request", lambda request: requested.append(request.url))
    hold(old, site.url, (own, 1), (shared, 1), (shared, 2), (ended, 1))
    old.press("me")
    old.field("name").fill("Ben")
    old.is_accessible()
    old.press("make-player")
    old.sees("4 seats are on this device only")
    key = key_of(old)
    assert rooms_of(site, key) == set()
    old.press("bring-in")
    expect(old.button("bring-in")).to_have_count(0)
    assert [game["you"] for game in site.call("GET", "/me", key)["games"]] == [1, 1, 1]
    old.sees("1 game finished, 1 won")
    old.press("add-device")
    code = old.page.locator("[data-sign-in]").inner_text()
    old.is_accessible()

    new = phone(site.url)
    new.context.on("request", lambda request: requested.append(request.url))
    new.field("code").fill(code.lower())
    new.press("enter")
    expect(new.page.get_by_role("heading", name="Sign in as")).to_contain_text("Ben")
    assert (new.page.url, len(site.call("GET", "/me/devices", key)["devices"])) == (f"{site.url}/me", 1)
    new.press("sign-in")
    expect(rows(new)).to_have_count(3)
    new.sees("1 unread")
    new.field("days").select_option("3")
    new.press("vacation")
    expect(rows(new).filter(has_text="on vacation until")).to_have_count(2)
    new.press("end-vacation")
    expect(new.page).to_have_title("(2) Tenka")

    # A seat that is taken on one device opens on the other by the room's plain address.
    lobby = site.room(seats=3)
    old.page.goto(lobby["url"])
    old.join("Benny")
    until_owned(old, old.address()[1])
    new.page.goto(lobby["url"])
    expect(new.page.locator("[data-seat]", has_text="Benny")).to_contain_text("You")
    old.page.goto(own["url"])
    with old.page.expect_response(re.compile("/read$")):
        old.press("chat")

    # A link to a seat of another name is asked about.
    other = site.room()
    old.page.goto(site.link(other, 2))
    old.press("not-mine")
    assert other["room"] not in rooms_of(site, key)

    new.page.goto(f"{site.url}/me")
    expect(rows(new)).to_have_count(4)
    expect(new.page.get_by_text("unread")).to_have_count(0)
    new.press("sign-out", "confirm")
    expect(new.page.locator("[data-device]")).to_have_count(1)
    old.page.goto(site.url)
    old.sees("no longer signed in")
    assert {row.get_attribute("data-room") for row in rows(old).all()} == {shared["room"], other["room"]}
    assert not any(secret in url for url in requested for secret in (key, code.replace(" ", "")))

    with new.page.expect_download() as download:
        new.press("download")
    assert own["room"] in json.dumps(json.loads(download.value.path().read_text("utf-8")))
    new.press("erase", "confirm")
    new.sees("Your player is erased")
    new.page.goto(own["url"])
    new.turn_is("mine")


def test_a_seats_link_ends_with_any_device_that_has_it_and_outlives_being_taken_out(site, phone):
    own, childs = site.room(), site.room()
    key = site.call("POST", "/players", body={"name": "Ann"})["key"]
    tablet = phone(site.url)

    def sign_in():
        tablet.page.goto(site.call("POST", "/me/sign-ins", key)["url"])
        tablet.press("sign-in")

    # The tablet has a link to a seat that another device brought in, and never opens it.
    site.call("POST", "/me/games", key, {"room": own["room"], "token": own["tokens"][0], "thisDevice": True})
    hold(tablet, site.url, (own, 0), (childs, 2))
    sign_in()
    tablet.press("bring-in")
    until_owned(tablet, childs["tokens"][2])

    site.call("DELETE", f"/me/games/{childs['room']}?release=true", key)
    tablet.page.goto(site.url)
    tablet.sees("One seat is on this device only")
    expect(rows(tablet)).to_have_count(2)

    site.call("DELETE", "/me/devices/2", key)
    tablet.page.reload()
    tablet.sees("no longer signed in")
    assert [row.get_attribute("data-room") for row in rows(tablet).all()] == [childs["room"]]

    # The link has ended, which is no news on a device that has the seat through its player.
    sign_in()
    expect(rows(tablet)).to_have_count(2)
    tablet.page.goto(site.link(own, 0))
    tablet.until(f"location.hash.length > 1 && location.hash !== '#{own['tokens'][0]}'")
    tablet.turn_is("theirs")
    expect(tablet.page.get_by_text("no longer holds a seat")).to_have_count(0)


def test_a_key_in_a_link_replaces_no_other_unasked_and_a_frame_never_uses_it(site, phone):
    made, linked = site.room(), site.room()
    ann, ben = (
        site.call("POST", "/players", body=body)["key"] for body in ({"name": "Ann"}, {"name": "Ben", "lang": "ja"})
    )
    site.call("POST", "/me/games", ann, {"room": made["room"], "token": made["tokens"][0]})
    device = phone(f"{site.url}/me#{ann}.")
    expect(device.page.get_by_role("heading", level=1)).to_have_text("Ann")
    assert device.page.url == f"{site.url}/me"

    # Nobody was asked about that sign-in, so even a seat of the player's name is asked about.
    device.page.goto(site.link(linked, 0))
    expect(device.button("add-seat")).to_be_visible()
    assert rooms_of(site, ann) == {made["room"]}

    bearers = []
    device.page.goto(f"{site.url}/play")
    device.page.on("request", lambda request: bearers.append(request.headers.get("authorization")))
    for page in ("r", "embed"):
        device.page.evaluate(
            "(src) => document.body.replaceChildren(Object.assign(document.createElement('iframe'), { src }))",
            f"/{page}/{linked['room']}",
        )
        expect(device.page.frame_locator("iframe").locator(".tk-root")).to_have_attribute("data-turn", "theirs")
    assert f"Bearer {ann}" not in bearers

    for answer, name in (("cancel", "Ann"), ("sign-in", "Ben")):
        device.page.goto(f"{site.url}/me#{ben}")
        device.sees("who will be signed out")
        device.field("move-games").check()
        device.press(answer)
        expect(device.button("add-device")).to_be_visible()
        expect(device.page.get_by_role("heading", level=1)).to_have_text(name)
    device.sees("自分の端末")
    device.is_accessible()
    assert rooms_of(site, ben) == {made["room"]}
    device.page.goto(f"{site.url}/me#{ann}")
    expect(device.page.get_by_role("alert").first).not_to_be_empty()
    assert key_of(device) == ben
