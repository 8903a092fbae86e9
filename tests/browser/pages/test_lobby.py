import json

from playwright.sync_api import expect

from tests.support.games import ring_map

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"


def test_a_lobby_fills_and_empties_and_its_invitation_holds_no_token(site, phone):
    ann = phone(site.url)
    ann.press("more")
    ann.is_accessible()
    ann.field("name").fill("Ann")
    ann.field("map").select_option("europe")
    ann.field("turnSeconds").select_option("86400")
    ann.field("cards").select_option("fixed")
    ann.field("goal").select_option("missions")
    ann.sees("only in a room with sealed dice")
    ann.field("teams").select_option("2")
    ann.press("create")
    ann.sees("can't be played in teams")
    ann.field("teams").select_option("0")
    ann.press("create")
    room, token = ann.address()
    ann.sees("Europe · 20 rounds · 1 day a turn · Fixed card values · Secret missions")
    expect(ann.field("link")).to_have_value(f"{site.url}/r/{room}")
    expect(ann.button("start")).to_be_disabled()
    assert token not in ann.page.content()

    guest = phone(site.url)
    guest.field("code").fill("nonsense!")
    guest.press("enter")
    guest.sees("8 letters and digits")
    guest.field("code").fill(f" {room[:4].lower()}-{room[4:].lower()} ")
    guest.press("enter")
    guest.join("<img onerror=x>天下🎲")
    expect(ann.page.locator("[data-seat='1']")).to_contain_text("<img onerror=x>天下🎲Online")
    assert guest.button("start").count() == guest.button("remove").count() == 0
    ann.is_accessible()

    ann.press("remove")
    guest.sees("no longer holds a seat")
    guest.sees("You were removed from this lobby")
    guest.press("dismiss", "accept-removal")
    guest.join("Ben")
    guest.press("leave")
    expect(guest.button("join")).to_be_visible()
    expect(guest.page).to_have_url(f"{site.url}/r/{room}")
    assert guest.page.locator(".tp-banner").count() == 0

    ann.press("leave", "add-computer")
    ann.join("Anna")
    ann.press("start")
    expect(ann.table.root).to_be_visible()
    assert [seat["name"] for seat in site.view(room)["seats"]] == ["Kaze", "Anna"]


def test_a_reload_a_closed_tab_and_another_browser_all_return_to_the_seat(site, phone):
    made = site.room(seats=3)
    ben = phone(made["url"])
    ben.join("Ben")
    ben.address()
    personal = ben.page.url
    ben.page.reload()
    ben.sees("Leave")
    ben.page.goto(made["url"])
    expect(ben.page).to_have_url(personal)
    phone(f"{personal}.", before=NO_STORAGE).sees("Leave")
    assert len(site.view(made["room"])["seats"]) == 1


def test_a_join_whose_reply_is_lost_takes_one_seat(site, phone):
    made = site.room(seats=3)
    ben = phone(made["url"])

    def lose_the_reply(route):
        site.call("POST", f"/rooms/{made['room']}/seats", body=route.request.post_data_json)
        route.abort()

    ben.page.route("**/seats", lose_the_reply, times=1)
    ben.field("name").fill("Ben")
    ben.press("join")
    ben.sees("can't be reached")
    ben.join("Ben")
    assert len(site.view(made["room"])["seats"]) == 1


def test_one_device_holds_two_seats_of_a_sealed_room(site, phone):
    made = site.room(seats=2, sealed=True)
    shared = phone(f"{made['url']}#{made['hostToken']}")
    shared.join("Ann")
    shared.press("another")
    shared.join("Ben")
    shared.press("start")
    for _ in range(3):
        shared.table.play_turn(attacks=1)
    shared.page.goto(made["url"])
    shared.close_sheet()
    shared.table.play_turn(attacks=1)
    shared.table.wait_for_turn()
    view = site.view(made["room"])
    assert (view["position"]["round"], view["present"]) == (3, [0, 1])
    assert all(view["sealed"]["values"])


def test_a_room_goes_on_from_a_saved_file_and_a_wrong_file_is_named(site, phone):
    made = site.room()
    site.pass_turns(made["room"], made["tokens"], until=lambda view: view["toPlay"] == 0)
    saved = site.call("GET", f"/rooms/{made['room']}/game.json")

    def choose(data):
        content = json.dumps(data).encode("utf-16")
        ann.field("gameFile").set_input_files({"name": "game.json", "mimeType": "application/json", "buffer": content})

    ann = phone(site.url)
    ann.press("more")
    choose({**saved, "moves": [["p", 1, 4], ["a", 0, 1, 3]]})
    ann.sees("Move 2 fails")
    choose(saved)
    ann.field("holder2").select_option("planner")
    ann.press("create")
    ann.turn_is("mine")
    view = site.view(*ann.address())
    assert (view["you"], view["moves"], view["seats"][2]["computer"]) == (0, saved["moves"], "planner")
    ann.menu("host")
    ann.sees("Pause the game")


