from playwright.sync_api import expect

from tests.browser.pages.devices import TABLE

CLAIM_ANOTHER_VERSION = """
sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
const parse = JSON.parse;
JSON.parse = (text) => { const read = parse(text); if (read?.turnSeconds) read.version = "newer"; return read; };
"""
HOLD_BACK = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  if (text.includes("%s")) window.sendHeldBack = () => send.call(this, text);
  else send.call(this, text);
};
"""


def test_a_transfer_link_carries_seats_to_another_device_once(site, phone):
    theirs, mine = site.room(**TABLE), site.room(**TABLE)
    games = [{"room": made["room"], "token": made["tokens"][seat]} for made, seat in ((theirs, 0), (mine, 1))]
    link = site.call("POST", "/transfers", body={"games": games})["url"]
    new = phone(link)
    expect(new.page.locator("[data-room]")).to_contain_text(["Your turn", "Ben to play"])
    new.page.locator("[data-room] a").first.tap()
    assert new.address() == (mine["room"], mine["tokens"][1])
    new.page.goto(link)
    new.sees("has been used")
    new.page.goto(site.url)
    new.field("code").fill(link.rpartition("=")[2])
    new.press("enter")
    new.sees("has been used")


def test_an_open_tab_reloads_once_for_a_new_version_but_not_in_mid_turn(site, phone):
    made = site.room()
    ben = phone(site.link(made, 1), before=CLAIM_ANOTHER_VERSION)
    ben.turn_is("mine")
    site.call("PATCH", f"/rooms/{made['room']}", made["hostToken"], {"turnSeconds": 3600})
    ben.sees("time for a turn was changed")
    ben.table.move(["p", 1, 4])
    ben.table.move(["e"])
    assert ben.page.evaluate("sessionStorage.loads") == "1"
    with ben.page.expect_event("load"):
        site.wait_for(made["room"], lambda view: len(view["moves"]) == 2)
        site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 2)
    ben.turn_is("theirs")
    site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 1)
    ben.turn_is("mine")
    assert ben.page.evaluate("sessionStorage.loads") == "2"


def test_a_local_game_is_kept_and_moves_into_a_room(site, phone):
    ann = phone(f"{site.url}/play")
    ann.field("name0").fill("Ann")
    ann.field("kind1").select_option("person")
    for name, refusal in (("A\u200bnn", "Ann is already here"), ("\u3164", "a name that others can see")):
        ann.field("name1").fill(name)
        ann.press("deal")
        ann.sees(refusal)
    ann.field("name1").fill("Ben")
    ann.field("kind2").select_option("")
    ann.is_accessible()
    ann.press("deal")
    ann.table.play_turn(attacks=1)
    played = ann.table.moves_shown()
    ann.page.reload()
    expect(ann.table.root).to_have_attribute("data-moves", str(played))
    ann.table.press("menu")
    ann.table.press("new-game")
    ann.press("deal")
    ann.table.press("keepIt")
    other_tab = ann.context.new_page()
    other_tab.goto(ann.page.url)
    ann.menu("move")
    ann.press("move")
    room, token = ann.address()
    view = site.view(room, token)
    assert (view["you"], len(view["moves"]), view["table"]["players"]) == (0, played, ["Ann", "Ben"])

    expect(other_tab.get_by_text("This game has moved into a room.")).to_be_visible()
    ann.page.go_back()
    ann.sees("This game has moved into a room.")
    ann.turn_is("theirs")
    ann.table.press("offer")
    assert ann.address() == (room, token)


def test_the_address_keeps_a_seats_token_while_only_the_hosts_has_been_answered(site, phone):
    made = site.room(**TABLE)
    ben = phone(f"{site.url}/r/{made['room']}#{made['hostToken']}", before=HOLD_BACK % made["tokens"][1])
    expect(ben.table.root).to_be_visible()
    ben.page.goto(site.url)
    ben.page.goto(site.link(made, 1))
    ben.turn_is("theirs")
    assert ben.address() == (made["room"], made["tokens"][1])
    ben.page.evaluate("sendHeldBack()")
    ben.turn_is("mine")


def test_a_stronger_computer_opens_a_solo_room(site, phone):
    ann = phone(f"{site.url}/play")
    ann.field("kind1").select_option("planner")
    ann.sees("opens in a room of its own")
    ann.press("deal")
    assert [seat["computer"] for seat in site.view(*ann.address())["seats"]] == [None, "planner", "classic"]


def test_the_game_of_the_day_has_the_days_seed(site, phone):
    ann = phone(f"{site.url}/play?daily")
    today = ann.page.evaluate("new Date().toISOString().slice(0, 10).replaceAll('-', '')")
    ann.menu("move")
    ann.field("name").fill("Ann")
    ann.press("move")
    table = site.view(*ann.address())["table"]
    assert (table["seed"], table["players"][0]) == (int(today), "Ann")


def test_in_a_secure_context_the_site_can_be_installed_and_shows_a_push(site, phone):
    ann = phone(site.relay.url, permissions=["notifications"])
    ann.page.evaluate("navigator.serviceWorker.ready")
    tools = ann.context.new_cdp_session(ann.page)
    faults = {fault["errorId"] for fault in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert faults <= {"in-incognito"}

    (worker,) = ann.context.service_workers
    shown = worker.evaluate(
        """() => new Promise((resolve) => {
          const closed = [];
          const shown = (tag) => ({ tag, close: () => closed.push(tag) });
          registration.getNotifications = async () => [shown("K7MQ2XHD"), shown("OTHERONE")];
          registration.showNotification = async (title, options) => resolve({ title, closed, ...options });
          const data = JSON.stringify({ title: "Your turn", body: "Round 3", url: "/r/K7MQ2XHD", tag: "K7MQ2XHD" });
          dispatchEvent(new PushEvent("push", { data }));
        })"""
    )
    assert (shown["title"], shown["body"], shown["data"]) == ("Your turn", "Round 3", {"url": "/r/K7MQ2XHD"})
    assert shown["closed"] == ["K7MQ2XHD"]
