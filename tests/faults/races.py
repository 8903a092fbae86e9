"""The faults that are races between relays. Each has a room of its own, and the checker judges who was told what."""

import asyncio

from tests.faults.history import Frame, Violation, now


async def _new_game(workload, chance):
    """Returns a room's history, the answer that made it, the seat to play and its legal moves."""
    room, made = await workload.make_room(chance.randrange(3), players=["Ann", "Ben"], seed=chance.getrandbits(32))
    seat = (await workload.deployment.insist(0, "GET", f"/{room.code}")).json()["toPlay"]
    views = await asyncio.gather(
        *(workload.deployment.insist(relay, "GET", f"/{room.code}", None, made["tokens"][seat]) for relay in range(3))
    )
    return room, made, seat, views[0].json()["legal"]


async def _move(workload, relay, room, made, frame):
    """Returns whether the frame was acknowledged."""
    history, era = workload.history, workload.history.era
    room.sent.append(frame)
    request = ("POST", f"/{room.code}/moves", [frame.at, *frame.moves], made["tokens"][frame.seat])
    answer = await workload.deployment.insist(relay, *request)
    (history.acknowledge if answer.is_success else history.refuse)(room, frame, era)
    return answer.is_success


async def two_devices_on_a_seat(trial, chance):
    workload = trial.on_redis
    async with trial.alone_with("races"):
        room, made, seat, legal = await _new_game(workload, chance)
        frames = [Frame(seat, 0, [move]) for move in chance.sample(legal, 2)]
        relays = chance.sample(range(3), 2)
        won = await asyncio.gather(*(_move(workload, r, room, made, f) for r, f in zip(relays, frames, strict=True)))
    if sum(won) != 1:
        workload.history.seen_live.append(Violation("race", room.code, f"{sum(won)} of two rival frames won"))
    return True


async def last_free_seat(trial, chance):
    workload = trial.on_redis

    async def join(relay, name):
        body = {"name": name, "token": f"{chance.getrandbits(128):032x}"}
        answer = await workload.deployment.insist(relay, "POST", f"/{room.code}/seats", body)
        assert answer.is_success or answer.json()["error"] == "room_full", answer.text
        room.joins[name] = answer.is_success

    async with trial.alone_with("races"):
        room, _ = await workload.make_room(chance.randrange(3), seats=2)
        await join(chance.randrange(3), "Ann")
        await asyncio.gather(*map(join, chance.sample(range(3), 3), ("Ben", "Cho", "Dai")))
    return True


async def move_against_deadline(trial, chance):
    """A whole turn is sent about when a relay finds that its time is up. It is stored whole, or the stand-in plays."""
    workload = trial.on_redis
    async with trial.alone_with("races"):
        room, made, seat, legal = await _new_game(workload, chance)
        deadline = await workload.deployment.shorten_turn(room.code)
        await asyncio.sleep((deadline - now() + chance.randint(-20, 150)) / 1000)
        won = await _move(workload, chance.randrange(3), room, made, Frame(seat, 0, [legal[-1], ["e"], ["t"]]))
        view = (await workload.deployment.insist(0, "POST", f"/{room.code}/close", None, made["hostToken"])).json()
    late = any((line.get("event"), line["seat"]) == ("late", seat) for line in view["chat"])
    trial.deadlines["the move" if won else "the clock"] += 1
    # A stand-in that happens to make the very same moves has acknowledged them.
    if won == late and not (won and view["standInMoves"] and view["standInMoves"][0][0] == 0):
        workload.history.seen_live.append(Violation("race", room.code, f"acknowledged: {won}, but late: {late}"))
    return True
