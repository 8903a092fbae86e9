from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
MAPS = ["world", "europe", "japan", "crowded"]

CLASHES_AT_EVERY_ZOOM = """async () => {
  const viewport = shadow.querySelector(".tk-viewport");
  const seen = {widths: new Set(), clashes: [], smallest: Infinity};
  board.showRegion(null);
  for (let step = 0; step < 24; step++) {
    if (map.territories.length > 80) await rested();
    const nodes = [...shadow.querySelectorAll(".tk-territory .tk-counter, .tk-gate")];
    for (const far of shadow.querySelectorAll(".tk-far")) far.classList.remove("tk-far");
    const boxes = nodes.map((node) => node.getBoundingClientRect());
    boxes.forEach((a, i) => {
      if (i < map.territories.length) seen.smallest = Math.min(seen.smallest, a.width);
      for (let j = 0; j < i; j++) {
        const b = boxes[j];
        const overlap = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        if (overlap) seen.clashes.push([step, i, j]);
      }
    });
    seen.widths.add(shadow.querySelector(".tk-pieces").offsetWidth);
    viewport.dispatchEvent(new WheelEvent("wheel", {deltaY: -60, clientX: 180, clientY: 280}));
  }
  return {...seen, widths: seen.widths.size};
}"""


def territory(page, key):
    index = page.evaluate("key => index(key)", key)
    return page.locator(f'[data-territory="{index}"]')


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_view(page, key):
    x, y = centre(territory(page, key))
    return 0 < x < page.viewport_size["width"] and 52 < y < page.viewport_size["height"]


def map_box(page):
    return page.locator(".tk-pieces").bounding_box()


def taps(page):
    return page.evaluate("taps.map((t) => map.territories[t].key)")


def focused(page):
    return page.evaluate("map.territories[shadow.activeElement.dataset.territory].key")


def draw(page, changes):
    page.evaluate(f"board.draw({{...position, {changes}}})")


def touch(page, *steps):
    """Puts fingers on the first step's points, moves them through the rest, and lifts them."""
    session = page.context.new_cdp_session(page)
    for number, points in enumerate(steps):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": fingers}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
    page.evaluate("painted()")


@pytest.mark.parametrize("key", MAPS)
def test_counters_never_overlap_and_stay_readable_at_any_zoom(phone, key):
    phone.evaluate("key => mount(key)", key)
    seen = phone.evaluate(CLASHES_AT_EVERY_ZOOM)
    assert seen["clashes"] == []
    assert seen["smallest"] > 19.9
    assert seen["widths"] > 10


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_names_show_where_there_is_room_and_cover_no_number(desk, locale):
    desk.evaluate("locale => mount('europe', {locale})", locale)
    shown, covering = desk.evaluate("""() => {
      const boxes = (selector) => [...shadow.querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
      const [names, counts] = [boxes(".tk-place:not([hidden])"), boxes(".tk-count")];
      const covers = (a) =>
        counts.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
      return [names.length, names.filter(covers).length];
    }""")
    assert shown >= 25
    assert covering == 0


@pytest.mark.parametrize("key", MAPS[:3])
def test_with_the_whole_map_on_a_phone_the_middle_of_each_button_taps_its_own_territory(phone, key):
    phone.evaluate("key => mount(key)", key)
    phone.locator('[data-region=""]').tap()
    draw(phone, "hints: position.owners.map((_, t) => t).filter((t) => t % 2)")
    middles = phone.evaluate("""[...shadow.querySelectorAll("[data-territory]")].map((button) => {
      const {x, y, width, height} = button.getBoundingClientRect();
      const top = shadow.elementFromPoint(x + width / 2, y + height / 2);
      return [x + width / 2, y + height / 2, Math.min(width, height) > 43.9 && button.contains(top)];
    })""")
    assert all(own for _, _, own in middles)
    for x, y, _ in middles:
        phone.mouse.click(x, y)
    assert phone.evaluate("taps") == list(range(len(middles)))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_territory_off_the_screen_is_scrolled_to_and_tapped(phone, motion):
    phone.emulate_media(reduced_motion=motion)
    keys = ["alaska", "easternAustralia", "argentina", "kamchatka", "iceland"]
    for key in keys:
        assert key == "argentina" or not in_view(phone, key)
        territory(phone, key).tap()
    assert taps(phone) == keys


