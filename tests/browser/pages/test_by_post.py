"""Playing by post as a player: one address for all games, and invitations. The relay's clock is the test's."""

import re

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tests.browser.pages.test_my_games import hold, rows
from tests.browser.pages.test_notices import push_service  # noqa: F401
from tests.browser.pages.test_player import key_of, until_owned
from tests.support.people import Person
from tests.support.players import Table, until
from tests.support.tour import relay_with_every_channel

ANN = 0


class Post:
    """A relay and its mail server, in a thread of their own. `run` calls a coroutine function there."""

    def __init__(self, portal, served):
        self.run, self.served, self.url, self.client = portal.call, served, served.url, served.client

    def make(self, **body):
        return self.run(lambda: self.client.make(**body))

    def wait(self, *periods):
        for period in periods:
            self.run(self.served.pass_time, period)

    def next_mail(self):
        (mail,) = self.run(until, self.served.mail.take)
        return mail


@pytest.fixture
def post(tmp_path, no_tracebacks):
    relay = relay_with_every_channel(data=tmp_path)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(relay) as served:
        yield Post(portal, served)


async def others_move(tables):
    for table in tables:
        while (await table.view(table.host))["toPlay"] not in (ANN, None):
            await table.turn()


def play_on(device, link, view):
    device.page.goto(link)
    device.page.locator("[data-panel=missed]").wait_for()
    device.table.press("close")
    for move in (view["legal"][-1], ["e"], ["t"]):
        device.table.move(move)
    device.turn_is("theirs")


def test_a_month_by_post(post, phone):
    """Ann never looks for a turn. She plays only the ones that a mail has told her of, by that mail's links."""
    game = {"players": ["Ann", "Ben"], "turnSeconds": 2 * 86_400}
    tables = [post.make(**game, title=f"Game {n}", seed=n, rounds=40 if n else 5) for n in range(5)]
    mobile = phone(post.url, catches_up=True)
    hold(mobile, post.url, *((table.made, ANN) for table in tables))
    rows(mobile).filter(has_text="Ben to play").first.get_by_role("link").tap()
    mobile.table.press("offer")
    mobile.field("player-address").fill(" Ann@Mail.test ")
    mobile.press("give-address")
    mobile.field("mailed-code").fill(re.search(r"^\w{4} \w{4}", post.next_mail().text.split("\n", 1)[1], re.M)[0])
    mobile.is_accessible()
    mobile.press("confirm-address")
    mobile.sees("Mail about all your games goes to Ann@mail.test")
    mobile.press("me", "bring-in")
    expect(mobile.button("bring-in")).to_have_count(0)
    mobile.press("add-device")
    laptop = phone(
        f"{post.url}/me#signin={mobile.page.locator('[data-sign-in]').get_attribute('data-sign-in')}", catches_up=True
    )
    laptop.press("sign-in")
    expect(rows(laptop)).to_have_count(5)
    devices, lost_keys, turns = [mobile, laptop], [key_of(mobile), key_of(laptop)], 0
    for device in devices:
        device.page.goto("about:blank")

    for day in range(1, 31):
        if day == 8:
            again = post.run(tables[0].ok, "POST", "/rematch", None, tables[0].tokens[1])
            tables.append(Table(post.client, {**tables[0].made, **again}))
        if day == 11:
            laptop.page.goto(f"{post.url}/me")
            laptop.field("days").select_option("7")
            laptop.press("vacation")
            expect(laptop.button("end-vacation")).to_be_visible()
            laptop.page.goto("about:blank")
        if day == 25:
            devices = [recover(post, phone, tables)]
            assert [post.run(post.client.call, "GET", "/api/me", None, key).status_code for key in lost_keys] == [
                401
            ] * 2
        post.run(others_move, tables)
        post.wait(6 * MINUTE, HOUR)
        inbox = post.served.mail.take()
        assert sum("your turn" in mail.text for mail in inbox) == (0 if 11 <= day < 18 else 1), day
        for number, link in enumerate(link for mail in inbox for link in mail.links if "#" in link):
            address, token = link.split("#")
            (table,) = (table for table in tables if address.endswith(table.code))
            view = post.run(table.view, token)
            if view["toPlay"] == ANN:
                turns += 1
                if number == 0 and day in (2, 9, 26):
                    play_on(devices[day % len(devices)], link, view)
                    post.run(table.view_when, lambda view: view["toPlay"] != ANN)
                    devices[day % len(devices)].page.goto("about:blank")
                else:
                    post.run(Table(post.client, {**table.made, "tokens": [token]}).turn)
        post.wait(0, DAY - HOUR - 6 * MINUTE)

    views = [post.run(table.view, table.host) for table in tables]
    assert [view["standInMoves"] for view in views] == [[]] * 6
    assert [view["status"] for view in views] == ["over", *["playing"] * 4, "over"]
    assert turns == 4 * 23 + 2 * 5


