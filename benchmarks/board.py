"""Times the board alone on a phone-sized screen, with Chromium's CPU slowed four times.

Run `python -m benchmarks.board`. Each figure is in milliseconds, from a change to the end of the main thread's
work on the frame that shows it.
"""

import statistics

from benchmarks.static_site import static_site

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


def main() -> None:
    with static_site() as (browser, site):
        page = browser.new_page(viewport={"width": 360, "height": 560}, reduced_motion="reduce")
        page.goto(f"{site}/tests/browser/board/page.html")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for key in ("world", "crowded"):
            page.evaluate("key => mount(key)", key)
            count = page.locator("[data-territory]").count()
            for change in ("choose", "place", "pan", "zoom"):
                times = page.evaluate(TIMED, change)
                median = statistics.median(times)
                print(f"{count:3} territories  {change:6}  median {median:5.1f}  worst {max(times):5.1f}")


if __name__ == "__main__":
    main()
