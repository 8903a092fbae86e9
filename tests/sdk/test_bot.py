"""`tenka bot` and the manual's examples, run as their reader would."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

from tenka_server.sdk import make_room, watch

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
BOT, SCRIPT = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


async def python(folder, *arguments):
    command = [sys.executable, "-P", *arguments]
    return await asyncio.to_thread(subprocess.run, command, cwd=folder, capture_output=True, text=True, timeout=120)


async def bot(folder, *arguments):
    return await python(folder, "-m", "tenka_server", "bot", *arguments)


async def test_the_manuals_ten_line_bot_joins_a_lobby_and_plays_to_the_end(relay, tmp_path):
    assert len(BOT.splitlines()) == 10
    (tmp_path / "mine.py").write_text(BOT)
    made = await make_room(relay.url, seats=2, rounds=10, sealed=True)
    async with watch(made.host_link) as host:
        await host.call("POST", "/computers", {"level": "planner"})
        running = asyncio.create_task(bot(tmp_path, made.url, "--player", "mine:bully"))
        await host.until(lambda: len(host.view["seats"]) == 2)
        await host.start()
        run = await running
        assert (run.returncode, run.stderr) == (0, "")
        await host.until(lambda: host.status == "over")
    assert host.game.table.players[1] == "Bully"
    assert run.stdout.endswith(f"won in round {host.game.round}. The dice and cards are verified.\n")


async def test_the_manuals_script_plays_a_sealed_game(relay, tmp_path):
    run = await python(tmp_path, "-c", SCRIPT, relay.url)
    assert run.stdout.endswith("Verified: True\n"), run.stderr


async def test_a_failing_bot_is_named_and_its_link_seats_the_next(relay, tmp_path):
    (tmp_path / "bad.py").write_text("def lawless(view, random): return ['t']\ndef clumsy(view, random): 1 / 0")
    made = await make_room(relay.url, players=[{"computer": "classic"}, "Ben"], seed=2026, rounds=10)
    link = made.seat_links[1]
    for player, problem in (("bad:lawless", "it returned ['t']. "), ("bad:clumsy", "it raised ZeroDivisionError")):
        run = await bot(tmp_path, link, "--player", player)
        assert (run.returncode, run.stderr.count("\n")) == (1, 1)
        assert re.match(rf"{player} failed in seat 1 at move \d+ of seed 2026: {re.escape(problem)}", run.stderr)
        link = run.stdout.split()[-1]
    assert " won in round " in (await bot(tmp_path, link)).stdout


async def test_a_bare_code_is_answered_with_what_a_link_looks_like(tmp_path):
    run = await bot(tmp_path, "K7MQ2XHD")
    assert (run.returncode, run.stderr) == (
        1,
        "'K7MQ2XHD' is not a room's link, which looks like http://HOST:PORT/r/CODE.\n",
    )
