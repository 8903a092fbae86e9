import json

import pytest
from playwright.sync_api import expect

from tests.browser.embed.hosting import NARROW, example, script
from tests.browser.pages.devices import HOST, Site
from tests.browser.pages.test_mounting import WATCH
from tests.maps.isles import isles
from tests.support.relay_process import RelayProcess
from tests.support.table_player import TablePlayer

HOSTILE = """
html { font-size: 62px }
* { font: italic 40px/0 cursive !important; color: lime !important; letter-spacing: 1em !important;
  direction: rtl !important; white-space: pre !important; text-transform: uppercase !important;
  text-indent: -9em !important; box-sizing: content-box !important; cursor: wait !important }
div, button, svg, p, input, form, [class] { display: none !important }
"""


def ours(text, site):
    return text.replace("https://tenka.example", site.url).replace("wss://tenka.example", "ws" + site.url[4:])


def seated(made, seat, more=""):
    return f'<tenka-room room="{made["room"]}" token="{made["tokens"][seat]}" {more}></tenka-room>'


def test_the_guides_two_lines_play_a_whole_game_at_300_px_under_hostile_css_and_a_strict_policy(site, host, visit):
    made = site.room(seats=2, seed=2026, rounds=10)
    room = made["room"]
    listening = host.file(example("Events"), "text/javascript")
    body = ours(example("Two lines"), site).replace("K7MQ2XHD", room) + f'<script src="{listening}"></script>'
    policy = ours(example("Content-Security-Policy"), site).strip().replace("script-src", "script-src 'self'")
    policy = policy.replace("style-src", "style-src 'self'")
    policy += "; default-src 'none'; require-trusted-types-for 'script'"
    ann = visit(host.page(body, css=HOSTILE, policy=policy), screen=NARROW)
    ann.join("Ann")
    assert ann.page.locator(".tp-qr").evaluate("(image) => image.decode().then(() => image.naturalWidth)")
    ben = site.call("POST", f"/rooms/{room}/seats", body={"name": "Ben"})["token"]
    site.call("POST", f"/rooms/{room}/start", made["hostToken"])

    status = ann.page.locator(".tk-status")
    unspoilt = {"color": "rgb(31, 35, 32)", "direction": "ltr", "letter-spacing": "normal", "font-size": "15px"}
    for name, value in unspoilt.items():
        expect(status).to_have_css(name, value)
    assert ann.table.root.bounding_box() == {"x": 0, "y": 0, "width": 300, "height": 630}
    for turn in range(10):
        site.pass_turns(room, [None, ben], until=lambda view: view["toPlay"] == 0)
        assert ann.table.play_turn(attacks=int(turn < 2))
    site.pass_turns(room, [None, ben], until=lambda view: view["toPlay"] == 0)

    over, view = ann.hears("over"), site.view(room)
    assert over == {"abandoned": False} | {key: view[key] for key in ("room", "winners", "endedBy", "results")}
    assert [event["seat"] for event in ann.heard("joined")] == [0]
    assert ann.heard("started") == [{"room": room, "players": ["Ann", "Ben"]}]
    assert [event["move"] for event in ann.heard("move")] == view["moves"]
    assert ann.heard("your-turn") == [{"room": room, "seat": 0}] * 10
    assert (ann.page.title(), ann.heard("error")) == ("Your turn", [])

    ann.press("rematch")
    rematch = ann.hears("rematch")
    assert rematch == {"room": site.view(room)["rematch"], "previous": room}
    expect(ann.page.locator("tenka-room")).to_have_attribute("room", rematch["room"])
    ann.set("tenka-room", lang="ja")
    expect(ann.table.root).to_have_attribute("lang", "ja")
    expect(ann.table.root).not_to_have_attribute("data-turn", "over")
    assert ann.heard("joined")[-1]["room"] == rematch["room"]


