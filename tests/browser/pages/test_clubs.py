"""A club, from nothing to a finished league and cup, on phones."""

import csv
import io

from playwright.sync_api import expect

from tests.browser.pages.devices import HOST, Site
from tests.browser.pages.test_mounting import blank_page
from tests.support.relay_process import RelayProcess


def add_members(site, code, link, *names):
    keys = [site.call("POST", "/players", body={"name": name})["key"] for name in names]
    for key in keys:
        site.call("POST", f"/clubs/{code}/members", key, {"invite": link.partition("#")[2]})
    return keys


def test_an_organiser_runs_a_league_and_a_member_sees_what_was_done(site, phone):
    ann = phone(site.url)
    ann.press("clubs")
    ann.field("clubName").fill("Tuesday <b>Tenka")
    ann.field("name").fill("Ann")
    ann.press("found")
    link = ann.field("link").input_value()
    code = link.partition("#")[0].rpartition("/")[2]
    ann.until("document.querySelector('.tp-qr').naturalWidth > 0")
    ann.is_accessible()

    ben = phone(f"{site.url}/c/{code}")
    ben.sees("This club's page is for its members")
    ben.page.goto(link)
    ben.sees("Join Tuesday <b>Tenka")
    ben.field("name").fill("=Ben")
    ben.press("make-player")
    expect(ben.page.get_by_role("heading", name="Tuesday <b>Tenka", exact=True)).to_be_visible()
    assert "#" not in ben.page.url
    assert ben.button("new-contest").count() == 0

    # Someone who joins while the form is open is entered too.
    ann.show(True)
    ann.press("new-contest")
    ann.field("title").fill("Spring")
    add_members(site, code, link, "Cho")
    ann.show(True)
    ann.sees("Entrants: 3")
    ann.press("preview")
    ann.sees("Games in all: 3. Rounds: 3.")
    ann.sees("Any two players meet exactly once.")
    ann.sees("Resting: Ann.")
    ann.field("together").check()
    expect(ann.button("start")).to_have_count(0)
    ann.press("preview")
    ann.is_accessible()
    ann.button("start").dblclick()
    ann.sees("You get 2 points for each opponent")

    ben.page.reload()
    expect(ben.page.locator("[data-do=play]")).to_have_count(2)
    game = ben.page.locator("[data-game]").first.get_attribute("data-game")
    ben.is_accessible()
    ann.page.goto(f"{site.url}/c/{code}?game=2")
    ann.press("rule")
    ann.sees("a ruling leaves it unrated")
    ann.page.goto(f"{site.url}/c/{code}?game={game}")
    ann.press("rule", "do-rule", "confirm")
    ann.sees("Tick at least one winner")
    ann.field("winner2").check()
    ann.field("note").fill("<i>No show")
    ann.press("confirm")
    ann.sees("By a ruling")
    ann.press("contest")
    expect(ann.page.locator(".club-table tbody tr").first).to_contain_text("=Ben112")
    with ann.page.expect_download() as download:
        ann.press("csv")
    cells = [cell for row in csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))) for cell in row]
    assert "'=Ben" in cells

    ben.sees(f"Ann ruled game {game} for =Ben.")
    ben.sees("<i>No show")
    ben.press("play")
    ben.sees("No clock runs until the game starts")
    ben.press("decline")
    ben.sees("it counts as resigning")
    ben.press("cancel", "accept")
    expect(ben.page.locator("[data-seat]", has_text="=Ben")).to_contain_text("Accepted")
    ben.is_accessible()
    ben.press("club")
    ben.sees("Points and ties")
    ben.press("round-3")
    expect(ben.page.locator("[data-game='3']")).to_be_visible()

    # Another site shows the standings once the page is public.
    outside = blank_page(site, phone)
    tag = f'<tenka-standings club="{code}"></tenka-standings>'
    outside.page.evaluate("(tag) => document.body.insertAdjacentHTML('afterbegin', tag)", tag)
    outside.page.add_script_tag(url=f"{site.url}/embed.js")
    outside.sees("only while the club's page is public")
    ann.press("back", "club-settings")
    ann.field("public").check()
    ann.press("save")
    ann.sees("made the page public")
    outside.page.evaluate("document.querySelector('tenka-standings').setAttribute('contest', '1')")
    expect(outside.page.locator("tenka-standings tbody tr").first).to_contain_text("=Ben112")


