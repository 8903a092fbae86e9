import time

from playwright.sync_api import expect

from tenka_core.locales import words

PLAYERS = [{"name": "Ann", "host": True}, "Ben", "Cho", "Dee"]


def test_each_player_answers_their_own_link_and_a_lost_answer_costs_no_seat(site, phone):
    made = site.room(players=PLAYERS, start="ready", sealed=True, title="<b>Spring</b> cup")
    room = made["room"]
    ann = phone(site.link(made, 0))
    ann.press("accept")
    ann.sees("Waiting for Ben, Cho, and Dee to accept.")
    expect(ann.page).to_have_title("<b>Spring</b> cup · Tenka")
    assert "&lt;b&gt;Spring&lt;/b&gt; cup · " in site.http.get(f"{site.relay.url}/r/{room}").text
    ann.press("new-link", "start-time", "set-time")
    ann.sees("at the latest.")
    assert abs(site.view(room)["startsAt"] / 1000 - time.time() - 86_400) < 300
    ann.field("first").select_option(label="Dee")
    site.wait_for(room, lambda view: view.get("first") == 3)
    ann.is_accessible()
    link = ann.field("link").input_value()

    ben = phone(link)
    ben.sees("A seat is reserved for you, Ben")
    ben.is_accessible()
    tab = ben.context.new_page()
    tab.goto(link)
    expect(tab.locator("[data-do=accept]")).to_be_visible()
    ben.page.route(
        "**/ready", lambda route: (route.fetch(url=route.request.url.replace(site.url, site.relay.url)), route.abort())
    )
    ben.press("accept")
    for page in (ben.page, tab):
        expect(page.locator("[data-seat='1']")).to_contain_text("Accepted · You")
        expect(page).not_to_have_url(link)
    tab.close()
    ben.page.goto("about:blank")
    ben.page.goto(link)
    expect(ben.page.locator("[data-seat='1']")).to_contain_text("Accepted · You")
    assert ben.page.locator(".tp-banner").count() == 0

    other = phone(link)
    other.sees("open the game in the browser where you did")
    other.page.goto(site.link(made, 2))
    other.press("decline", "confirm")
    ann.sees("Cho declined.")
    ann.press("start-now", "confirm")
    expect(ben.table.root).to_be_visible()

    other.page.goto(site.link(made, 3))
    other.sees("The game has started, Dee.")
    other.press("accept")
    expect(other.page).not_to_have_url(site.link(made, 3))
    assert site.view(room, other.address()[1])["you"] == site.view(room)["toPlay"] == 2
    site.call("POST", f"/rooms/{room}/close", made["hostToken"])
    for player, basis in ((ben, "ownValue"), (other, "noValue")):
        expect(player.page.locator("[data-proof=verified]")).to_contain_text(words("en", "room")[f"proof.{basis}"])