def test_a_classic_script_fetches_nothing_more_until_a_tag_comes_into_view(site, host, visit):
    twice = f'<script src="{site.url}/embed.js"></script>' * 2
    body = f'{twice}<div id="story"></div>{seated(site.room(), 1)}<tenka-table hidden></tenka-table>'
    visitor = visit(host.page(body, css="#story{height:3000px}"))
    fetched = f"""async () => {{
      for (let frames = 0; frames < 5; frames++) await new Promise(requestAnimationFrame);
      const names = performance.getEntriesByType("resource").map(({{ name }}) => name);
      return [...new Set(names.filter((name) => name.startsWith("{site.url}")))];
    }}"""
    assert visitor.page.evaluate(fetched) == [f"{site.url}/embed.js"]
    before = visitor.page.locator("tenka-room").bounding_box()
    visitor.page.locator("tenka-room").scroll_into_view_if_needed()
    visitor.turn_is("mine")
    assert visitor.table.root.bounding_box()["height"] == before["height"] == 760
    assert not [name for name in visitor.page.evaluate(fetched) if name.endswith("elements/table.js")]


def test_rooms_share_a_page_follow_their_settings_and_let_go_when_removed(site, host, visit):
    made = site.room()
    body = script(site) + seated(made, 1, 'id="ben" width="500" height="560"')
    body += f'<aside><tenka-room id="guest" room=" {made["url"].lower()} "></tenka-room></aside>'
    css = "body{display:flex;--tk-ground:#ffe}aside{width:320px;height:540px}" + example("Theming")
    visitor = visit(host.page(body, css=css), before=WATCH)
    page = visitor.page
    ben, guest = (TablePlayer(page.locator(tag)) for tag in ("#ben", "#guest"))
    ben.move(["p", 1, 4])
    assert visitor.hears("move", "guest") == {"room": made["room"], "at": 0, "move": ["p", 1, 4], "seat": 1}
    assert visitor.heard("your-turn", "guest") == []
    assert [tuple(player.root.bounding_box().values())[2:] for player in (ben, guest)] == [(500, 560), (320, 540)]
    expect(ben.root).to_have_css("background-color", "rgb(255, 255, 238)")
    expect(ben.root.locator(".tk-sea")).to_have_css("fill", "rgb(22, 40, 58)")

    words = json.dumps({"boardWhole": "Tout"})
    visitor.set("#ben", theme="Dark", lang="ja-JP", colours="red, rgb(0, 0, 255),", strings=words, width="26em")
    expect(ben.root).to_have_css("color", "rgb(236, 232, 220)")
    expect(ben.root).to_have_css("width", "416px")
    expect(ben.root).to_have_attribute("lang", "ja")
    expect(ben.root.locator(".tk-land").nth(1)).to_have_css("fill", "rgb(0, 0, 255)")
    expect(ben.root.get_by_label("Tout")).to_be_attached()
    expect(guest.root).to_have_css("color", "rgb(31, 35, 32)")
    page.evaluate(
        """() => {
          ben.theme = { "--tk-sea": "teal" };
          ben.dressing = { die: ({ face }) => Object.assign(document.createElement("kbd"), { textContent: face }) };
        }"""
    )
    expect(ben.root.locator(".tk-sea")).to_have_css("fill", "rgb(0, 128, 128)")
    ben.move(["a", 1, 0, 3])
    expect(ben.root.locator(".tk-tray kbd")).to_have_count(5)
    assert (page.evaluate("sockets.length"), visitor.heard("error")) == (2, [])

    visitor.set("#guest", token=made["tokens"][2])
    assert visitor.hears("joined", "guest")["seat"] == 2
    alive = "sockets.filter(({ readyState }) => readyState <= WebSocket.OPEN).length"
    removed = f"() => {{ window.kept = ben; ben.remove(); guest.remove(); return [{alive}, timers.size]; }}"
    assert page.evaluate(removed) == [0, 0]
    page.evaluate("document.body.append(kept)")
    expect(ben.root).to_have_attribute("data-moves", "2")


