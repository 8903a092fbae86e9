import json

from playwright.sync_api import expect

from tests.browser.conftest import ROOT
from tests.support.table_player import TablePlayer

SAVED = ROOT / "tests/data/conformance"


def open_record(page):
    table = TablePlayer(page)
    table.press("menu")
    table.press("record")
    expect(page.get_by_role("dialog", name="Record of the game")).to_be_visible()
    return table


def load(page, path, content):
    path.write_bytes(content)
    page.locator("input[type=file]").set_input_files(path)


def saved(table, kind):
    with table.page.expect_download() as download:
        table.press(f"save-{kind}")
    return download.value.path().read_bytes()


def test_a_game_saved_by_notepad_loads_and_saves_again_in_every_form(page, tmp_path):
    original = (SAVED / "saved-europe.json").read_text(encoding="utf-8")
    page.evaluate("mount({seed: 1, computers: [false, false, false]})")
    open_record(page)
    load(page, tmp_path / "game.json", original.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator("[data-territory]")).to_have_count(49)
    if json.loads(original)["state"]["phase"] == "over":
        page.get_by_role("dialog", name="Results").press("Escape")

    table = open_record(page)
    assert json.loads(saved(table, "json")) | {"generator": ""} == json.loads(original) | {"generator": ""}
    assert saved(table, "csv") == (SAVED / "saved-europe.csv").read_bytes()
    last_line = saved(table, "txt").decode().splitlines()[-1]
    expect(page.locator(".tk-sheet .tk-log p").last).to_have_text(last_line)


def test_a_wrong_file_names_the_cause_and_the_game_stays(page, tmp_path):
    page.evaluate("mount({seed: 2026, computers: [false, false, false]})")
    open_record(page)
    good = {"format": 2, "seed": 2026, "players": ["A", "B", "C"], "rounds": 10, "placing": "auto", "moves": []}
    wrong = {
        "empty.json": b"",
        "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "old.json": json.dumps(good | {"format": 1}).encode(),
        "chess.json": json.dumps(good | {"game": "chess"}).encode(),
        "&lt;cheat.json": json.dumps(good | {"moves": [["p", 1, 4], ["a", 0, 1, 3]]}).encode(),
        "huge.json": b" " * (16 * 2**20 + 1),
    }
    causes = []
    for name, content in wrong.items():
        load(page, tmp_path / name, content)
        expect(page.locator(".tk-problem")).to_contain_text(f"{name} was not loaded.")
        causes.append(page.locator(".tk-problem").inner_text().split("loaded. ")[1])
    assert len(set(causes)) == len(wrong)
    assert "2" in causes[4]
    assert page.evaluate("[local.game().seed, local.game().players[0]]") == [2026, "You"]


def test_the_viewer_steps_scrubs_and_gives_a_link_to_a_move(open_page):
    page = open_page(before="delete Navigator.prototype.clipboard")
    page.evaluate("""() => {
      window.told = [];
      const options = {onReplay: (at) => told.push(at), linkTo: (at) => `http://relay.test/r/ROOM?move=${at}`};
      seat(gameAt((game) => game.moves.length === 100), [], options);
      room.table.replay({at: 1});
    }""")
    table = TablePlayer(page)
    expect(page.get_by_role("status")).to_contain_text("Ben places 4 on")
    table.press("back")
    table.button("scrub").fill("60")
    table.press("on")
    shown = [land["armies"] for land in table.look()["lands"]]
    assert shown == page.evaluate("gameAt((game) => game.moves.length === 61).armies")

    page.evaluate("room.play()")
    assert table.moves_shown() == 61
    expect(table.button("scrub")).to_have_attribute("max", "101")
    table.press("link")
    expect(page.get_by_role("textbox")).to_have_value("http://relay.test/r/ROOM?move=61")
    table.press("close")
    table.press("leave")
    assert (table.moves_shown(), page.evaluate("told")) == (101, [1, 0, 60, 61, None])