def test_a_click_from_a_script_or_a_screen_reader_taps(phone):
    territory(phone, "egypt").tap()
    territory(phone, "japan").evaluate("button => button.click()")
    assert taps(phone) == ["egypt", "japan"]


def test_a_near_miss_finds_a_small_island_and_open_sea_finds_nothing(phone):
    x, y = centre(territory(phone, "iceland"))
    phone.touchscreen.tap(x, y + 21)
    phone.locator('[data-region=""]').tap()
    phone.touchscreen.tap(180, 540)
    assert taps(phone) == ["iceland"]


def test_a_tap_between_two_counters_goes_to_the_lit_one(phone):
    phone.evaluate("board.showRegion(null)")
    (ax, ay), (bx, by) = (centre(territory(phone, key)) for key in ("westernAustralia", "easternAustralia"))
    for key in ("westernAustralia", "easternAustralia"):
        draw(phone, f"hints: [index('{key}')]")
        phone.touchscreen.tap((ax + bx) / 2, (ay + by) / 2 + 8)
    assert taps(phone) == ["westernAustralia", "easternAustralia"]


def test_land_far_from_its_counter_takes_a_click(desk):
    desk.locator('[data-region="southAmerica"]').click()
    x, y = centre(territory(desk, "brazil"))
    desk.mouse.click(x + 50, y)
    assert taps(desk) == ["brazil"]


def test_kamchatka_can_be_attacked_from_alaska_without_leaving_america(phone):
    draw(phone, "marks: {chosen: index('alaska'), reach: [index('kamchatka')]}")
    assert in_view(phone, "alaska")
    assert not in_view(phone, "kamchatka")
    gate = phone.locator('.tk-gate[data-light="reach"]')
    expect(gate.locator('[data-text="Kamchatka"]')).to_be_visible()
    phone.touchscreen.tap(*centre(gate))
    assert taps(phone) == ["kamchatka"]


def test_the_world_fills_a_phone_and_fits_a_desk(phone, desk):
    assert map_box(phone)["height"] > 450
    assert 1050 < map_box(desk)["width"] <= 1100


def test_a_board_that_was_hidden_and_resized_keeps_its_region_in_view(phone):
    phone.locator('[data-region="australia"]').tap()
    for display, height in [("none", "100%"), ("block", "300px")]:
        phone.locator(".tk-board").evaluate(
            "(board, style) => Object.assign(board.style, style) && painted()", {"display": display, "height": height}
        )
    assert 0 < centre(territory(phone, "easternAustralia"))[1] < 300
    territory(phone, "alaska").tap()
    assert taps(phone) == ["alaska"]


def test_one_tap_shows_a_whole_region(phone):
    chip = phone.get_by_role("button", name="Australia +2")
    chip.tap()
    expect(chip).to_have_attribute("aria-pressed", "true")
    assert all(in_view(phone, key) for key in ("indonesia", "newGuinea", "westernAustralia", "easternAustralia"))
    assert not in_view(phone, "egypt")


def test_a_region_says_who_holds_it(phone):
    draw(phone, "owners: position.owners.map((_, t) => map.territories[t].continent === 'africa' ? 1 : -1)")
    expect(phone.locator('[data-region="africa"]')).to_have_accessible_name("Africa +3, held by Ben")
    expect(phone.locator(".tk-region .tk-mark")).to_have_count(1)


def test_a_drag_pans_and_taps_nothing(phone):
    x, y = centre(territory(phone, "egypt"))
    touch(phone, [(x, y)], [(x - 40, y)], [(x - 90, y)])
    assert centre(territory(phone, "egypt")) == pytest.approx((x - 90, y), abs=1.5)
    assert taps(phone) == []
    territory(phone, "egypt").tap()
    assert taps(phone) == ["egypt"]