def test_a_tag_with_no_room_makes_a_sealed_one_with_variants_on_the_sites_own_map(site, host, visit):
    address = host.file("\ufeff" + json.dumps(isles()), "application/json")
    tag = f'<tenka-room map="{address}" rounds="10" goal="Capitals" cards="fixed" sealed turn-seconds="4000">'
    ann = visit(host.page(f"{script(site)}{tag}</tenka-room>"))
    ann.field("name").fill("Ann")
    ann.press("create")
    created = ann.hears("created")
    expect(ann.page.locator("tenka-room")).to_have_attribute("room", created["room"])
    ann.press("add-computer")
    # On so small a map, a computer that plays first can take her capital and end the game.
    ann.field("first").select_option(label="Ann")
    ann.press("start")
    ann.turn_is("mine")
    view = site.view(created["room"], created["token"])
    assert (view["you"], view["turnSeconds"], view["table"]["rounds"], "sealed" in view) == (0, 4000, 10, True)
    assert view["table"]["rules"] == {"cards": "fixed", "goal": "capitals", "first": 0}
    expect(ann.page.locator("[data-territory]")).to_have_count(len(isles()["territories"]))
    ann.table.move(view["legal"][0])
    ann.page.wait_for_function("heard.some(({ type, detail }) => type === 'move' && detail.seat === 0)")

    address = ann.page.url
    ann.table.press("record")
    for kind in ("json", "txt", "csv"):
        with ann.page.expect_download() as download:
            ann.table.press(f"save-{kind}")
        assert download.value.suggested_filename.endswith(f".{kind}")
        assert b"Ann" in download.value.path().read_bytes()
    assert ann.page.url == address
    ann.page.route("**/game.json*", lambda route: route.abort())
    ann.table.press("save-json")
    ann.sees("The file could not be fetched")


def test_whatever_is_wrong_is_said_in_the_tag_and_reported_once(site, host, visit):
    room = site.room()["room"]
    wrongs = [
        ('room="ABC#secret"', "bad_attribute", 'not "ABC".'),
        (f'token="{"x" * 30}"', "bad_attribute", "needs the attribute room"),
        (f'room="{room}" token="undefined"', "bad_attribute", "doesn't hold a seat's token"),
        (f'room="{room}" relay="ftp://a.test"', "bad_attribute", "http or https address"),
        ('rounds="<b>"', "bad_attribute", 'rounds takes a whole number from 5 to 200, not "<b>"'),
        ('turn-seconds="5" lang="ja"', "bad_attribute", "属性 turn-seconds には 30"),
        ('map="/none.json"', "bad_attribute", "could not be fetched"),
        ('map="mars"', "bad_attribute", "mars"),
        ('room="22222222"', "no_such_room", "no such room"),
        (f'room="{room}" token="{"x" * 30}"', "bad_token", "no longer holds a seat"),
        (f'room="{room}" relay="/nowhere"', "unreachable", "can't be reached"),
        ('relay="/nowhere"', "unreachable", "can't be reached"),
    ]
    tags = (f'<tenka-room id="t{n}" loading="eager" {wrong[0]}></tenka-room>' for n, wrong in enumerate(wrongs))
    visitor = visit(host.page(script(site) + "".join(tags)))
    for n, (_, error, words) in enumerate(wrongs):
        heard = visitor.hears("error", f"t{n}")
        assert (heard["error"], words in heard["message"]) == (error, True), heard
        expect(visitor.page.locator(f"#t{n}").get_by_text(heard["message"])).to_be_visible()
    assert len(visitor.heard("error")) == len(wrongs)

    visitor.set("#t0", room=room)
    expect(visitor.page.locator("#t0 .tk-root")).to_be_visible()
    expect(visitor.page.locator("#t0").get_by_text("The attribute")).to_have_count(0)


def test_a_relay_that_goes_away_after_its_script_has_loaded_is_reported(site, host, visit):
    visitor = visit(host.page(script(site) + '<tenka-room lang="ja" hidden></tenka-room>'))
    visitor.context.set_offline(True)
    visitor.set("tenka-room", hidden=None)
    heard = visitor.hears("error")
    assert (heard["error"], heard["message"][:14]) == ("unreachable", "Tenkaを読み込めません。")
    visitor.sees(heard["message"])


