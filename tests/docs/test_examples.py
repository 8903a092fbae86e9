"""Runs the manual's examples that no other test does, as they are written but for their addresses."""

import asyncio
import json
import logging
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tenka_core import Rules, deal
from tenka_server.cli.logs import _JsonLines
from tests.docs.manual import PAGES, ROOT, blocks, languages
from tests.support.games import NAMES, play_out, seal_for
from tests.support.receivers import WebServer
from tests.support.served_relay import SITE_KEY, ServedRelay

HERE = "tests/docs/test_examples.py"
# The test that runs a page's examples in each language. None marks steps that install things, or need root or Docker.
RUN_BY = {
    "README.md": {"sh": None, "html": HERE},
    "client/README.md": {"js": "tests/client/package/package.test.js"},
    "examples/README.md": {"sh": None},
    "docs/bots.md": {"python": "tests/sdk/test_bot.py", "sh": HERE},
    "docs/by-post.md": {"sh": HERE},
    "docs/client.md": {
        "sh": None,
        "html": "tests/browser/embed/test_package.py",
        **dict.fromkeys(["js", "jsx"], "tests/client/package/package.test.js"),
    },
    "docs/clubs.md": {"html": "tests/browser/pages/test_clubs.py"},
    "docs/clubs-api.md": {"sh": HERE},
    "docs/embedding.md": {
        **dict.fromkeys(["html", "js", "css", "text"], "tests/browser/embed"),
        **dict.fromkeys(["sh", "json"], HERE),
        "python": "tests/web/test_embedding.py",
    },
    "docs/endings.md": {"json": HERE, "http": HERE},
    "docs/formats.md": {"json": HERE},
    "docs/guarantees.md": {"sh": "tests/faults"},
    "docs/maps.md": {"sh": None, **dict.fromkeys(["xml", "json", "text"], "tests/maps/test_command.py")},
    "docs/operating.md": {"caddyfile": "tests/browser/embed/test_behind_password.py", "sh": HERE, "json": HERE},
    "docs/performance.md": {"sh": None},
    "docs/players.md": {"sh": HERE, "json": "tests/notify/test_player_notices.py"},
    "docs/protocol.md": {"sh": HERE, "json": HERE},
    "docs/python.md": {"python": HERE},
    "docs/relay-client.md": {"js": "tests/client/relay/connection.test.js"},
    "docs/review.md": {"sh": "tests/cli/test_review.py"},
    "docs/rules.md": {"sh": HERE},
    "docs/sealed.md": {"sh": HERE, "json": HERE},
    "docs/stores.md": {"sh": HERE},
    "docs/variants.md": {"json": HERE},
}


def example(page, language, holding=""):
    (found,) = (block for block in blocks(f"docs/{page}.md", language) if holding in block)
    return found


