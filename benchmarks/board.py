"""Times the board alone on a phone-sized screen, with Chromium's CPU slowed four times.

Run `python benchmarks/board.py`. Each figure is in milliseconds, from a change to the end of the main thread's
work on the frame that shows it.
"""

import functools
import shutil
import statistics
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
TIMED = """async (change) => {
  const viewport = shadow.querySelector(".tk-viewport");
  const wheel = (init) => viewport.dispatchEvent(new WheelEvent("wheel", {clientX: 180, clientY: 300, ...init}));
  const own = position.owners.flatMap((seat, t) => (seat ? [] : [t]));
  const changes = {
    choose(n) {
      const chosen = own[(own.length >> 1) + (n % 3)];
      board.draw({...position, ...(n % 2 ? {hints: own} : {marks: {chosen, reach: map.neighbours[chosen]}})});
    },
    place: (n) => board.draw({...position, hints: own, armies: position.armies.with(own[3], n)}),
    pan: (n) => wheel({deltaX: n < 15 ? 8 : -8}),
    zoom: (n) => wheel({deltaY: n < 15 ? -25 : 25}),
  };
  const times = [];
  for (let n = 0; n < 30; n++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    changes[change](n);
    await new Promise((done) => scheduler.postTask(done, {priority: "user-blocking"}));
    times.push(performance.now() - began);
  }
  return times;
}"""


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_QuietFiles, directory=str(ROOT)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 360, "height": 560}, reduced_motion="reduce")
        page.goto(f"http://127.0.0.1:{server.server_port}/tests/browser/board/page.html")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for key in ("world", "crowded"):
            page.evaluate("key => mount(key)", key)
            count = page.locator("[data-territory]").count()
            for change in ("choose", "place", "pan", "zoom"):
                times = page.evaluate(TIMED, change)
                median = statistics.median(times)
                print(f"{count:3} territories  {change:6}  median {median:5.1f}  worst {max(times):5.1f}")
        browser.close()
    server.shutdown()


if __name__ == "__main__":
    main()
