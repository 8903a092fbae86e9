"""Draw the installed app's icons from `client/pages/icons/icon.svg`, with Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).resolve().parent.parent / "client/pages/icons"
SIZES = (180, 192, 512)


def main() -> None:
    # A phone cuts the corners itself, and would show black behind rounded ones.
    square = (ICONS / "icon.svg").read_text("utf-8").replace(' rx="12"', "")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f"<style>body{{margin:0}}svg{{display:block}}</style>{square}")
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=ICONS / f"icon-{size}.png")


if __name__ == "__main__":
    main()
