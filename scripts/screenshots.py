"""Takes the README's pictures from a real relay. Run `make screenshots`."""

import io
import random
import shutil
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.local_relay import local_relay
from tenka_core import Blitz, Game, deal
from tenka_core.computers import classic

PICTURES = Path(__file__).parents[1] / "docs/images"
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SCREENS: dict[str, dict[str, Any]] = {
    "desk": {"viewport": {"width": 1280, "height": 740}},
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "color_scheme": "dark"},
}


def mid_attack() -> tuple[Game, Blitz]:
    """Returns a game some rounds in, and the attack that its player is about to make."""
    game, source = deal(["Ann", "Ben", "Cho", "Dee"], seed=2026), random.Random(4).random
    while True:
        move = classic(game.view(game.to_play), source)
        if game.round >= 4 and isinstance(move, Blitz) and game.armies[move.target] > 1:
            return game, move
        game = game.play(move)


def take(browser: Browser, name: str, link: str, attack: Blitz) -> None:
    page = browser.new_context(**SCREENS[name], device_scale_factor=1.5, reduced_motion="reduce").new_page()
    page.goto(link, wait_until="networkidle")
    page.add_locator_handler(page.locator("[data-panel=missed] [data-act=close]"), lambda close: close.click())
    for territory in (attack.source, attack.target):
        page.locator(f'[data-territory="{territory}"]').click()
    page.locator("[data-act=blitz]").wait_for()
    page.mouse.move(0, 0)
    Image.open(io.BytesIO(page.screenshot())).save(PICTURES / f"{name}.webp", quality=88)


def main() -> None:
    game, attack = mid_attack()
    PICTURES.mkdir(exist_ok=True)
    with local_relay() as relay, sync_playwright() as playwright:
        room = relay.post("/api/rooms", content=f'{{"game": {game.to_line()}}}').json()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[ONLY_LOOPBACK])
        # The others are at the table too.
        for seat, token in enumerate(room["tokens"]):
            if seat != game.to_play:
                browser.new_page().goto(f"{room['url']}#{token}")
        for name in SCREENS:
            take(browser, name, f"{room['url']}#{room['tokens'][game.to_play]}", attack)


if __name__ == "__main__":
    main()
