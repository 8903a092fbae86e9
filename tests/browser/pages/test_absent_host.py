"""Tables whose host has gone, requests that get no answer, and the lobby's tools."""

import secrets

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from tenka_server.eventlog.durations import MINUTE
from tests.browser.pages.devices import TABLE, Site
from tests.support.served_relay import ServedRelay


@pytest.fixture
def hurried(tmp_path):
    """A site on which `lose(phone, room)` closes the host's page and lets three minutes pass."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(ServedRelay(data=tmp_path / "data")) as served,
    ):
        site = Site(served, "127.0.0.1")

        def lose(host, room):
            host.page.goto("about:blank")
            site.wait_for(room, lambda view: not {*view["hosts"]} & {*view["present"]})
            portal.call(served.pass_time, 3 * MINUTE)

        site.lose = lose
        yield site


def test_friends_whose_host_has_gone_start_play_on_and_let_the_host_back_in(hurried, phone):
    ann = phone(hurried.url)
    ann.field("name").fill("Ann")
    ann.press("create", "add-computer", "add-computer")
    room, anns_token = ann.address()
    ben, cho = phone(f"{hurried.url}/r/{room}"), phone(f"{hurried.url}/r/{room}")
    ben.join("Ben")
    cho.join("Cho")
    cho.press("another")
    cho.join("Dee")
    hurried.lose(ann, room)

    cho.press("vote-start")
    ben.sees("In favour: Cho and Dee. 1 more needed.")
    ben.is_accessible()
    cho.press("withdraw", "vote-start")
    ben.sees("In favour: Cho and Dee.")
    ben.press("vote-start")
    started = hurried.wait_for(room, lambda view: view["status"] == "playing")
    assert started["chat"][-1]["event"] == "votedStart"
    ben.press("chat")
    ben.sees("the players voted to start")
    ben.close_sheet()
    hurried.pass_turns(room, [None] * 3 + [ben.address()[1], *held_by(cho, hurried, room)], lambda v: v["toPlay"] == 0)
    ben.sees("Ann, the host, is away. Let a computer play for them?")
    chos_page = cho.page.url
    cho.page.goto("about:blank")
    ben.press("agree")
    ben.sees("1 more needed. If nobody can get back in, save the game")
    cho.page.goto(chos_page)
    cho.sees("In favour: Ben. 1 more needed.")
    expect(ben.page.get_by_text("If nobody can get back in")).to_have_count(0)
    cho.press("agree")
    hurried.wait_for(room, lambda view: view["seats"][0].get("standIn") == "away")

    anew = phone(f"{hurried.url}/r/{room}")
    anew.table.press("offer")
    anew.press("claim-3")
    anew.sees("Only the host can allow that")
    anew.press("ask-again", "claim-0")
    anew.sees("If they all agree, you are back in")
    number = anew.page.locator("[data-claim]").inner_text()
    for voter in (ben, cho):
        voter.sees(f"Request {number}: someone says they are Ann")
        voter.press("agree")
    assert hurried.view(*anew.address())["host"]
    assert hurried.view(room, anns_token)["you"] == 0


def held_by(device, site, room):
    """Returns the tokens that a phone keeps, in the order of their seats."""
    kept = device.page.evaluate("JSON.parse(localStorage[Object.keys(localStorage).find(key => / seats$/.test(key))])")
    return sorted((seat["token"] for seat in kept), key=lambda token: site.view(room, token)["you"])


def test_a_latecomer_chooses_a_computer_and_learns_how_each_request_ended(site, phone):
    made = site.room(**{**TABLE, "players": ["Ann", "Ben", {"computer": "classic"}, {"computer": "greedy"}]})
    path = f"/rooms/{made['room']}"
    late = phone(made["url"])
    late.table.press("menu")
    expect(late.button("invite")).to_be_visible()
    expect(late.page.get_by_text("Ask for a seat")).to_have_count(0)
    site.view(made["room"], made["hostToken"])
    late.press("claim")
    late.field("computerSeat").select_option("3")
    late.field("name").fill("Eve")
    late.press("claim-computer")
    number = late.page.locator("[data-claim]").inner_text()
    assert site.view(made["room"], made["hostToken"])["claims"] == [{"id": int(number), "seat": 3, "name": "Eve"}]
    site.call("DELETE", f"{path}/claims/{number}", made["hostToken"])
    late.sees("Your request for a seat was turned down.")

    late.press("claim-computer")
    late.sees("You asked for Kaze's seat.")
    other = site.call("POST", f"{path}/claims", body={"seat": 2, "token": secrets.token_urlsafe(24), "name": "Flo"})
    site.call("POST", f"{path}/claims/{other['claim']}", made["hostToken"])
    late.sees("That seat went to someone else")
    late.sees("Take over from Yama")


def test_a_team_lobbys_host_arranges_removes_locks_lets_someone_back_and_hands_on(site, phone):
    made = site.room(seats=6, rules={"teams": 2})
    ann, ben = phone(f"{made['url']}#{made['hostToken']}"), phone(made["url"])
    ann.join("Ann")
    ben.join("Ben")
    for name in ("Cho", "Dee"):
        site.call("POST", f"/rooms/{made['room']}/seats", body={"name": name})
    rows = ben.page.locator(".tp-team, [data-seat] b")
    expect(rows).to_have_text(["Team A", "Ann", "Cho", "Team B", "Ben", "Dee"])
    ann.page.get_by_label("Move Ben to another team").tap()
    ann.is_accessible()
    ann.page.get_by_label("Swap with Cho").tap()
    expect(rows).to_have_text(["Team A", "Ann", "Ben", "Team B", "Cho", "Dee"])

    anew = phone(made["url"])
    anew.press("claim", "claim-1")
    ann.sees("someone says they are Cho")
    ann.press("approve")
    expect(anew.page.locator("[data-seat]", has_text="Cho")).to_contain_text("You")

    ann.page.get_by_label("Remove Ben").tap()
    ben.sees("You were removed from this lobby")
    expect(ann.button("start")).to_be_disabled()
    ann.field("locked").check()
    ben.page.reload()
    ben.press("accept-removal")
    ben.sees("not open to newcomers")
    expect(ben.page.locator("[data-do=join]")).to_have_count(0)

    ann.press("host", "seat-1", "make-host", "confirm")
    expect(anew.field("locked")).to_be_checked()
    expect(ann.page.locator("[data-do=start]")).to_have_count(0)


def test_a_second_tab_follows_the_first_out_of_a_seat_and_into_another(site, phone):
    made = site.room(seats=4)
    ben = phone(made["url"])
    ben.join("Ben")
    tab = ben.context.new_page()
    tab.goto(made["url"])
    expect(tab.locator("[data-do=leave]")).to_be_visible()
    ben.press("leave")
    expect(tab.locator("[data-do=join]")).to_be_visible()
    expect(tab.get_by_text("You were removed")).to_have_count(0)
    ben.join("Benny")
    expect(tab.locator("[data-seat]", has_text="Benny")).to_contain_text("You")
    expect(tab.get_by_text("no longer holds a seat")).to_have_count(0)