def recover(post, phone, tables):
    """Returns a new phone, which has all of Ann's games from one mail and has signed her lost devices out."""
    new = phone(f"{post.url}/me", catches_up=True)
    new.field("address").fill("ann@mail.test")
    new.press("mail")
    link = post.next_mail().links[0]
    scanner = phone(link)
    scanner.sees("Sign in as")
    scanner.page.goto("about:blank")
    new.page.goto(link)
    new.press("sign-in")
    expect(rows(new)).to_have_count(len(tables))
    assert {row.get_attribute("data-room") for row in rows(new).all()} == {table.code for table in tables}
    new.sees("2 games finished")
    new.sees("Mail about all your games goes to")
    for left in (2, 1):
        new.press("sign-out", "confirm")
        expect(new.page.locator("[data-device]")).to_have_count(left)
    new.page.goto("about:blank")
    return new


def test_a_host_invites_a_contact_and_an_address_and_chooses_how_to_be_told(post, phone, push_service):  # noqa: F811
    ann, ben = (post.run(Person.make, post.client, name) for name in ("Ann", "Ben"))
    played, table = post.make(players=["Ann", "Ben"]), post.make(seats=3, title="Friday")
    for seat, person in enumerate((ann, ben)):
        post.run(person.bring, played, seat)
    host = phone(f"{post.url}/me#{ann.key}", before=push_service[1], timezone_id="Asia/Tokyo")
    host.field("player-address").fill("ann@mail.test")
    host.press("give-address")
    link = post.next_mail().links[0]
    # Not even a browser that a link has signed in as this player confirms an address that was typed elsewhere.
    guest = phone(f"{post.url}/me#{ann.key}")
    expect(guest.field("mailed-code")).to_be_visible()
    guest.page.goto(link)
    guest.sees("was not given in this browser")
    guest.page.evaluate("localStorage.clear()")
    assert post.run(ann.ok, "GET", "/notices")["email"] is None
    host.page.goto(link)
    expect(host.page.locator("[data-address=confirmed]")).to_be_visible()
    host.press("player-push-on")
    host.sees("On for this device")
    host.field("mail").select_option("daily")
    host.field("quiet").check()
    host.press("save-schedule")
    host.sees("Saved")
    host.is_accessible()
    chosen = post.run(ann.ok, "GET", "/notices")
    assert (chosen["mail"], chosen["quiet"]["end"], chosen["timeZone"]) == ("daily", "07:00", "Asia/Tokyo")

    # The browser has lost its subscription, and the next page makes another.
    host.page.evaluate("delete localStorage.held")
    host.page.goto(f"{table.made['url']}#{table.host}")
    until_owned(host, f"{push_service[0]}/2")
    host.join("Ann")
    host.press("invite-people", "invite-contact")
    host.sees("now on their list")
    host.field("guest-name").fill("Cho")
    host.field("guest-address").fill("cho@mail.test")
    host.is_accessible()
    host.press("invite-address")
    expect(host.page.locator("[data-seat]", has_text="Invited, no answer yet")).to_have_count(2)
    expect(host.button("new-link")).to_have_count(0)

    guest.page.goto(post.next_mail().links[0])
    guest.press("accept")
    expect(host.page.locator("[data-seat]", has_text="Cho")).to_contain_text("Accepted")
    post.run(table.ok, "POST", "/seats/1/ready", {}, post.run(ben.games)[table.code]["token"])
    for device in (host, guest):
        expect(device.table.root).to_be_visible()