def test_a_pinch_zooms_about_the_fingers(phone):
    before = map_box(phone)
    touch(phone, [(140, 300), (220, 300)], [(120, 300), (240, 300)], [(100, 300), (260, 300)])
    after = map_box(phone)
    assert after["width"] == pytest.approx(before["width"] * 2, rel=0.01)
    assert 180 - after["x"] == pytest.approx((180 - before["x"]) * 2, abs=3)
    assert taps(phone) == []


def test_the_wheel_zooms_about_the_pointer_and_the_mouse_drags(desk):
    before = map_box(desk)
    x, y = centre(territory(desk, "egypt"))
    desk.mouse.move(x, y)
    desk.mouse.wheel(0, -350)
    expect(desk.locator('[data-region=""]')).to_have_attribute("aria-pressed", "false")
    assert map_box(desk)["width"] == pytest.approx(before["width"] * 2, rel=0.01)
    desk.mouse.down()
    desk.mouse.move(x + 60, y + 30, steps=2)
    desk.mouse.up()
    assert centre(territory(desk, "egypt")) == pytest.approx((x + 60, y + 30), abs=4)
    assert taps(desk) == []


def test_the_view_follows_the_action_but_not_just_after_a_drag(phone):
    phone.evaluate("board.follow([index('japan'), index('mongolia')])")
    assert in_view(phone, "japan")
    touch(phone, [(100, 300)], [(130, 300)])
    phone.evaluate("board.follow([index('alaska')])")
    draw(phone, "marks: {chosen: index('alaska'), target: index('alberta')}")
    assert not in_view(phone, "alaska")


def test_a_turn_begins_with_something_to_tap_in_view(phone):
    assert not in_view(phone, "japan")
    draw(phone, "hints: [index('japan')]")
    assert in_view(phone, "japan")


def test_on_a_large_map_a_far_counter_is_drawn_when_it_is_reached(phone):
    phone.evaluate("mount('crowded')")
    expect(territory(phone, "t299").locator(".tk-counter")).to_be_hidden()
    territory(phone, "t299").tap()
    assert taps(phone) == ["t299"]


def test_a_chosen_territory_comes_out_from_under_the_tables_bars(phone):
    draw(phone, "marks: {chosen: index('southAfrica'), target: index('madagascar')}")
    phone.evaluate("board.setInsets({bottom: 260})")
    assert centre(territory(phone, "southAfrica"))[1] < 290


def test_the_keys_go_by_direction_and_along_routes(desk):
    expect(desk.locator('[data-territory][tabindex="0"]')).to_have_count(1)
    territory(desk, "alaska").focus()
    for key, lands_on in [
        ("Shift+ArrowLeft", "kamchatka"),
        ("Shift+ArrowRight", "alaska"),
        ("n", "northwestTerritory"),
        ("n", "alberta"),
        ("n", "kamchatka"),
        ("Shift+N", "alberta"),
        ("ArrowDown", "westernUnitedStates"),
        ("ArrowRight", "easternUnitedStates"),
    ]:
        desk.keyboard.press(key)
        assert focused(desk) == lands_on
    desk.keyboard.press("Enter")
    draw(desk, "hints: [index('peru')]")
    desk.keyboard.press("l")
    desk.keyboard.press("Space")
    assert taps(desk) == ["easternUnitedStates", "peru"]
    expect(desk.locator('[data-territory][tabindex="0"]')).to_be_focused()


@pytest.mark.parametrize("key", MAPS[:3])
def test_the_arrow_keys_reach_every_territory_and_keep_it_in_view(phone, key):
    phone.evaluate("key => mount(key)", key)
    phone.keyboard.press("Shift")
    reached, hidden = phone.evaluate("""() => {
      const buttons = shadow.querySelectorAll("[data-territory]");
      const reached = new Set([buttons[0]]);
      const hidden = [];
      for (const from of reached) {
        for (const way of ["Up", "Down", "Left", "Right"]) {
          from.focus({preventScroll: true});
          from.dispatchEvent(new KeyboardEvent("keydown", {key: `Arrow${way}`, bubbles: true}));
          const {x, y} = shadow.activeElement.getBoundingClientRect();
          if (x < -22 || x > 338 || y < 30 || y > 538) hidden.push(shadow.activeElement.dataset.territory);
          reached.add(shadow.activeElement);
        }
      }
      return [reached.size, hidden];
    }""")
    assert reached == phone.locator("[data-territory]").count()
    assert hidden == []