@pytest.fixture
def shell(tmp_path):
    """Runs a script in the test's folder, with `tenka` on the path, and returns what it prints."""
    env = {name: value for name, value in os.environ.items() if not re.match(r"(?i)TENKA_|\w+_proxy", name)}
    env |= {"TENKA_DATA": str(tmp_path / "data"), "TENKA_SITE_KEY": SITE_KEY}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"

    async def run(script):
        options = {"cwd": tmp_path, "env": env, "capture_output": True, "text": True, "timeout": 120}
        done = await asyncio.to_thread(subprocess.run, ["sh", "-ec", script], **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_every_example_is_accounted_for():
    assert [(page, kind) for page in PAGES for kind in languages(page) if kind not in RUN_BY.get(page, ())] == []
    assert all((ROOT / test).exists() for tests in RUN_BY.values() for test in tests.values() if test)


def test_the_readmes_two_lines_are_those_that_the_browser_tests_embed():
    assert blocks("README.md", "html") == blocks("docs/embedding.md", "html")[:1]


def test_the_example_of_a_stored_position_runs():
    exec(example("python", "python", "resume"), {})


def test_the_python_example_prints_what_it_says(capsys):
    source = example("python", "python", "IllegalMove")
    exec(source, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", source)


def test_the_variants_are_written_as_shown():
    shown = json.loads(example("variants", "json"))
    assert list(Rules.from_data(shown).to_data().items()) == list(shown.items())


async def test_a_sealed_save_replays_and_verifies_and_its_block_is_as_shown(shell, tmp_path):
    game = play_out(deal(NAMES[:2], rounds=10, seal=seal_for(2)))
    (tmp_path / "game.json").write_text(game.to_json(), "utf-8")
    assert (await shell(example("rules", "sh"))).splitlines() == game.to_csv().splitlines()
    assert (await shell(example("sealed", "sh"))).startswith("Verified")
    assert list(json.loads(example("sealed", "json").replace("{…}", "{}"))) == list(game.sealed_for(None))


async def test_the_ten_line_bot_is_measured_and_seated(shell, served, tmp_path):
    (tmp_path / "mine.py").write_text(example("bots", "python", "def bully"))
    table = await served.client.make(players=["Ann", {"computer": "classic"}], rounds=10, seed=1)
    script = re.sub(r"http://\S+", f"{served.url}/r/{table.code}#{table.tokens[0]}", example("bots", "sh"))
    printed = await shell(re.sub(r"tenka arena .*", r"\g<0> --games 2 --jobs 1", script))
    assert "mine:bully" in printed
    assert (await table.view())["status"] == "over"


async def test_a_room_is_made_and_played_with_curl(shell, served):
    printed = await shell(example("protocol", "sh").replace("https://tenka.example", served.url))
    view, end = json.JSONDecoder().raw_decode(printed)
    assert (view["you"], json.loads(printed[end:])) == (1, [0, ["p", 1, 4]])


async def test_the_room_view_is_as_shown(served):
    shown = json.loads(example("protocol", "json", '"type": "room"'))
    table = await served.client.make(players=["Ann", "Ben"], seed=2026, rounds=10)
    await table.ok("POST", "/moves", [0, *shown["moves"]], table.tokens[shown["you"]])
    view = await table.ok("GET", "", token=table.tokens[shown["you"]])
    assert {key: view[key] for key in shown} == shown | {"room": table.code}


async def test_a_ruling_ends_the_room_of_the_example_and_its_results_are_as_shown(served):
    table = await served.client.make(SITE_KEY, **json.loads(example("endings", "json", "players")))
    request, *_, body = example("endings", "http").splitlines()
    method, path = request.split(" /api/rooms/K7MQ2XHD")
    view = await table.ok(method, path, json.loads(body), SITE_KEY)
    assert (view["endedBy"], view["winners"]) == ("ruling", [1])
    assert view["results"][0].keys() == json.loads(example("endings", "json", "place")).keys()


async def test_a_site_makes_a_room_with_curl_and_its_webhooks_are_as_shown(shell, tmp_path, no_tracebacks):
    async with WebServer() as web, ServedRelay(data=tmp_path / "data", allow_private_targets=True) as relay:
        made = json.loads(await shell(example("embedding", "sh").replace("https://tenka.example", relay.url)))
        assert [bool(token) for token in made["tokens"]] == [True, True, False]
        hook = example("by-post", "sh").replace("https://tenka.example", relay.url).replace("K7MQ2XHD", made["room"])
        assert "secret" in json.loads(await shell(re.sub(r'https://[^"]+', web.url, hook)))

        players = [{"name": "Ann", "id": "user-7"}, {"computer": "classic"}]
        table = await relay.client.make(
            SITE_KEY, players=players, rounds=10, seed=1, webhook={"url": f"{web.url}/site"}
        )
        while (await table.view_when(lambda view: view["toPlay"] != 1))["status"] == "playing":
            await table.turn()
        await relay.settle()
    shown = json.loads(example("embedding", "json"))
    calls = [json.loads(post.body) for post in web.posts if post.path == "/site"]
    (sent,) = (call for call in calls if call["type"] == shown["type"])
    assert (sent.keys(), sent["data"].keys()) == (shown.keys(), shown["data"].keys())
    assert sent["data"]["seats"][0].keys() == shown["data"]["seats"][0].keys()


async def test_rooms_are_looked_after_beside_a_running_relay(shell, served):
    table = await served.client.make(players=["Ann", "Ben"])
    printed = await shell(example("operating", "sh", "tenka rooms").replace("K7MQ2XHD", table.code))
    assert f"/r/{table.code}#" in printed
    assert [code async for code, _ in served.relay.store.rooms()] == []


async def test_a_player_is_made_with_curl_and_looked_after(shell, served, tmp_path):
    table = await served.client.make(players=["Ann", "Ben"])
    script = example("players", "sh").replace("https://tenka.example", served.url).replace("K7MQ2XHD", table.code)
    printed = await shell(script.replace("TOKEN", table.tokens[0]))
    me = json.loads(printed[printed.index('{"id"') :])
    assert [row["room"] for row in me["games"]] == [table.code]
    printed = await shell(example("operating", "sh", "tenka players").replace("4QH7K2MXD9RT3BWC", me["id"]))
    assert "/me#signin=" in printed and json.loads((tmp_path / "ann.json").read_bytes())["id"] == me["id"]
    assert await served.relay.players.is_gone(me["id"])


async def test_a_club_is_made_with_curl_backed_up_and_looked_after(shell, served, shared_redis):
    me = json.loads(await shell(example("clubs-api", "sh").replace("https://tenka.example", served.url)))
    (game,), (club,) = me["games"], me["clubs"]
    assert (game["title"], game["needs"]) == ("Spring · 1/1", "accept") and game["token"]
    prefix = {"redis": shared_redis.url, "redis_prefix": club["club"]}
    await shell(f"tenka backup all && TENKA_REDIS_PREFIX={club['club']} tenka restore all --redis {shared_redis.url}")
    async with ServedRelay(**prefix) as restored:
        await restored.client.call("DELETE", f"/api/rooms/{game['room']}/seats/{game['you']}", token=game["token"])
        await restored.settle()
        (contest,) = (await restored.client.call("GET", f"/api/clubs/{club['club']}", token=SITE_KEY)).json()[
            "contests"
        ]
        assert [(row["name"], row["points"]) for row in contest["standings"]] == [("Ann", 2), ("Ben", 0)]
    printed = await shell(example("operating", "sh", "tenka clubs").replace("7RWD4XQ2", club["club"]))
    assert "Spring, league, round 1 of 1" in printed and "Ben is an organiser of Tuesday Tenka." in printed
    assert [name async for name, _ in served.relay.store.logs("club")] == []


async def test_a_backup_is_as_shown_and_restores_to_both_stores(shell, served, shared_redis, tmp_path):
    table = await served.client.make(players=["Ann", "Ben"])
    script = example("stores", "sh").replace("/srv/tenka", "restored").replace("redis://host", shared_redis.url)
    await shell(f"export TENKA_REDIS_PREFIX={table.code}\n{script}")
    lines = [json.loads(line) for line in (await shell("gzip -dc games.jsonl.gz")).splitlines()]
    shown = [json.loads(line) for line in example("formats", "json").splitlines()]
    assert list(dict.fromkeys(map(tuple, lines))) == list(map(tuple, shown))
    assert (await shell("gzip -dc games.jsonl.gz | sed '$d' | sha256sum")).startswith(lines[-1]["sha256"])
    for store in ({"data": tmp_path / "restored"}, {"redis": shared_redis.url, "redis_prefix": table.code}):
        async with ServedRelay(**store) as relay:
            assert [code async for code, _ in relay.relay.store.rooms()] == [table.code]


def test_a_line_of_the_log_is_as_shown():
    line = _JsonLines().format(logging.makeLogRecord({"msg": "Hello", "levelname": "INFO"}))
    assert list(json.loads(line)) == list(json.loads(example("operating", "json")))
