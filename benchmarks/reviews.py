"""Times the review of a game of 1,000 moves, and what twenty at once do to other people's games.

Run `python -m benchmarks.reviews`. Both parts use a relay on SQLite, and finished games of four planners.

1. A phone whose CPU is slowed four times opens the finished room, with nothing cached. The times run from the last
   position's being painted: to the standings, the chart, the dice's figures, and the computer's turns, which are asked
   for at once.
2. In one new room after another, a person takes a turn and three planners answer with no pauses. Both are timed for ten
   seconds alone, and for ten beside twenty reviews, all of which were asked for at once.
"""

import json
import os
import random
import shutil
import statistics
import time
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.local_relay import local_relay
from tenka_core import deal
from tenka_core.computers import planner

_SECONDS = 10
_AT_ONCE = 20
_PHONES = 3

# Notes when each part first shows, and asks for the computer's turns as soon as it can.
_WATCH = """
window.seen = {};
new MutationObserver(() => {
  const parts = {
    over: "[data-turn=over]", standings: ".tk-verdict", chart: ".tk-chances", dice: ".tk-swing", whole: ".tk-better",
  };
  for (const [name, selector] of Object.entries(parts)) {
    if (!seen[name] && document.querySelector(selector)) {
      seen[name] = Infinity;
      requestAnimationFrame(() => setTimeout(() => (seen[name] = performance.now())));
    }
  }
  if (!window.asked && (window.asked = document.querySelector("[data-act=ask-review]"))) asked.click();
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


def _long_games() -> Iterator[dict[str, Any]]:
    """Yields finished games of 900 to 1,200 moves."""
    for seed in count(1):
        game, chance = deal(["Ann", "Ben", "Cho", "Dee"], seed=seed), random.Random(seed).random
        while not game.over:
            game = game.play(planner(game.view(game.to_play), chance))
        if 900 <= game.move_count <= 1200:
            yield json.loads(game.to_json())


def _room(relay: httpx.Client, **body: Any) -> Any:
    return relay.post("/api/rooms", json=body).raise_for_status().json()


def _on_a_phone(relay: httpx.Client, games: list[dict[str, Any]]) -> None:
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[rules])
        for game in games:
            context = browser.new_context(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
            context.add_init_script(_WATCH)
            page = context.new_page()
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            page.goto(_room(relay, game=game)["url"])
            page.wait_for_function("() => seen.whole < Infinity && seen.dice < Infinity", timeout=120_000)
            seen = page.evaluate("seen")
            times = ", ".join(
                f"{part} {(seen[part] - seen['over']) / 1000:.2f} s" for part in ("standings", "chart", "dice", "whole")
            )
            print(f"{len(game['moves'])} moves: {times}")
            context.close()


def _await_first_seat(relay: httpx.Client, path: str, token: dict[str, str]) -> Any:
    while (view := relay.get(path, headers=token).json())["toPlay"] != 0:
        time.sleep(0.005)
    return view


def _others_play(relay: httpx.Client) -> str:
    """Returns how long a person's moves take to be answered, and how long the planners' turns after them take."""
    moves, turns, until = [], [], time.monotonic() + _SECONDS
    while time.monotonic() < until:
        made = _room(relay, players=["Ann", *[{"computer": "planner"}] * 3], seed=1)
        path, token = f"/api/rooms/{made['room']}", {"Authorization": f"Bearer {made['tokens'][0]}"}
        view = _await_first_seat(relay, path, token)
        while view["toPlay"] == 0:
            sent = time.perf_counter()
            relay.post(f"{path}/moves", json=[len(view["moves"]), view["legal"][-1]], headers=token).raise_for_status()
            moves.append((time.perf_counter() - sent) * 1000)
            view = relay.get(path, headers=token).json()
        _await_first_seat(relay, path, token)
        turns.append((time.perf_counter() - sent) * 1000 / 3)
    return ", ".join(
        f"{what} {statistics.median(times):.0f} ms (worst of {len(times)}: {max(times):.0f})"
        for what, times in (("a person's move", moves), ("a planner's turn", turns))
    )


def main() -> None:
    os.environ |= {"TENKA_RATE_LIMITS": "false", "TENKA_COMPUTER_DELAY_MS": "0"}
    games = list(islice(_long_games(), _PHONES))
    with local_relay() as relay:
        _on_a_phone(relay, games)
        _others_play(relay)  # Starts the computers' worker.
        print(f"Alone: {_others_play(relay)}")
        paths = [f"/api/rooms/{_room(relay, game=games[n % _PHONES])['room']}/review" for n in range(_AT_ONCE)]
        for path in paths:
            relay.get(path).raise_for_status()
        beside = _others_play(relay)
        waiting = sum(relay.get(path).status_code == 202 for path in paths)
        print(f"Beside {_AT_ONCE} reviews, of which {waiting} outlasted it: {beside}")


if __name__ == "__main__":
    main()
