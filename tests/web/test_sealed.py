import json
import random

import pytest

from tenka_core import UNKNOWN, commitment, follow, verify
from tenka_core.computers import classic
from tests.support.players import Table
from tests.support.served_relay import SITE_KEY

VALUES = [f"{n:064x}" for n in (1, 2, 3)]


async def sealed_table(client, **more):
    table = await client.make(seats=3, sealed=True, **{"rounds": 10, **more})
    for name, value in zip(("Ann", "Ben", "Cho"), VALUES, strict=True):
        await table.join(name, value=value)
    await table.ok("POST", "/start", token=table.host)
    return table


async def secret_of(served, table):
    return (await served.relay.room(table.code).read()).setup.secret


@pytest.mark.both_transports
@pytest.mark.parametrize("rules", [None, {"goal": "missions"}])
async def test_each_viewer_replays_a_whole_game_and_learns_nothing_early(served_on_either, rules):
    served = served_on_either
    table = await sealed_table(served.client, rules=rules, rounds=6)
    secret = await secret_of(served, table)
    tokens = [*table.tokens, None, table.host, SITE_KEY]
    sockets = [await table.hello(token) for token in tokens]
    games = [follow(s.view["table"], s.view["moves"], s.view["sealed"]) for s in sockets]
    held = [{UNKNOWN} for _ in tokens]
    source = random.Random(2).random
    while not games[0].over:
        seat, at = games[0].to_play, games[0].move_count
        await sockets[seat].send([at, move := classic(games[seat].view(seat), source).compact()])
        for viewer, socket in enumerate(sockets):
            heard = len(socket.frames)
            assert await socket.next("moves") == [at, move]
            reveals = [frame["reveals"] for frame in socket.frames[heard:-1] if frame["type"] == "reveal"]
            assert [list(reveal) for reveal in reveals] in ([], [[str(at)]])
            games[viewer] = game = games[viewer].play(move, reveals[0][str(at)] if reveals else None)
            if not game.over:
                held[viewer].update(game.hands[viewer] if viewer < 3 else ())  # A knock-out takes known cards away.
                assert {card for hand in game.hands for card in hand} <= held[viewer]
                assert viewer > 2 or UNKNOWN not in game.hands[viewer]
        if at % 100 == 99 and not games[0].over:
            await served.be_down_for(0)
            for viewer, token in enumerate(tokens):
                assert secret not in json.dumps(sockets[viewer].frames)
                sockets[viewer] = await table.hello(token)
                view = await table.view(token)
                assert follow(view["table"], view["moves"], view["sealed"]).hands == games[viewer].hands
                assert view["position"]["hand"] == (list(games[viewer].hands[viewer]) if viewer < 3 else [])
                for form, export in (("json", "to_json"), ("csv", "to_csv"), ("txt", "to_text")):
                    assert (await table.call("GET", f"/game.{form}", token=token)).text == getattr(
                        games[viewer], export
                    )()
    for socket in sockets:
        assert secret not in json.dumps(socket.frames)
        sealed = (await socket.next("room"))["sealed"]
        assert (sealed["secret"], sealed["values"]) == (secret, VALUES)
        assert sealed["commitment"] == commitment(bytes.fromhex(secret))
    assert verify((await table.call("GET", "/game.json")).text).winners == games[0].winners


async def test_a_resend_never_rolls_again(served):
    table = await sealed_table(served.client)
    while (frame := await table.move())[1][0] != "b":
        pass
    before = await table.view()
    assert await table.ok("POST", "/moves", frame, table.tokens[before["toPlay"]]) == frame
    assert (await table.view())["sealed"] == before["sealed"]


async def test_a_frame_that_goes_on_after_an_attack_is_refused_unplayed(served):
    table = await sealed_table(served.client)
    token = table.tokens[(await table.view())["toPlay"]]
    while not (attacks := [move for move in (await table.view(token))["legal"] if move[0] == "b"]):
        await table.move()
        token = table.tokens[(await table.view())["toPlay"]]
    answer = await table.call("POST", "/moves", [len((await table.view())["moves"]), attacks[0], ["o", 999]], token)
    assert (answer.status_code, answer.json()["reason"]) == (422, "attackEndsFrame")


async def test_an_abandoned_game_gives_up_its_secret_and_can_never_go_on(served):
    table = await sealed_table(served.client)
    await table.move()
    unfinished = (await table.call("GET", "/game.json", token=table.host)).json()
    seat = (await table.view())["toPlay"]
    view = await table.ok("POST", "/close", token=table.host)
    assert view["sealed"]["secret"] == await secret_of(served, table)
    assert await table.refusal("POST", "/moves", [1, ["e"]], table.tokens[seat]) == (403, "not_your_turn")
    revealed = (await table.call("GET", "/game.json")).json()
    assert (revealed["game"], verify(revealed).move_count) == ("tenka-relay", 1)
    for saved in (unfinished, revealed):
        answer = await served.client.call("POST", "/api/rooms", {"game": saved})
        assert (answer.status_code, answer.json()["reason"]) == (400, "sealed_unfinished")


async def test_a_sealed_rematch_has_a_new_secret_and_starts_once_every_value_is_in(served):
    table = await sealed_table(served.client)
    await table.ok("POST", "/close", token=table.host)
    again = Table(served.client, {**table.made, **await table.ok("POST", "/rematch", token=table.tokens[0])})
    assert await secret_of(served, again) != await secret_of(served, table)
    for seat, token in enumerate(table.tokens):
        assert (await again.view())["status"] == "lobby"
        await again.ok("PUT", f"/seats/{seat}/value", {"value": VALUES[seat]}, token)
        assert (await again.call("PUT", f"/seats/{seat}/value", {"value": "f" * 64}, token)).status_code == 409
    assert (await again.view_when(lambda view: view["status"] == "playing"))["sealed"]["values"] == VALUES


async def test_computers_and_stand_ins_play_a_sealed_game_that_verifies(served):
    players = ["Ann", {"computer": "planner"}, {"computer": "classic"}]
    table = await served.client.make(players=players, sealed=True, rounds=10, turnSeconds=30)
    await served.settle()
    while (view := await table.view())["status"] == "playing":
        await table.ok("DELETE", "/seats/0/stand-in", token=table.tokens[0])
        await served.pass_time(31_000)
    assert view["standInMoves"] and verify((await table.call("GET", "/game.json")).text).over
