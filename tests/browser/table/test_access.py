import pytest
from playwright.sync_api import expect

from tests.support.table_player import TablePlayer

MID_GAME = """(options) => {
  const game = gameAt((g) => g.phase === "reinforce" && g.hands[g.toPlay].length === 4, options);
  seat(game, [game.toPlay]);
  room.table.show({deadline: Date.now() + 6e5, seats: [{connected: false}, {computer: "classic"}]});
}"""
MISFITS = """() => [...box.querySelectorAll(".tk-dock, .tk-bar, .tk-dock [data-act], .tk-bar [data-act], .tk-strip")]
  .filter((part) => {
    const { width, height, right, bottom } = part.getBoundingClientRect();
    const spills = part.scrollWidth > part.clientWidth + 3 || right > innerWidth || bottom > innerHeight;
    return width && (spills || Math.min(width, height) < 44);
  })
  .map((part) => part.dataset.act ?? part.className)"""
FOCUS = """() => {
  const { act, light } = document.activeElement.dataset;
  return { act, light, armies: Number(document.activeElement.querySelector(".tk-count")?.textContent) };
}"""


def test_a_whole_game_can_be_played_by_keyboard(page):
    page.evaluate("mount({players: ['Ann', 'Ben'], rounds: 10, seed: 4, computerDelayMs: 0})")
    table, keys = TablePlayer(page), page.keyboard

    def go_to(wanted, key="Tab"):
        for _ in range(60):
            if wanted(page.evaluate(FOCUS)):
                return
            keys.press(key)
        pytest.fail("The keys never got there.")

    def press(act):
        go_to(lambda focus: focus.get("act") == act)
        keys.press("Enter")

    def tap(light, least=1):
        go_to(lambda focus: focus["light"] is not None)
        go_to(lambda focus: focus["light"] == light and focus["armies"] >= least, "l")
        keys.press("Enter")

    battles = 0
    while table.wait_for_turn():
        seen = table.look()
        acts = seen["acts"]
        strongest = max((land["armies"] for land in seen["lands"] if land["light"] == "hint"), default=0)
        if offered := next((act for act in ("confirm", "move", "anyway", "rest", "trade") if act in acts), None):
            press(offered)
        elif seen["phase"] == "reinforce":
            tap("hint")
        elif seen["phase"] == "attack" and strongest > 4 and battles < 2:
            tap("hint", strongest)
            tap("reach")
            assert page.evaluate(FOCUS)["act"] == "blitz"
            keys.press("Enter")
            battles += 1
        else:
            keys.press("Escape")
            press("endAttack" if seen["phase"] == "attack" else "endTurn")
    assert battles == 2
    expect(page.get_by_role("dialog", name="Results")).to_be_focused()


@pytest.mark.parametrize(("size", "scheme"), [((360, 740), "light"), ((1280, 800), "dark")])
def test_axe_finds_nothing(open_page, axe, size, scheme):
    page = open_page(size, color_scheme=scheme)
    page.evaluate(MID_GAME, {})
    table = TablePlayer(page)
    for act in ("help", "menu", "cards") if size[0] < 900 else ("record",):
        table.press(act)
        expect(page.locator(f"[data-panel={act}]")).to_be_visible()
        assert axe(page) == []
        table.press("close")
    page.evaluate("while (room.game.phase !== 'occupy') room.play(); room.table.show({mine: [room.game.toPlay]})")
    for other in ("light", "dark"):
        page.emulate_media(color_scheme=other)
        assert axe(page) == []
    page.emulate_media(color_scheme=scheme)
    page.evaluate("while (room.game.phase !== 'over') room.play()")
    expect(page.get_by_role("dialog", name="Results")).to_be_visible()
    assert axe(page) == []


@pytest.mark.parametrize("size", [(300, 600), (740, 360)])
def test_targets_are_44_pixels_and_nothing_spills_or_scrolls(open_page, size):
    page = open_page(size)
    page.evaluate(MID_GAME, {"players": ["Wolfeschlegelsteinha"] * 6})
    table = TablePlayer(page)
    assert page.evaluate(MISFITS) == []
    page.evaluate("while (room.game.phase === 'reinforce') room.play()")
    assert table.line_up_attack()
    assert page.evaluate(MISFITS) == []
    page.evaluate("room.play(); room.table.set({linkTo: String})")
    assert page.evaluate(MISFITS) == []
    page.evaluate("room.table.replay({at: 9})")
    assert page.evaluate(MISFITS) == []