def test_a_part_that_fails_to_load_later_is_reported_as_unreachable(site, host, visit):
    visitor = visit("about:blank")
    visitor.page.route("**/lobby.js", lambda route: route.abort())
    visitor.page.goto(host.page(f'{script(site)}<tenka-room room="{site.room(seats=2)["room"]}"></tenka-room>'))
    assert visitor.hears("error") == {"error": "unreachable", "message": "Part of the page didn't load. Reload it."}


def test_what_a_tag_holds_shows_only_while_the_relays_script_has_not_come(site, host, visit):
    body = example("Errors").replace("K7MQ2XHD", site.room()["room"])
    stranded = visit(host.page(body))
    expect(stranded.page.get_by_text("The game hasn't loaded")).to_be_visible()
    served = visit(host.page(script(site) + body))
    expect(served.table.root).to_be_visible()
    expect(served.page.get_by_text("The game hasn't loaded")).to_be_hidden()


def test_a_policy_that_forbids_the_socket_gets_polling_without_a_wait(site, host, visit):
    made = site.room()
    # The wait for a socket to open never ends, so only the refusal itself can start the polling.
    before = "{ const wait = setTimeout; window.setTimeout = (...given) => (given[1] === 5000 ? 0 : wait(...given)); }"
    ben = visit(host.page(script(site) + seated(made, 1), policy=f"connect-src {site.url}"), before=before)
    ben.table.move(["p", 1, 4])
    assert ben.hears("move")["move"] == ["p", 1, 4]
    expect(ben.page.locator(".tp-root")).to_have_attribute("data-link", "polling")
    assert all("/socket" in fault for fault in ben.faults)
    ben.faults.clear()


@pytest.fixture
def guarded(tmp_path, host):
    """A relay under a path prefix, which allows site.test alone."""
    relay = RelayProcess(tmp_path, env={"TENKA_ALLOWED_ORIGINS": f"http://site.test:{host.port}"})
    relay.env["TENKA_PUBLIC_URL"] = f"http://{HOST}:{relay.port}/games/tenka"
    with relay:
        site = Site(relay)
        site.url = relay.env["TENKA_PUBLIC_URL"]
        yield site


def test_a_relay_under_a_prefix_serves_the_site_that_it_allows_and_refuses_another(guarded, host, visit):
    made = guarded.room()
    body = script(guarded) + seated(made, 1, 'id="room"')
    frame = f'<iframe src="{guarded.url}/embed/{made["room"]}" width="400" height="600"></iframe>'
    ben = visit("about:blank")
    paths = []
    ben.page.on("request", lambda request: paths.append(request.url))
    ben.page.on("websocket", lambda socket: paths.append("http" + socket.url[2:]))
    ben.page.goto(host.page(frame + body))
    ben.table.move(["p", 1, 4])
    expect(ben.page.frame_locator("iframe").locator(".tk-root")).to_have_attribute("data-moves", "1")
    assert [path for path in paths if HOST in path and not path.startswith(guarded.url + "/")] == []

    stranger = visit(host.page(body + '<tenka-room id="form" loading="eager"></tenka-room>', name="other.test"))
    for tag in ("room", "form"):
        heard = stranger.hears("error", tag)
        assert (heard["error"], "TENKA_ALLOWED_ORIGINS" in heard["message"]) == ("forbidden", True), heard
        expect(stranger.page.locator(f"#{tag}").get_by_text(heard["message"])).to_be_visible()


def test_the_invitation_gives_snippets_that_work_when_pasted(site, host, visit):
    made = site.room(seats=3)
    maker = visit(f"{made['url']}#{made['hostToken']}", screen=NARROW)
    maker.press("embed", "copy-tag")
    maker.sees("Copied.")
    snippets = maker.field("tag").input_value() + maker.field("frame").input_value()
    assert made["hostToken"] not in snippets
    visitor = visit(host.page(snippets))
    visitor.join("Ann")
    expect(visitor.page.frame_locator("iframe").locator("[data-seat]")).to_contain_text("Ann")