def test_a_cup_has_a_bracket_and_a_club_night_seats_those_who_are_there(site, phone):
    key = site.call("POST", "/players", body={"name": "Ann"})["key"]
    made = site.call("POST", "/clubs", key, {"name": "Harbour"})
    code = made["club"]
    keys = add_members(site, code, made["inviteUrl"], "Ben", "Cho", "Dee", "天下🎲")
    site.call("POST", f"/clubs/{code}/contests", key, {"kind": "cup", "title": "Autumn", "seats": 2})
    site.call("POST", f"/clubs/{code}/tables", keys[0], {"seats": 2, "title": "Quick one"})
    site.call("PATCH", f"/clubs/{code}/members/3", keys[1], {"here": True})

    ann = phone(f"{site.url}/me#{key}")
    ann.sees("Ann")
    ann.page.goto(f"{site.url}/c/{code}")
    ann.press("sit-down")
    expect(ann.page.locator("[data-game]", has_text="Quick one").locator("[data-do=play]")).to_be_visible()
    ann.press("here", "seat-all")
    expect(ann.page.locator("[data-game]", has_text="Club night")).to_contain_text("Cho")

    ann.press("contest-1")
    expect(ann.page.locator(".club-tie")).to_have_count(4)
    ann.page.go_back()
    ann.press("contest-1")
    ann.sees("Byes in the first round")
    ann.is_accessible()
    ann.press("withdraw", "do-withdraw", "confirm")
    ann.sees("Choose a name first")
    ann.field("member").select_option(label="Dee")
    ann.press("confirm")
    expect(ann.page.locator(".club-tie [data-out]")).to_have_text("Dee")
    ann.press("replace")
    ann.sees("Every member is an entrant already")

    ann.context.set_offline(True)
    ann.show(True)
    expect(ann.page.locator(".tp-lobby > .tp-problem")).to_be_visible()
    expect(ann.page.locator(".club-tie")).to_have_count(4)


def test_a_list_is_checked_and_mailed_and_its_reader_joins_and_gets_a_rating(post, phone):
    site, inbox = post
    key = site.call("POST", "/players", body={"name": "Ann"})["key"]
    made = site.call("POST", "/clubs", key, {"name": "Harbour"})
    club = f"/clubs/{made['club']}"
    ann = phone(f"{site.url}/me#{key}")
    ann.sees("Ann")
    ann.page.goto(f"{made['url']}?view=invite")
    sheet = "会員名簿\r\n氏名;メール\r\n山田 花子;hanako@party.test\r\n;\r\n佐藤;\r\n鈴木;suzuki@party.test\r\n"
    ann.field("listFile").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": sheet.encode("cp932")})
    for said in ("2 people found", "山田 花子", "Row 2, a heading", "Row 5 has no address"):
        ann.sees(said)
    ann.field("list").fill('"<b>Lee, Ben" <ben@party.test>; cho@party\nBEN@party.test')
    expect(ann.button("send")).to_have_count(0)
    ann.press("check-list")
    for said in ("1 person found", "Row 1 has an address that can't be right", "Row 2 repeats an address"):
        ann.sees(said)
    expect(ann.button("send")).to_be_in_viewport()
    ann.is_accessible()
    assert inbox.empty()
    ann.button("send").dblclick()
    ann.sees("The invitation is on its way")

    # The code that people are scanning stays as it is while they arrive.
    code = ann.page.locator(".tp-qr").element_handle()
    ben = phone(inbox.next_link())
    ben.field("name").fill("Ben")
    ben.press("make-player")
    ben.sees("Open tables")
    ann.show(True)
    ann.sees("The latest: Ann and Ben")
    assert code.evaluate("(picture) => picture.isConnected") and inbox.empty()

    # The page follows a change of role, and charts a rating.
    (cho,) = add_members(site, made["club"], made["inviteUrl"], "Cho")
    league = {"kind": "league", "title": "Spring", "seats": 2, "entrants": [2, 3], "gamesEach": 2, "together": True}
    site.call("POST", f"{club}/contests", key, {**league, "settings": {"start": None}})
    for game in site.call("GET", "/me", cho)["games"]:
        site.call("POST", f"/rooms/{game['room']}/seats/{game['you']}/resign", game["token"])
    site.call("PATCH", f"{club}/members/2", key, {"organiser": True})
    ben.show(True)
    expect(ben.button("club-settings")).to_be_visible()
    ben.sees("Past contests")
    ben.page.locator("a.club-name", has_text="Ben").tap()
    rating = site.call("GET", f"{club}/members/2", key)["rating"]
    expect(ben.page.get_by_role("img", name=f"between 1500 and {rating}")).to_be_visible()
    assert rating > 1500
    ben.is_accessible()


def test_where_clubs_are_kept_to_the_site_key_the_form_asks_for_it(tmp_path, phone):
    env = {"TENKA_SITE_KEY": "k" * 32, "TENKA_CLUBS_NEED_SITE_KEY": "on"}
    with RelayProcess(tmp_path, host=HOST, env=env) as relay:
        ann = phone(f"{Site(relay).url}/c")
        for name, typed in (("clubName", "Harbour"), ("name", "Ann"), ("siteKey", "wrong")):
            ann.field(name).fill(typed)
        ann.press("found")
        ann.sees("needs the relay's site key")
        ann.field("siteKey").fill(env["TENKA_SITE_KEY"])
        ann.press("found")
        ann.sees("So far: Ann")
