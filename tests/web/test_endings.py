"""Walkovers, forfeits, rulings and banks, over the API and to the programs that follow a room."""

import asyncio
import contextlib
import itertools
import json

import pytest

from tenka_core import deal, verify
from tenka_server import sdk
from tenka_server.eventlog.durations import HOUR, SECOND
from tenka_server.hub import heartbeat
from tests.support.released import released_folder, released_python
from tests.support.served_relay import SITE_KEY, Clock, ServedRelay

TWO = {"players": ["Ann", "Ben"], "rounds": 10}

# Each follows the rooms whose links it is given, says when it is in them all, and prints how each ended.
RELEASED_SDK = """
import asyncio, json, sys
from tenka_server import sdk

async def follow(link, entered):
    async with sdk.join(link) as room:
        await entered.wait()
        async for _ in room.turns():
            await room.until(lambda: not room.my_turn)
        async for _ in room.follow():
            pass
        return [room.status, room.view["winners"], room.verified]

async def main():
    entered = asyncio.Barrier(len(sys.argv))
    async with asyncio.TaskGroup() as group:
        ends = [group.create_task(follow(link, entered)) for link in sys.argv[1:]]
        await entered.wait()
        print("in", flush=True)
    print(json.dumps([end.result() for end in ends]))

asyncio.run(main())
"""
RELEASED_NPM_CLIENT = """
const [client, ...links] = process.argv.slice(1);
const { connectRoom } = await import(`${client}/relay/index.js`);
const { verifySealed } = await import(`${client}/rules/sealed/verify.js`);
const lines = links.map((link) => new URL(link)).map(({ origin, pathname, hash }) =>
  connectRoom({ relay: origin, room: pathname.slice(3), token: hash.slice(1), WebSocket }));
const all = (holds) => Promise.all(lines.map((line) =>
  new Promise((done) => line.on("change", () => holds(line) && done()))));
const ended = all(({ view }) => view?.status === "over");
await all(({ view, state }) => view && state === "socket");
console.log("in");
await ended;
console.log(JSON.stringify(lines.map(({ view }) => [view.status, view.winners, !verifySealed(view)])));
process.exit();
"""


async def test_a_mix_that_makes_no_sense_is_refused_with_its_reason(served):
    for fields, reason in (
        ({"forfeitAfter": 2}, "forfeitNeedsClock"),
        ({"bankSeconds": 60}, "bankNeedsClock"),
        *(({"turnSeconds": 60, "forfeitAfter": wrong}, "badField") for wrong in (0, 10, True, "2")),
        ({"turnSeconds": 60, "bankSeconds": -1}, "badField"),
    ):
        answer = await served.client.call("POST", "/api/rooms", TWO | fields)
        assert (answer.status_code, answer.json()["reason"]) == (400, reason)
    table = await served.client.make(**TWO, turnSeconds=60, forfeitAfter=1)
    assert await table.refusal("PATCH", "", {"turnSeconds": None}, table.host) == (400, "bad_request")
    assert await table.refusal("POST", "/ruling", {"winners": [0]}, table.tokens[0]) == (403, "forbidden")
    for body in ({}, {"winners": []}, {"winners": [2]}, {"winners": 0}):
        assert await table.refusal("POST", "/ruling", body, table.host) == (400, "bad_request")
    assert (await table.view())["endedBy"] is None


async def test_a_sealed_game_that_the_site_rules_on_is_revealed_listed_and_rematched(served_on_either):
    table = await served_on_either.client.make(SITE_KEY, **TWO, sealed=True, id="final")
    await table.turn()
    view = await table.ok("POST", "/ruling", {"winners": [1]}, SITE_KEY)
    clean = {"resigned": False, "forfeited": False, "standInTurns": 0}
    told = {
        "status": "over",
        "endedBy": "ruling",
        "winners": [1],
        "ruling": {"by": "site", "seat": None, "name": None},
        "results": [{"place": 2, "won": False, **clean}, {"place": 1, "won": True, **clean}],
    }
    (listed,) = (await table.client.call("GET", "/api/rooms?id=final", token=SITE_KEY)).json()["rooms"]
    assert {key: view[key] for key in told} == {key: listed[key] for key in told} == told
    assert verify((await table.call("GET", "/game.json")).text).seal.secret.hex() == view["sealed"]["secret"]
    assert (await table.ok("POST", "/rematch", token=table.tokens[0]))["room"] != table.code


async def test_the_sdk_has_the_results_of_a_game_that_ends_on_the_board(served):
    table = await served.client.make(**TWO, seed=2026)
    async with sdk.watch(table.made["url"]) as room:
        for _ in range(20):
            await table.turn()
        result = await room.result()
        assert (result["endedBy"], result["results"]) == ("board", (await table.view())["results"])


