"""What the board tells at a glance: names, regions, badges, and what lies out of sight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board.test_board import AXE, centre, draw, in_view, map_box, territory, touch

# The board's own size in a table of 1366 by 800.
DESK_BOARD = {"width": 1008, "height": 634}

# The browser's own geometry is the judge here, not the grid that the labels were laid out by.
NAMES = """async () => {
  await painted();
  await rested();
  const all = (selector) => [...shadow.querySelectorAll(selector)];
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const within = ([x, y], box) => x > box.left - 2 && x < box.right + 2 && y > box.top - 2 && y < box.bottom + 2;
  const corner = shadow.querySelector(".tk-labels").getBoundingClientRect();
  const leaders = [...shadow.querySelector(".tk-pointers path").getAttribute("d").matchAll(/M(.+?)L([^M]+)/g)].map(
    ([, ...ends]) => ends.map((end) => end.split(",").map((at, axis) => Number(at) + [corner.x, corner.y][axis])),
  );
  const counters = all(".tk-territory .tk-counter").map((node) => node.getBoundingClientRect());
  const names = all("[data-names]:not([hidden])");
  const faults = names.flatMap((node) => {
    const [t, box] = [Number(node.dataset.names), node.getBoundingClientRect()];
    const land = all(".tk-land")[t];
    const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
    const home = land.isPointInFill(middle.matrixTransform(land.getScreenCTM().inverse()));
    const points = leaders.some(([from, to]) => within(from, box) && within(to, counters[t]));
    const others = [...names, ...all(".tk-region:not([hidden])")].filter((other) => other !== node);
    return [
      !home && !points && "strays",
      node.scrollWidth > box.width + 1 && "spills",
      counters.some((counter) => overlap(box, counter)) && "covers a counter",
      others.some((other) => overlap(box, other.getBoundingClientRect())) && "covers a label",
    ].flatMap((fault) => (fault ? `${map.territories[t].key} ${fault}` : []));
  });
  const unnamed = map.territories.filter((_, t) => shadow.querySelector(`[data-names="${t}"]`).hidden);
  return { faults, unnamed: unnamed.map(({ key }) => key) };
}"""
COVERED_COUNTS = """() => {
  const counts = [...shadow.querySelectorAll(".tk-territory .tk-count")];
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const digits = counts.map((count) => count.getBoundingClientRect());
  return map.territories.flatMap(({ key }, t) => [3, 24].flatMap((added) => {
    board.draw({ ...position, staged: { [t]: added } });
    const badge = shadow.querySelector(".tk-staged").getBoundingClientRect();
    return badge.width && digits.every((box, other) => other === t || !overlap(badge, box)) ? [] : key;
  }));
}"""


@pytest.fixture
def laptop(desk):
    size = desk.viewport_size
    desk.set_viewport_size(DESK_BOARD)
    yield desk
    desk.set_viewport_size(size)


@pytest.mark.parametrize("locale", ["en", "ja"])
@pytest.mark.parametrize("key", ["world", "europe", "japan"])
def test_every_name_lies_on_its_own_land_or_points_to_it(laptop, phone, key, locale):
    for page in (laptop, phone):
        page.evaluate("([key, locale]) => mount(key, {locale})", [key, locale])
    whole = laptop.evaluate(NAMES)
    assert whole["faults"] == []
    if key != "japan":
        assert whole["unnamed"] == []
    assert phone.evaluate(NAMES)["faults"] == []

    # A name that has no room on the whole map has it once its region fills the board.
    for region in laptop.evaluate(
        "keys => [...new Set(keys.map((k) => map.territories[index(k)].continent))]", whole["unnamed"]
    ):
        laptop.evaluate("region => board.showRegion(region)", region)
        assert laptop.evaluate(NAMES) == {"faults": [], "unnamed": []}
    phone.evaluate("board.showRegion(map.continents[2].key)")
    assert phone.evaluate(NAMES)["faults"] == []


@pytest.mark.parametrize("key", ["world", "europe", "japan"])
def test_a_placements_badge_covers_no_other_count(phone, key):
    phone.evaluate("key => mount(key)", key)
    assert phone.evaluate(COVERED_COUNTS) == []
    phone.evaluate("board.showRegion(null)")
    assert phone.evaluate(COVERED_COUNTS) == []


def test_markers_at_the_edges_count_my_lands_out_of_sight_and_lead_to_the_worst_threat(phone):
    own = "['alaska', 'peru', 'egypt', 'japan', 'siam', 'easternAustralia'].map(index)"
    draw(phone, f"own: {own}, threatened: ['easternAustralia', 'japan', 'egypt'].map(index)")
    markers = phone.locator(".tk-edge:visible")
    expect(markers).to_have_count(2)
    expect(markers.first).to_have_accessible_name("Your lands off to the left: 2")
    expect(markers.last).to_have_accessible_name("Your lands off to the right: 3, 2 under threat")
    expect(territory(phone, "egypt")).to_have_accessible_name(re.compile("under threat$"))
    expect(territory(phone, "egypt").locator(".tk-threat")).to_be_visible()

    phone.evaluate(AXE.read_text())
    assert phone.evaluate("axe.run({preload: false}).then(({violations}) => violations.map(({id}) => id))") == []

    markers.last.tap()
    expect(markers).to_have_count(1)
    assert in_view(phone, "easternAustralia")
    expect(markers).to_have_accessible_name("Your lands off to the left: 3, 1 under threat")
    assert phone.evaluate("taps") == []
    markers.press("Enter")
    expect(territory(phone, "egypt")).to_be_focused()
    phone.locator('[data-region=""]').tap()
    expect(markers).to_have_count(0)


def test_the_whole_world_fills_most_of_an_upright_phone_and_is_true_to_shape_on_a_desk(phone, desk):
    phone.locator('[data-region=""]').tap()
    box = map_box(phone)
    assert box["width"] <= 360 and box["height"] > 0.6 * (560 - 52)
    x, y = centre(territory(phone, "argentina"))
    phone.touchscreen.tap(x, y + 28)
    assert phone.evaluate("taps") == [phone.evaluate("index('argentina')")]
    box = map_box(desk)
    assert box["width"] / box["height"] == pytest.approx(2000 / 984, rel=0.01)


def test_a_regions_chip_says_how_near_each_player_is_and_lights_the_region(desk):
    holders = "{northAfrica: 2, egypt: -1}[key] ?? 1"
    draw(desk, f"owners: map.territories.map(({{key}}) => ({holders}))")
    chip = desk.locator('[data-region="africa"]')
    expect(chip).to_have_accessible_name("Africa +3, Ben 4 of 6, Cho 1 of 6")
    expect(chip.locator('[data-text="4/6"]')).to_be_visible()
    ben, cho, neutral = (share.bounding_box()["width"] for share in chip.locator(".tk-shares i").all())
    assert (ben / cho, neutral / cho) == pytest.approx((4, 1), rel=0.05)
    chip.hover()
    assert desk.evaluate("""["congo", "india"].map((key) =>
      shadow.querySelector(".tk-spotlight").isPointInFill(new DOMPoint(...shapes.labels[index(key)])))""") == [
        False,
        True,
    ]


def test_a_route_has_an_arrow_for_each_step_and_keeps_its_end_in_view(phone):
    draw(
        phone, "marks: {chosen: index('ukraine'), route: ['ukraine', 'ural', 'china', 'mongolia', 'japan'].map(index)}"
    )
    expect(phone.locator(".tk-arrow")).to_have_count(4)
    assert in_view(phone, "japan")


def test_markers_keep_off_the_regions_names_and_a_pinch_may_begin_on_one(phone):
    covered = phone.evaluate("""async () => {
      await rested();
      const boxes = (selector) => [...shadow.querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
      const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const regions = boxes(".tk-region:not([hidden])");
      return map.territories.filter((_, t) => {
        board.draw({...position, own: [t]});
        return boxes(".tk-edge:not([hidden])>span").some((marker) => regions.some((name) => overlap(marker, name)));
      }).map(({key}) => key);
    }""")
    assert covered == []

    draw(phone, "own: [index('japan')]")
    x, y = centre(phone.locator(".tk-edge:visible"))
    before = map_box(phone)["width"]
    touch(phone, [(x, y), (x - 200, y)], [(x - 20, y), (x - 180, y)], [(x - 40, y), (x - 160, y)])
    assert map_box(phone)["width"] < 0.8 * before
    assert phone.evaluate("taps") == []


def test_the_map_is_in_sight_after_the_board_is_moved_in_the_page_or_put_back_hidden(phone):
    egypt = territory(phone, "egypt")
    phone.evaluate("shadow.append(shadow.querySelector('.tk-board'))")
    expect(egypt).to_be_in_viewport()
    phone.evaluate("""async () => {
      const root = shadow.querySelector(".tk-board");
      root.style.display = "none";
      shadow.append(root);
      await painted();
      root.style.display = "";
    }""")
    expect(egypt).to_be_in_viewport()