def test_territories_are_named_in_either_language_and_names_stay_text(desk):
    draw(desk, "owners: position.owners.map(() => 0), players: ['<b>{n}'], armies: position.armies.map(() => 4)")
    expect(territory(desk, "brazil")).to_have_accessible_name("Brazil, <b>{n}, armies 4")
    desk.evaluate("board.configure({locale: 'ja', words: words.ja})")
    expect(territory(desk, "brazil")).to_have_accessible_name("ブラジル、<b>{n}、4部隊")


def test_a_move_touches_only_its_own_counter(desk):
    touched = desk.evaluate("""() => {
      const observer = new MutationObserver(() => {});
      observer.observe(shadow, {subtree: true, attributes: true, childList: true, characterData: true});
      board.draw({...position, armies: position.armies.with(7, 99)});
      const buttons = observer.takeRecords().map(({target}) => target.closest("[data-territory]"));
      return [...new Set(buttons.map((button) => button?.dataset.territory))];
    }""")
    assert touched == ["7"]


@pytest.mark.parametrize(("motion", "pieces"), [("no-preference", 3), ("reduce", 0)])
def test_armies_march_off_one_edge_and_on_at_the_other_unless_motion_is_reduced(desk, motion, pieces):
    desk.emulate_media(reduced_motion=motion)
    added = desk.evaluate("""async () => {
      let added = 0;
      const layer = shadow.querySelector(".tk-pieces");
      new MutationObserver((records) => records.forEach((each) => added += each.addedNodes.length))
        .observe(layer, {childList: true});
      await Promise.all([board.march(index("alaska"), index("kamchatka"), {seat: 0, armies: 3}), board.flash(0, -2)]);
      return added;
    }""")
    assert added == pieces
    expect(desk.locator(".tk-marcher, .tk-delta")).to_have_count(0)


def test_a_loss_takes_the_place_of_the_last_on_its_land(desk):
    desk.emulate_media(reduced_motion="no-preference")
    shown = desk.evaluate("""async () => {
      const deltas = () => [...shadow.querySelectorAll(".tk-delta")].map((node) => node.textContent);
      for (const [t, lost] of [[0, 1], [1, 3], [0, 2]]) {
        board.flash(t, -lost);
        while (!deltas().some((text) => text.endsWith(lost))) await new Promise(requestAnimationFrame);
        for (const node of shadow.querySelectorAll(".tk-delta")) node.getAnimations()[0]?.pause();
      }
      return deltas();
    }""")
    assert [text[1:] for text in shown] == ["3", "2"]


def test_a_picture_shows_the_whole_map_and_has_no_buttons(phone):
    phone.evaluate("mount('world', {picture: true})")
    expect(phone.get_by_role("img", name="Map")).to_be_visible()
    expect(phone.get_by_role("button")).to_have_count(0)
    assert map_box(phone)["width"] == pytest.approx(360)


def test_axe_finds_nothing(phone):
    draw(phone, "marks: {chosen: index('egypt'), reach: [index('eastAfrica')]}, staged: {20: 2}, capitals: [20]")
    phone.evaluate(AXE.read_text())
    found = phone.evaluate("axe.run({preload: false, rules: {'target-size': {enabled: true}}})")
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == []


@pytest.mark.parametrize("key", ["greenland", "southAfrica", "siberia"])
def test_following_the_action_on_a_phone_leaves_no_band_above_or_below_the_map(phone, key):
    phone.evaluate("key => (board.setInsets({bottom: 50}), board.follow([index(key)]), painted())", key)
    sheet = phone.locator(".tk-map").bounding_box()
    assert sheet["y"] <= 52.5 and sheet["y"] + sheet["height"] >= 559.5


def test_a_short_phone_shows_every_regions_chip(phone):
    size = phone.viewport_size
    phone.set_viewport_size({"width": 360, "height": 290})
    try:
        phone.evaluate("mount('world')")
        expect(phone.locator("[data-region]").last).to_be_in_viewport(ratio=1)
    finally:
        phone.set_viewport_size(size)