def test_a_host_uploads_a_map(site, phone):
    def choose(data):
        content = json.dumps(data).encode()
        ann.field("mapFile").set_input_files({"name": "map.json", "mimeType": "application/json", "buffer": content})

    ann = phone(site.url)
    ann.field("name").fill("Ann")
    ann.press("more")
    choose([])
    ann.sees("A map must be a JSON object")
    choose(ring_map(18) | {"name": "The ring"})
    expect(ann.field("map").locator(":checked")).to_have_text("The ring")
    ann.press("create", "add-computer")
    ann.sees("Computer · Medium")
    ann.press("start")
    expect(ann.page.locator("[data-territory]")).to_have_count(18)


def test_an_unknown_room_is_explained_in_the_browsers_language(site, phone):
    lost = phone(f"{site.url}/r/22222222", locale="ja-JP")
    lost.sees("そのルームはありません")
    lost.is_accessible()


def test_a_host_sets_the_clock_and_deletes_the_room_from_its_lobby(site, phone):
    made = site.room(seats=2)
    host = phone(f"{made['url']}#{made['hostToken']}")
    host.press("host")
    host.field("turnSeconds").select_option("300")
    host.sees("5 minutes a turn")
    host.press("delete", "confirm")
    host.sees("There is no such room")


def test_a_guest_can_chat_as_soon_as_they_have_a_seat(site, phone):
    made = site.room(seats=3)
    ben = phone(made["url"])
    ben.join("Ben")
    ben.field("text").fill("Hello")
    ben.press("send")
    expect(ben.page.locator(".tp-own")).to_contain_text("Hello")


def test_a_name_that_is_already_in_the_lobby_is_asked_for_again(site, phone):
    made = site.room(seats=3)
    site.call("POST", f"/rooms/{made['room']}/seats", body={"name": "Ben"})
    other = phone(made["url"])
    other.field("name").fill("ben ")
    other.press("join")
    other.sees("Ben is already here")
    other.join("Ben K")
    assert [seat["name"] for seat in site.view(made["room"])["seats"]] == ["Ben", "Ben K"]


def test_a_host_sees_the_code_a_party_of_four_and_the_start_without_scrolling(site, phone):
    made = site.room(seats=6)
    host = phone(f"{made['url']}#{made['hostToken']}")
    host.join("Ann")
    for name in ("Ben", "Cho Longername-Smith", "Dev"):
        site.call("POST", f"/rooms/{made['room']}/seats", body={"name": name})
    last = host.page.locator("[data-seat='3'] b")
    expect(last).to_have_text("Dev")
    host.page.locator(".tp-stage").evaluate("(stage) => stage.scrollTo(0, 0)")
    for part in (host.page.locator(".tp-qr"), last, host.button("start")):
        expect(part).to_be_in_viewport(ratio=1)
    name = last.bounding_box()
    assert name["y"] + name["height"] <= host.button("start").bounding_box()["y"]


def test_the_form_sets_house_rules_and_the_host_chooses_who_goes_first(site, phone):
    ann = phone(site.url)
    ann.press("more")
    ann.field("name").fill("Ann")
    ann.field("order").select_option("even")
    ann.field("fortify").select_option("adjacent")
    ann.field("first").select_option("0")
    ann.field("otherRounds").fill("300")
    ann.press("create")
    ann.sees("from 5 to 200")
    ann.field("otherRounds").fill("12")
    expect(ann.field("rounds").locator(":checked")).to_have_text("12 rounds")
    ann.press("create")
    room, _ = ann.address()
    ann.sees("Even order · Fortify next door · Ann goes first")
    for name in ("Ben", "Cho"):
        phone(f"{site.url}/r/{room}").join(name)
    ann.field("first").select_option(label="Cho")
    ann.page.get_by_label("Remove Ben").click()
    expect(ann.field("first")).to_have_value("1")
    ann.press("start")
    view = site.wait_for(room, lambda view: view["status"] == "playing")
    assert (view["toPlay"], view["table"]["players"], view["table"]["rounds"]) == (1, ["Ann", "Cho"], 12)
