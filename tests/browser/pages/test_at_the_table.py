import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages.devices import TABLE

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


def host_at_table(site, phone, **body):
    """Ann's phone, with the host's token as well as her seat's."""
    made = site.room(**{**TABLE, **body})
    site.call("POST", f"/rooms/{made['room']}/host", made["hostToken"], {"seat": 0})
    return made, phone(site.link(made, 0))


def test_chat_marks_what_is_unread_and_the_turn_is_announced(site, phone):
    made = site.room()
    cho = phone(site.link(made, 2), before=COUNT_BUZZES)
    site.call("POST", f"/rooms/{made['room']}/chat", made["tokens"][0], {"text": "<b>hello</b>"})
    expect(cho.button("chat")).to_have_attribute("aria-label", "Chat, 1 unread")
    cho.press("chat")
    cho.sees("<b>hello</b>")
    cho.field("text").fill("Good luck")
    cho.press("send")
    expect(cho.page.locator(".tp-own")).to_contain_text("Good luck")
    cho.is_accessible()
    cho.close_sheet()
    expect(cho.button("chat")).to_have_attribute("aria-label", "Chat")
    expect(cho.page).to_have_title("Ann, Ben, Cho · Tenka")

    site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 2)
    expect(cho.page).to_have_title(re.compile("Your turn"))
    cho.turn_is("mine")
    assert cho.page.evaluate("buzzes") == 1


def test_language_and_colours_change_in_mid_game_and_are_kept(site, phone):
    ben = phone(site.link(site.room(turnSeconds=3600, **TABLE), 1))
    ben.menu("settings")
    ben.field("awake").check()
    expect(ben.page.locator("video")).to_have_js_property("videoWidth", 2)
    ben.field("awake").uncheck()
    expect(ben.page.locator("video")).to_have_count(0)
    ben.field("scheme").select_option("dark")
    ben.close_sheet()
    ben.table.press("menu")
    ben.field("lang").select_option("ja")
    ben.sees("ラウンド 1")
    ben.page.reload()
    expect(ben.page).to_have_title(re.compile("あなたの番"))
    expect(ben.table.root).to_have_attribute("data-scheme", "dark")
    ben.menu("seat")
    ben.field("days").evaluate("(days) => { days.options[0].value = 300 }")
    ben.press("vacation")
    expect(ben.page.locator(".tp-problem")).to_contain_text(re.compile("休暇は残り21日"))


def test_the_host_gives_a_new_link_seats_a_latecomer_and_hands_the_role_on(site, phone):
    made, ann = host_at_table(site, phone, players=["Ann", "Ben", {"computer": "classic"}])
    old = phone(site.link(made, 1))
    old.turn_is("mine")
    ann.menu("host")
    ann.press("seat-1", "new-link", "confirm")
    ben = phone(ann.field("link").input_value())
    ben.turn_is("mine")
    old.sees("no longer holds a seat")
    old.turn_is("theirs")

    ann.press("seat-1", "seat-2")
    ann.field("name").fill("Dee")
    ann.press("give", "show-code")
    ben.sees("Dee took over a computer's seat")
    ann.is_accessible()
    old.page.goto(site.url)
    old.field("code").fill(ann.page.locator("[data-transfer]").inner_text().lower())
    old.press("enter")
    assert site.view(*old.address())["you"] == 2

    ann.press("seat-2", "seat-1", "make-host", "confirm")
    ben.sees("Ben is now the host")
    expect(ann.page.locator(".tk-sheet")).to_have_count(0)
    ben.menu("host")
    ben.press("delete", "confirm")
    ann.sees("There is no such room")


def test_someone_who_lost_their_link_asks_and_both_devices_show_the_number(site, phone):
    made, ann = host_at_table(site, phone)
    ben = phone(made["url"])
    ben.table.press("offer")
    ben.sees("I am Ben")
    ben.is_accessible()
    ben.press("claim-1")
    number = ben.page.locator("[data-claim]").inner_text()
    ann.sees(f"Request {number}: someone says they are Ben")
    ben.page.reload()
    ben.sees(number)
    ann.press("approve")
    ben.turn_is("mine")
    assert site.view(*ben.address())["you"] == 1


