"""My games on a device with no player: what it lists, the next game, and the installed app's badge."""

import json
import re
from pathlib import Path
from string import Template

from playwright.sync_api import expect

from tests.browser.pages.devices import TABLE

FORMATS = Path(__file__).parents[2] / "data/browser-storage"
RECORD_BADGE = "navigator.setAppBadge = async (count) => { globalThis.badge = count }"
COUNT_AT_A_PUSH = """() => new Promise((resolve) => {
  navigator.setAppBadge = resolve;
  registration.showNotification = async () => {};
  dispatchEvent(new PushEvent("push", { data: JSON.stringify({ title: "Your turn" }) }));
})"""


def rows(device):
    return device.page.locator("[data-room]")


def hold(device, url, *seats):
    """Gives a device these (room, seat) pairs, as if it had opened each, and shows its home page."""
    kept = [{"room": made["room"], "token": made["tokens"][seat]} for made, seat in seats]
    store(device, url, {"seats": kept})


def store(device, url, values):
    device.page.evaluate(
        """([url, values]) => {
          localStorage.clear();
          for (const key in values) localStorage[`tenka ${url}/ ${key}`] = JSON.stringify(values[key]);
        }""",
        [url, values],
    )
    device.page.goto(url)


def test_the_list_follows_a_rematch_even_from_a_removed_game_and_leads_from_one_turn_to_the_next(site, phone):
    url = site.relay.url  # Loopback is a secure context, so there is a service worker.
    theirs, mine, urgent, resigned, gone = (site.room(**TABLE, turnSeconds=h * 3600) for h in (1, 72, 2, 1, 1))
    site.call("POST", f"/rooms/{resigned['room']}/seats/0/resign", resigned["tokens"][0])
    site.call("DELETE", f"/rooms/{gone['room']}", gone["hostToken"])
    for to in (None, [1], [0]):
        site.call("POST", f"/rooms/{mine['room']}/chat", mine["tokens"][2], {"text": "Truce?", "to": to})
    ben = phone(url, before=RECORD_BADGE, permissions=["notifications"])
    hold(ben, url, (gone, 1), (resigned, 0), (theirs, 0), (mine, 1), (urgent, 1))
    listed = ["Your turn · 2 hours left · Round 1 of 10 · Place", "2 unread", "Ben to play", "You resigned", "is gone"]
    expect(rows(ben)).to_contain_text(listed)
    expect(ben.page).to_have_title("(2) Tenka")
    ben.is_accessible()
    for left in (4, 3):
        ben.press("forget")
        expect(rows(ben)).to_have_count(left)

    rows(ben).first.get_by_role("link").tap()
    ben.table.move(["p", 1, 4])
    ben.table.move(["e"])
    expect(ben.button("next-game")).to_have_count(0)
    site.wait_for(urgent["room"], lambda view: len(view["moves"]) == 2)
    site.pass_turns(urgent["room"], urgent["tokens"], until=lambda view: view["toPlay"] != 1)
    ben.sees("Another game needs you")
    ben.until("globalThis.badge === 1")
    ben.press("next-game")
    expect(ben.page).to_have_url(re.compile(mine["room"]))
    ben.press("chat")
    ben.sees("Truce?")

    # With no page open, a push makes the worker count again, and it finds the rematch of the game that was removed.
    ben.page.goto("about:blank")
    site.call("POST", f"/rooms/{resigned['room']}/close", resigned["hostToken"])
    rematch = site.call("POST", f"/rooms/{resigned['room']}/rematch", resigned["hostToken"])["room"]
    site.call("DELETE", f"/rooms/{rematch}/seats/0/stand-in", resigned["tokens"][0])
    site.pass_turns(rematch, resigned["tokens"], until=lambda view: view["toPlay"] == 0)
    worker = ben.context.service_workers[0]
    assert worker.evaluate(COUNT_AT_A_PUSH) == 2
    stored = Template((FORMATS / "badge-1.json").read_text("utf-8"))
    worker.evaluate(
        "async ([relay, text]) => (await caches.open(`tenka-badge ${relay}`)).put(`${relay}badge`, new Response(text))",
        [f"{url}/", stored.substitute(ROOM=mine["room"], TOKEN=mine["tokens"][1])],
    )
    assert worker.evaluate(COUNT_AT_A_PUSH) == 1
    ben.page.goto(url)
    expect(rows(ben)).to_have_count(4)
    expect(rows(ben).first).to_have_attribute("data-room", rematch)
    expect(ben.page.get_by_text("unread")).to_have_count(0)


def test_what_a_device_stored_still_opens(site, phone):
    made, ended = site.room(), site.room()
    site.call("POST", f"/rooms/{ended['room']}/close", ended["hostToken"])
    player = site.call("POST", "/players", body={"name": "Ben"})
    blanks = {
        "ROOM": made["room"],
        "TOKEN": made["tokens"][1],
        "HOST_TOKEN": made["hostToken"],
        "ENDED_ROOM": ended["room"],
        "ENDED_TOKEN": ended["tokens"][1],
        "KEY": player["key"],
        "PLAYER": player["id"],
    }
    ben = phone(site.url)
    for name, said, listed in (
        ("device-1", "Your seats live in this browser", ["Your turn"]),
        ("device-2-player", "Signed in as", ["Your turn"]),
        ("device-2-notices", "Signed in as", ["Your turn"]),
        ("device-2-brought", "Signed in as", ["Your turn"]),
        ("device-2-signed-out", "no longer signed in", []),
    ):
        if name == "device-2-notices":
            site.call("POST", "/me/games", player["key"], {"room": made["room"], "token": made["tokens"][1]})
        store(ben, site.url, json.loads(Template((FORMATS / f"{name}.json").read_text("utf-8")).substitute(blanks)))
        ben.sees(said)
        expect(rows(ben)).to_have_count(len(listed))
        expect(rows(ben)).to_contain_text(listed)
        expect(ben.button("bring-in")).to_have_count(0)
