import asyncio
import contextlib
from subprocess import PIPE

import httpx
import pytest

from tenka_core import UNKNOWN, MalformedMove, load, verify
from tenka_core.computers import classic, greedy
from tenka_server.sdk import BadLink, Refused, RelayError, Unreachable, connection, join, make_room, watch
from tenka_server.sdk.links import parse_link
from tests.support.ports import free_port
from tests.support.receivers import WebServer
from tests.support.relay_process import RelayProcess
from tests.support.released import released_python

# With this seed, seat 1 plays first and holds territory 1.
KNOWN = {"players": ["Ann", "Ben", "Cho"], "seed": 2026, "rounds": 10}


def exported(relay, made):
    return httpx.get(f"{relay.url}/api/rooms/{made.code}/game.json").content


async def followed(room):
    return [game async for game in room.follow()]


async def test_two_bots_fill_a_lobby_and_a_spectator_sees_every_move(relay):
    made = await make_room(relay.url, seats=2, rounds=10, seed=5)
    async with join(made.host_link, "Ann") as ann, join(made.link, "Ben") as ben, watch(made.link) as spectator:
        assert (ann.status, ann.game, ann.seat, ben.seat, spectator.seat) == ("lobby", None, 0, 1, None)
        seen, *ends, _ = await asyncio.gather(
            followed(spectator), ann.play_out(greedy), ben.play_out(classic), ann.start()
        )
    assert ends[0] == ends[1] == seen[-1] == load(exported(relay, made))
    assert [game.move_count for game in seen] == list(range(ends[0].move_count + 1))
    assert (ann.status, ann.verified) == ("over", False)


RELEASED_BOT = """
import asyncio, sys
from tenka_core.computers import classic
from tenka_server.sdk import join

async def main():
    async with join(sys.argv[1]) as room:
        print(room.status, flush=True)
        await room.play_out(classic)
        print(room.verified)

asyncio.run(main())
"""


async def test_a_bot_accepts_its_reserved_seat_and_a_released_one_waits_to_be_accepted_for(relay):
    made = await make_room(relay.url, players=["Ann", "Ben"], start="ready", sealed=True, rounds=10, title="Bots")
    old = await asyncio.create_subprocess_exec(*released_python(RELEASED_BOT), made.seat_links[1], stdout=PIPE)
    try:
        async with asyncio.timeout(60), join(made.seat_links[0]) as ann, watch(made.seat_links[1]) as for_ben:
            assert await old.stdout.readline() == b"lobby\n"
            assert [seat.get("reserved") for seat in ann.view["seats"]] == [None, True]
            await for_ben.call("POST", "/seats/1/ready")
            await ann.play_out(classic)
            assert await old.stdout.read() == b"True\n"
    finally:
        with contextlib.suppress(ProcessLookupError):
            old.kill()
        await old.wait()
    assert ann.verified and None not in ann.game.seal.values


async def test_a_sealed_game_takes_each_bots_value_hides_the_hands_and_is_verified(relay):
    made = await make_room(relay.url, seats=2, rounds=10, sealed=True, rules={"goal": "missions"})
    async with join(made.host_link, "Ann") as ann, join(made.link, "Ben") as ben:
        seen, *_ = await asyncio.gather(followed(ann), ann.play_out(greedy), ben.play_out(greedy), ann.start(first=1))
    assert ann.verified and ben.verified and ann.game.table.rules.first == ann.game.first == 1
    assert {card for game in seen if not game.over for card in game.hands[1]} == {UNKNOWN}
    assert ann.game == verify(exported(relay, made))
    assert len(set(ann.game.seal.values) - {None}) == 2


async def test_a_seat_that_has_no_value_in_a_sealed_lobby_adds_one(relay):
    made = await make_room(relay.url, seats=2, sealed=True)
    token = httpx.post(f"{relay.url}/api/rooms/{made.code}/seats", json={"name": "Ann"}).json()["token"]
    async with join(f"{made.link}#{token}") as room:
        assert len((await room.call("GET"))["sealed"]["values"][0]) == 64


async def test_a_refused_move_says_why_and_the_room_goes_on(relay):
    made = await make_room(relay.url, **KNOWN)
    async with join(made.seat_links[1]) as room, join(made.seat_links[0]) as other:
        for player, at, error in ((room, None, "illegal_move"), (other, None, "not_your_turn"), (room, 3, "stale")):
            with pytest.raises(Refused) as refusal:
                await player.play(["e"], at=at)
            assert refusal.value.error == error
        for sending in (room.play(["p", 0, 1]), room.call("POST", "/moves", [0, ["p", 0, 1]])):
            with pytest.raises(Refused) as refusal:
                await sending
            assert (refusal.value.reason, refusal.value.values["territory"]) == ("not_yours", 0)
        with pytest.raises(MalformedMove):
            await room.play(["p", 1])
        assert (await room.play(["p", 1, 4], ["e"])).phase == "fortify"


