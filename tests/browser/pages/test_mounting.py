from playwright.sync_api import expect

# Counts the sockets and timers that are alive.
# A timer with no wait only lets a frame be painted, and is not counted.
WATCH = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
window.timers = new Set();
for (const [start, stop] of [["setTimeout", "clearTimeout"], ["setInterval", "clearInterval"]]) {
  const [set, clear] = [window[start], window[stop]];
  window[start] = (then, wait, ...rest) => {
    const id = set(() => { if (start === "setTimeout") timers.delete(id); then(...rest); }, wait);
    if (wait) timers.add(id);
    return id;
  };
  window[stop] = (id) => { timers.delete(id); clear(id); };
}
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
"""
MOUNT = """async ([file, name, id, options]) => {
  const mount = (await import(`/static/any/pages/${file}`))[name];
  const box = document.body.appendChild(Object.assign(document.createElement("div"), { id }));
  Object.assign(box.style, { width: "300px", height: "560px" });
  box.events = [];
  box.handle = mount(box.attachShadow({ mode: "open" }), {
    relay: location.origin, ...options, onEvent: (type, detail) => box.events.push([type, detail]),
  });
}"""


def blank_page(site, phone):
    opened = phone(f"{site.url}/healthz", before=WATCH, is_mobile=False, viewport={"width": 700, "height": 1200})
    opened.page.evaluate("document.body.replaceChildren()")
    return opened


def mount_room(page, name, **options):
    page.evaluate(MOUNT, ["room/mount.js", "mountRoom", name, options])
    return page.locator(f"#{name}")


def events(box, kind):
    return [detail for name, detail in box.evaluate("(box) => box.events") if name == kind]


def test_two_rooms_share_a_page_with_no_storage_report_their_events_and_leave_nothing_behind(site, phone):
    made = site.room(seats=2, seed=2026, rounds=10)
    room = made["room"]
    ann_token = site.call("POST", f"/rooms/{room}/seats", body={"name": "Ann"})["token"]
    page = blank_page(site, phone).page
    ann = mount_room(page, "ann", room=room, token=ann_token)
    ben = mount_room(page, "ben", room=room.lower(), strings={"lobby.join": "Sit down"}, theme={"--tk-accent": "red"})
    ben.locator("[name=name]").fill("Ben")
    expect(ben.get_by_text("Sit down")).to_have_css("background-color", "rgb(255, 0, 0)")
    ben.get_by_text("Sit down").click()
    expect(ben.locator("[data-seat='1']")).to_contain_text("You")
    assert ben.locator(".tp-stage").evaluate("(stage) => stage.scrollWidth") == 300
    (joined,) = events(ben, "joined")

    site.call("POST", f"/rooms/{room}/start", made["hostToken"])
    ann.evaluate("(box) => box.handle.update({ lang: 'ja' })")
    expect(ann.locator(".tk-root")).to_have_attribute("lang", "ja")
    expect(ben.locator(".tk-root")).to_have_attribute("lang", "en")
    site.pass_turns(room, [ann_token, joined["token"]])
    expect(ben.locator("[data-do=rematch]")).to_be_visible()
    view = site.view(room)
    assert events(ben, "started") == [{"room": room, "players": ["Ann", "Ben"]}]
    assert [event["move"] for event in events(ben, "move")] == view["moves"]
    assert [event["seat"] for event in events(ben, "turn") if event["mine"]] == [1] * 10
    ended = {key: view[key] for key in ("room", "winners", "endedBy", "results")}
    assert events(ben, "over") == [{**ended, "abandoned": False}]
    assert (page.url, page.title(), events(ben, "error")) == (f"{site.url}/healthz", "", [])

    left = page.evaluate(
        """() => {
          for (const box of [ann, ben]) box.handle.destroy();
          const open = sockets.filter((socket) => socket.readyState <= WebSocket.OPEN);
          return [open.length, timers.size, ann.shadowRoot.childElementCount];
        }"""
    )
    assert left == [0, 0, 0]


def test_what_is_wrong_is_said_inside_the_element_and_reported(site, phone):
    page = blank_page(site, phone).page
    room = site.room()["room"]
    wrongs = {
        "bad_code": {"room": "?"},
        "no_such_room": {"room": "22222222"},
        "bad_token": {"room": room, "token": "x" * 30},
        "bad_relay": {"room": room, "relay": "http://"},
        "unreachable": {"room": room, "relay": f"{site.url}/nowhere/"},
    }
    for error, options in wrongs.items():
        box = mount_room(page, error, **options)
        page.wait_for_function("(id) => window[id].events.some(([type]) => type === 'error')", arg=error)
        (event,) = events(box, "error")
        assert event["error"] == error
        expect(box.get_by_text(event["message"])).to_be_visible()


def test_the_new_room_form_mounts_by_itself_and_starts_from_a_preset(site, phone):
    opened = blank_page(site, phone)
    opened.page.evaluate(MOUNT, ["forms/mount-new-room.js", "mountNewRoom", "form", {"preset": {"map": "Mars"}}])
    opened.sees('no map called "mars"')
    preset = {"map": "Europe", "rounds": 10, "rules": {"goal": "capitals"}, "sealed": True, "turnSeconds": 45}
    opened.page.evaluate("(preset) => { form.events = []; form.handle.update({ preset }) }", preset)
    expect(opened.page.get_by_role("heading", name="New room")).to_be_visible()
    opened.field("name").fill("Ann")
    opened.press("create")
    opened.page.wait_for_function("form.events.length")
    (created,) = events(opened.page.locator("#form"), "created")
    view = site.view(created["room"], created["token"])
    assert (view["you"], view["host"], len(view["sealed"]["values"][0])) == (0, True, 64)
    table = view["table"]
    assert (table["map"], table["rounds"], table["rules"], view["turnSeconds"]) == ("europe", 10, preset["rules"], 45)
