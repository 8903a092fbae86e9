"""Times the whole table with Chromium's CPU slowed four times, on a phone-sized screen and on a desk.

Run `python -m benchmarks.table`. Each figure is in milliseconds, up to the end of the main thread's work on the
frame that shows the change. `cpu` is the thread's own time for each repeat, which other programs disturb less.
"""

import statistics

from benchmarks.static_site import static_site

SLOWDOWN = 4

# One army and one die at a time make a long game.
LONG_GAME = """async () => {
  const { playTenka } = await import("/client/rules/play.js");
  const { tenkaMoves } = await import("/client/rules/moves.js");
  const { gameFromView } = await import("/client/rules/room.js");
  let game = gameAt(undefined, { players: [..."ABCDEF"], rounds: 60, placing: "hand" });
  while (game.moves.length < 3000 || game.phase !== "reinforce") {
    const moves = tenkaMoves(game);
    const throws = moves.filter((move) => move.dice === 1);
    const placing = moves.filter((move) => move.armies === 1);
    const choices = { attack: throws, reinforce: placing, fortify: moves }[game.phase] ?? [];
    game = playTenka(game, choices[game.moves.length % choices.length] ?? moves.at(-1));
    if (game.phase === "over") throw new Error(`The game ended after ${game.moves.length} moves.`);
  }
  const { seed, players, rounds, placing } = game;
  const view = { table: { seed, players, rounds, placing }, moves: game.moves.map(writeTenkaMove) };
  const press = (selector) => box.querySelector(selector)?.click();
  const lit = (light, n) => {
    const all = box.querySelectorAll(`[data-light=${light}]`);
    all[n % all.length].click();
  };
  window.steps = {
    open() {
      window.room?.table.destroy();
      seat(gameFromView(view), [game.toPlay]);
    },
    place: (n) => (n % 2 ? press("[data-act=undo]") : lit("hint", n)),
    choose(n) {
      if (!n) room.table.show({ game: (room.game = { ...room.game, phase: "attack" }) });
      else if (n % 3 === 1) lit("hint", n);
      else if (n % 3 === 2) lit("reach", 0);
      else press("[data-act=cancel]");
    },
    move: () => room.play(),
  };
}"""
TIMED = """async ([step, repeats]) => {
  const times = [];
  for (let n = 0; n < repeats; n++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    steps[step](n);
    await new Promise((done) => scheduler.postTask(done, { priority: "user-blocking" }));
    times.push(performance.now() - began);
  }
  return times;
}"""


def main() -> None:
    with static_site() as (browser, site):
        for screen, width, height in (("phone", 360, 740), ("desk", 1280, 800)):
            page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
            page.goto(f"{site}/tests/browser/table/page.html")
            page.evaluate(LONG_GAME)
            tools = page.context.new_cdp_session(page)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})
            tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            for step, repeats in (("open", 5), ("place", 30), ("choose", 30), ("move", 30)):
                before = tools.send("Performance.getMetrics")["metrics"]
                times = page.evaluate(TIMED, [step, repeats])
                after = tools.send("Performance.getMetrics")["metrics"]
                began, ended = (next(m["value"] for m in at if m["name"] == "TaskDuration") for at in (before, after))
                cpu = (ended - began) * 1000 / repeats
                median = statistics.median(times)
                print(f"{screen:5}  {step:6}  median {median:6.1f}  worst {max(times):6.1f}  cpu {cpu:6.1f}")
                page.wait_for_load_state("networkidle")
            page.close()


if __name__ == "__main__":
    main()