async def test_a_frame_that_is_lost_is_sent_again(lossy, monkeypatch):
    monkeypatch.setattr(connection, "RESEND_SECONDS", 0.05)
    made = await make_room(lossy.url, **KNOWN)
    async with join(made.seat_links[1]) as room:
        lossy.lose = "client"
        assert (await room.play(["p", 1, 1])).move_count == 1
        assert lossy.lost.is_set()


@pytest.mark.parametrize("side", ["client", "relay"])
async def test_a_move_in_flight_when_the_link_breaks_is_played_once(lossy, side):
    made = await make_room(lossy.url, **KNOWN)
    async with join(made.seat_links[1]) as room:
        lossy.lose = side
        playing = asyncio.create_task(room.play(["p", 1, 1]))
        await lossy.lost.wait()
        lossy.cut()
        await playing
        assert (await room.call("GET"))["moves"] == [["p", 1, 1]]


async def test_a_move_that_another_device_got_ahead_of_is_dropped(relay, lossy):
    made = await make_room(lossy.url, **KNOWN)
    async with join(made.seat_links[1]) as room:
        lossy.lose = "client"
        playing = asyncio.create_task(room.play(["p", 1, 1]))
        await lossy.lost.wait()
        await room.call("POST", "/moves", [0, ["p", 1, 4]])
        with pytest.raises(Refused, match="went on"):
            await playing
        assert room.game.compact_moves() == [["p", 1, 4]]


async def test_a_bot_finishes_a_sealed_game_across_a_killed_relay(tmp_path):
    with RelayProcess(tmp_path) as relay:
        made = await make_room(relay.url, players=["Ann", {"computer": "classic"}], rounds=10, sealed=True)
        async with join(made.seat_links[0]) as room:
            playing = asyncio.create_task(room.play_out(classic))
            await room.until(lambda: room.game.move_count > 10)
            relay.kill()
            await asyncio.to_thread(relay.start)
            assert await playing == verify(exported(relay, made))
            assert room.verified


async def test_a_bot_waits_out_a_pause_and_stops_when_the_room_is_closed(relay):
    made = await make_room(relay.url, **KNOWN)
    async with watch(made.host_link) as host, join(made.seat_links[1]) as room:
        await host.call("PATCH", body={"paused": True})
        await room.until(lambda: not room.my_turn)
        playing = asyncio.create_task(room.play_out(classic))
        await host.call("PATCH", body={"paused": False})
        await host.until(lambda: host.game.to_play != 1)
        await host.call("POST", "/close")
        assert not (await playing).over
        assert room.status == "abandoned"


async def test_a_bot_takes_its_seat_back_in_a_room_that_waits_for_it(relay):
    made = await make_room(relay.url, players=["Ann", "Ben"], seed=2026, rounds=10)
    async with join(made.seat_links[0]) as ann, join(made.seat_links[1]) as ben:
        await ben.call("PUT", "/seats/1/stand-in", {})
        await ann.call("POST", "/seats/0/resign")
        await ben.until(lambda: ben.view["paused"] == "empty")
        assert ben.game.to_play == 0
        assert (await anext(ben.turns())).seat == 1


@pytest.mark.parametrize(("path", "error"), [("/seats/0/tokens", "bad_token"), ("", "no_such_room")])
async def test_a_revoked_token_or_a_deleted_room_ends_the_wait(relay, path, error):
    made = await make_room(relay.url, **KNOWN)
    async with watch(made.host_link) as host, join(made.seat_links[0]) as room:
        await host.call("DELETE", path)
        with pytest.raises(Refused) as refusal:
            await room.play_out(classic)
    assert refusal.value.error == error


async def test_a_way_in_that_is_shut_fails_with_the_cause(relay):
    made = await make_room(relay.url, **KNOWN)
    for link, kind, cause in (
        (f"http://127.0.0.1:{free_port()}/r/{made.code}", Unreachable, "No relay answered"),
        (f"{relay.url}/r/22222222", Refused, "no_such_room"),
        (f"{made.link}#{'x' * 22}", Refused, "bad_token"),
        (made.link, Refused, "already_started"),
    ):
        with pytest.raises(RelayError) as failure:
            async with join(link):
                pass
        assert type(failure.value) is kind
        assert cause in repr(failure.value)


async def test_a_server_that_agrees_to_anything_is_not_taken_for_a_relay():
    async with WebServer() as other:
        with pytest.raises(Unreachable, match="not a relay"):
            await make_room(other.url, seats=2)


@pytest.mark.parametrize("text", ["https://h/x/r/K7MQ2XHD#t", " <https://h/x/r/k7mq2xhd/?tv#t>\n"])
def test_a_link_is_read_as_people_paste_it(text):
    address = parse_link(text)
    assert (address.socket, address.token) == ("wss://h/x/api/rooms/K7MQ2XHD/socket", "t")


@pytest.mark.parametrize("text", ["", "K7MQ2XHD", "ftp://h/r/K7MQ2XHD", "http://h:x/r/K7MQ2XHD", "h/r/SHORT#secret"])
def test_what_is_no_link_is_refused_without_showing_its_token(text):
    with pytest.raises(BadLink) as failure:
        parse_link(text)
    assert "secret" not in str(failure.value)
