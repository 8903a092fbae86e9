"""Counts the bytes that a seated player's phone fetches to open a room, headers included, with nothing cached.

Run `python -m benchmarks.first_load`. The page is served over plain http under a host name, as on a LAN.
"""

import shutil
import sys

from playwright.sync_api import Browser, sync_playwright

from benchmarks.local_relay import local_relay


def transferred(browser: Browser, address: str, lang: str) -> dict[str, int]:
    """Returns the bytes of each response, up to the time that the table is drawn and the network is quiet."""
    context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True, locale=lang)
    page = context.new_page()
    names: dict[str, str] = {}
    sizes: dict[str, int] = {}
    tools = context.new_cdp_session(page)
    tools.on("Network.requestWillBeSent", lambda sent: names.update({sent["requestId"]: sent["request"]["url"]}))
    tools.on("Network.loadingFinished", lambda end: sizes.update({names[end["requestId"]]: end["encodedDataLength"]}))
    tools.send("Network.enable")
    page.goto(address, wait_until="networkidle")
    page.wait_for_selector("[data-territory]")
    page.wait_for_load_state("networkidle")
    context.close()
    return sizes


def main() -> None:
    with local_relay() as relay, sync_playwright() as playwright:
        room = relay.post("/api/rooms", json={"players": ["Ann", "Ben", "Cho"], "seed": 2026}).json()
        link = f"http://party.test:{relay.base_url.port}/r/{room['room']}#{room['tokens'][1]}"
        rules = "--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[rules])
        for lang in ("en", "ja"):
            sizes = transferred(browser, link, lang)
            print(f"{lang}: {sum(sizes.values()) / 1000:.1f} kB in {len(sizes)} responses")
            for name, size in sorted(sizes.items(), key=lambda item: -item[1]) if "-v" in sys.argv else ():
                print(f"  {size:6}  {name.partition('#')[0]}")


if __name__ == "__main__":
    main()