def test_a_player_takes_their_seat_back_from_a_stand_in_by_opening_or_returning_to_the_page(site, phone):
    made, ann = host_at_table(site, phone)
    ann.menu("host")
    ann.press("seat-1", "stand-in")
    expect(ann.table.root).to_have_attribute("data-to-play", "2")
    ben = phone(site.link(made, 1), catches_up=True)
    # A mail scanner gets this far, and no further.
    ben.sees("A computer is playing for Ben")
    ben.sees("A computer played a turn for you")
    assert site.view(made["room"])["seats"][1]["standIn"] == "away"
    ben.table.press("not-now")
    ben.menu("seat")
    ann.sees("Let a computer play for Ben")
    ben.sees("Watch round 1, moves 1 to")
    ben.is_accessible()

    ben.close_sheet()
    ann.press("stand-in")
    ben.sees("A computer is playing for Ben")
    ben.show(False)
    ben.show(True)
    expect(ben.page.locator(".tp-banner")).to_have_count(0)

    ben.page.goto("about:blank")
    ann.press("stand-in")
    ann.sees("Ben is back")
    ben.page.goto(made["url"])
    ann.sees("Let a computer play for Ben")

    ben.menu("seat")
    ben.press("resign", "confirm")
    ann.sees("Ben · resigned")


def test_what_i_missed_is_offered_once_and_not_after_a_reload(site, phone):
    made = site.room()
    site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 0)
    ann = phone(site.link(made, 0), catches_up=True)
    ann.sees("6 moves have been made")
    ann.page.reload()
    ann.table.press("help")
    ann.sees("The aim")
    assert not ann.page.evaluate("performance.getEntriesByType('resource').some(({name}) => /missed/.test(name))")


@pytest.mark.parametrize("absence", ["hidden", "offline"])
def test_a_phone_that_comes_back_is_told_of_a_land_lost_meanwhile(site, phone, absence):
    made = site.room()
    room, ben = made["room"], made["tokens"][1]
    site.call("POST", f"/rooms/{room}/moves", ben, [0, ["p", 1, 4]])
    view = site.view(room, ben)
    owners, armies = view["position"]["owners"], view["position"]["armies"]
    attack = max((move for move in view["legal"] if move[0] == "b"), key=lambda move: armies[move[1]] - armies[move[2]])
    victim = phone(site.link(made, owners[attack[2]]), catches_up=True)
    victim.table.press("not-now")

    if absence == "hidden":
        victim.show(False)
        site.call("POST", f"/rooms/{room}/moves", ben, [1, attack])
        expect(victim.table.root).to_have_attribute("data-moves", "2")
        victim.show(True)
    else:
        victim.context.set_offline(True)
        victim.sees("No connection")
        site.call("POST", f"/rooms/{room}/moves", ben, [1, attack])
        victim.context.set_offline(False)
    expect(victim.page.locator("[data-panel=missed]")).to_contain_text("Ben took")


def test_the_clock_is_set_paused_and_stopped_for_a_vacation_whatever_the_devices_clock_says(site, phone):
    made, ann = host_at_table(site, phone)
    ben = phone(site.link(made, 1), before="const now = Date.now; Date.now = () => now() + 5 * 3600e3")
    ben.turn_is("mine")
    ann.menu("host")
    ann.field("turnSeconds").select_option("28800")
    expect(ben.page.locator(".tk-clock")).to_contain_text("7h 59m")
    ann.press("pause")
    ben.sees("The game is paused.")
    ann.press("pause")
    ben.menu("seat")
    ben.field("days").select_option("2")
    ben.press("vacation")
    ben.sees("Your clock is stopped until")
    expect(ann.page.locator(".tk-clock")).to_contain_text("2d")
    ann.press("abandon", "confirm")
    ben.sees("ended with no result")


def test_starting_armies_are_queued_and_the_relay_places_them(site, phone):
    made = site.room(placing="hand", **TABLE)
    cho = phone(site.link(made, 2))
    land = site.view(made["room"])["position"]["owners"].index(2)
    cho.close_sheet()
    cho.table.tap(land)
    cho.table.press("rest")
    with cho.page.expect_response("**/queue"):
        cho.table.press("confirm")
    site.pass_turns(made["room"], [*made["tokens"][:2], None], until=lambda view: view["position"]["phase"] != "setUp")
    assert site.view(made["room"])["position"]["armies"][land] == 22


def test_a_link_points_at_a_move_and_a_television_takes_no_seat(site, phone):
    made = site.room()
    site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 0)
    ann = phone(f"{made['url']}?move=2#{made['tokens'][0]}")
    expect(ann.table.root).to_have_attribute("data-moves", "2")
    ann.page.goto(f"{made['url']}?tv")
    expect(ann.table.root).to_have_attribute("data-tv", "")
    ann.turn_is("theirs")


def test_a_phone_whose_socket_never_opens_plays_over_http(site, phone):
    made = site.room()
    ben = phone(site.link(made, 1), before="window.WebSocket = class { constructor() { throw new Error() } }")
    ben.table.play_turn(attacks=0)
    site.wait_for(made["room"], lambda view: view["toPlay"] == 2)
    site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 1)
    ben.turn_is("mine")


def test_every_region_chip_fits_the_narrowest_phone(site, phone):
    ann = phone(site.link(site.room(), 0), viewport={"width": 320, "height": 640})
    expect(ann.page.locator(".tk-region-chip").last).to_be_in_viewport(ratio=1)
