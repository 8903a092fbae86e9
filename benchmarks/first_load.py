"""Counts the bytes that a seated player's phone fetches to open a room, headers included, with nothing cached.

Run `python -m benchmarks.first_load`. The page is served over plain http under a host name, as on a LAN.
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from typing import Any

from playwright.sync_api import Browser, sync_playwright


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


def make_room(port: int) -> Any:
    body = json.dumps({"players": ["Ann", "Ben", "Cho"], "seed": 2026}).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            return json.load(opener.open(f"http://127.0.0.1:{port}/api/rooms", body))
        except OSError:
            time.sleep(0.1)
    raise SystemExit("The relay didn't start.")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        serve = [sys.executable, "-m", "tenka_server", "serve", "--host", "127.0.0.1", "--port", str(port)]
        relay = subprocess.Popen([*serve, "--data", data], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            room = make_room(port)
            rules = "--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND"
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[rules])
            for lang in ("en", "ja"):
                sizes = transferred(browser, f"http://party.test:{port}/r/{room['room']}#{room['tokens'][1]}", lang)
                print(f"{lang}: {sum(sizes.values()) / 1000:.1f} kB in {len(sizes)} responses")
                for name, size in sorted(sizes.items(), key=lambda item: -item[1]) if "-v" in sys.argv else ():
                    print(f"  {size:6}  {name.partition('#')[0]}")
        finally:
            relay.terminate()
            relay.wait()


if __name__ == "__main__":
    main()