async def test_the_released_clients_see_each_early_ending(served):
    tables = [
        await served.client.make(**TWO, **terms, sealed=sealed)
        for terms in ({}, {"walkover": True}, {"walkover": True, "turnSeconds": 3600, "forfeitAfter": 1})
        for sealed in (False, True)
    ]
    # Each program holds the seat that is to play, and so is in the middle of its turn when the game ends.
    seats = [(await table.view())["toPlay"] for table in tables]
    links = [f"{table.made['url']}#{table.tokens[seat]}" for table, seat in zip(tables, seats, strict=True)]
    script = f'import WebSocket from "ws";{RELEASED_NPM_CLIENT}'
    node = ["node", "--input-type=module", "-e", script, (released_folder() / "client").as_uri()]
    programs = [
        await asyncio.create_subprocess_exec(*command, *links, stdout=asyncio.subprocess.PIPE)
        for command in (released_python(RELEASED_SDK), node)
    ]
    try:
        async with asyncio.timeout(60):
            for program in programs:
                assert await program.stdout.readline() == b"in\n", program
            for table, seat in zip(tables[:2], seats, strict=False):
                await table.ok("POST", "/ruling", {"winners": [1 - seat]}, table.host)
            for table, seat in zip(tables[2:4], seats[2:], strict=False):
                await table.ok("POST", f"/seats/{seat}/resign", token=table.tokens[seat])
            await served.pass_time(HOUR + SECOND)
            for program in programs:
                ends = json.loads((await program.communicate())[0])
                assert ends == [["over", [1 - seat], index % 2 == 1] for index, seat in enumerate(seats)]
    finally:
        for program in programs:
            if program.returncode is None:
                program.kill()
                await program.wait()


async def test_a_ruling_a_last_move_and_a_deadline_that_race_give_one_result(either_store, no_tracebacks):
    clock, terms = Clock(), {"turnSeconds": 3600, "forfeitAfter": 1, "walkover": True}
    async with ServedRelay(clock, **either_store) as first, contextlib.AsyncExitStack() as stack:
        # Only Redis can be shared, so on SQLite all three meet in one relay.
        shared = "redis" in either_store
        second = await stack.enter_async_context(ServedRelay(clock, **either_store)) if shared else first
        for order in itertools.permutations(range(3)):
            saved = before_the_last_move()
            table = await first.client.make(game=saved, **terms)
            seat, watcher = saved["state"]["toPlay"], await table.through(second.client).hello()
            # The scheduler is slower than a request, so in half of the races the step that is due is taken at once.
            live = first.relay.room(table.code)
            await first.relay.store.put(heartbeat.SCOPE, heartbeat.LAST_BEAT, str(clock() + HOUR + SECOND))
            clock.skipped += HOUR + SECOND
            acts = [
                table.through(second.client).call("POST", "/ruling", {"winners": [0, 1]}, table.host),
                table.call("POST", "/moves", [len(saved["moves"]), ["t"]], table.tokens[seat]),
                live.do_step(live.state) if order.index(2) < order.index(1) else first.settle(),
            ]
            done = dict(zip(order, await asyncio.gather(*(acts[index] for index in order)), strict=True))
            view = await table.view()
            took = {"ruling": done[0].is_success, "board": done[1].is_success}
            took["walkover"] = view["results"][seat]["forfeited"]
            assert [how for how in took if took[how]] == [view["endedBy"]]
            told = [frame for frame in await watcher.drain() if isinstance(frame, dict) and frame.get("endedBy")]
            assert all(frame["results"] == view["results"] for frame in told)
            assert (await table.through(second.client).view())["results"] == view["results"]


def before_the_last_move():
    game = deal(TWO["players"], seed=2026, rounds=5)
    while not (following := game.play(game.legal_moves()[-1])).over:
        game = following
    return json.loads(game.to_json())


@pytest.mark.both_transports
async def test_a_move_that_comes_before_an_outage_is_on_record_costs_the_bank_nothing(served):
    table = await served.client.make(**TWO, seed=2026, turnSeconds=3600, bankSeconds=7200)
    seat = (await table.view())["toPlay"]
    await served.pass_time(2 * HOUR)
    view, socket = await table.view(table.tokens[seat]), await table.hello(table.tokens[seat])
    assert view["banks"] == [2 * HOUR, 2 * HOUR]
    served.clock.skipped += HOUR // 2
    await socket.send([0, view["legal"][-1], ["e"], ["t"]])
    banks = (await socket.next("clock", lambda frame: frame["banks"] != view["banks"]))["banks"]
    assert (round(banks[seat] / HOUR, 1), banks[1 - seat]) == (1, 2 * HOUR)


async def test_a_host_cannot_make_a_rival_late_by_a_stand_in_or_a_shorter_clock(served):
    table = await served.client.make(**TWO, turnSeconds=86_400, forfeitAfter=3)
    answer = await table.call("PUT", "/seats/1/stand-in", {}, table.host)
    assert (answer.status_code, answer.json()["reason"]) == (403, "clockDecides")
    assert await table.refusal("PATCH", "", {"turnSeconds": 30}, table.host) == (403, "forbidden")
    for seconds, token in ((172_800, table.host), (3600, SITE_KEY)):
        assert (await table.ok("PATCH", "", {"turnSeconds": seconds}, token))["turnSeconds"] == seconds
    for seat, token in enumerate((table.tokens[0], SITE_KEY)):
        assert (await table.ok("PUT", f"/seats/{seat}/stand-in", {}, token))["seats"][seat]["standIn"] == "away"
