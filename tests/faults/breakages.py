"""The faults that break something. Each returns once it is undone, and says whether it struck anything."""

import asyncio
import contextlib
import resource

from tenka_server.eventlog.kind import LogKind
from tests.faults.wiring import Trap
from tests.support.players import until

# Less than the write-ahead log soon needs, and more than the relay's own output does.
_FULL_DISK_BYTES = 128 * 1024


async def _happens(condition, seconds=10):
    with contextlib.suppress(TimeoutError):
        return bool(await until(condition, seconds))
    return False


async def kill_relay(trial, chance):
    async with trial.one_of(trial.on_redis.deployment.relays, chance) as relay:
        await relay.kill()
        await relay.start()
    return True


async def drain_relay(trial, chance):
    async with trial.one_of(trial.on_redis.deployment.relays, chance) as relay:
        await relay.stop()
        await relay.start()
    return True


async def kill_redis(trial, chance):
    deployment = trial.on_redis.deployment
    async with trial.alone_with("redis"):
        deployment.redis.kill()
        await asyncio.sleep(chance.uniform(0, 0.5))
        await deployment.start_redis()
    return True


async def restart_redis(trial, chance):
    deployment = trial.on_redis.deployment
    async with trial.alone_with("redis"):
        deployment.redis.process.terminate()
        await until(lambda: deployment.redis.process.poll() is not None)
        await deployment.start_redis()
    return True


async def flush_scripts(trial, chance):
    async with trial.alone_with("redis"):
        return await asyncio.to_thread(trial.on_redis.deployment.redis.client.script_flush)


async def freeze_redis(trial, chance):
    """On either side of the time for which a relay waits. What was sent meanwhile is run afterwards."""
    async with trial.alone_with("redis"):
        with trial.on_redis.deployment.redis.frozen():
            await asyncio.sleep(chance.uniform(1, 3.5))
    return True


def cut_store_link(when):
    async def cut(trial, chance):
        wirings, trap = trial.on_redis.deployment.wirings, Trap(when)
        async with trial.alone_with("trap"):
            for wiring in wirings:
                wiring.trap = trap
            await _happens(lambda: trap.sprung)
            for wiring in wirings:
                wiring.trap = None
        return trap.sprung

    return cut


async def cut_client_link(trial, chance):
    """The next device to send a frame vanishes at once, so the frame may or may not have been read."""
    devices = trial.on_redis.playing()
    for device in devices:
        device.leaves_after_sending = True
    struck = devices and await _happens(lambda: not all(device.leaves_after_sending for device in devices))
    for device in devices:
        device.leaves_after_sending = False
    return struck


async def silence_subscriber(trial, chance):
    async with trial.one_of(trial.on_redis.deployment.wirings, chance) as wiring:
        links = wiring.silence_subscribers()
        await until(lambda: not links & wiring.links, 120)
    return bool(links)


async def slow_redis(trial, chance):
    wirings = trial.on_redis.deployment.wirings
    async with trial.alone_with("speed"):
        for wiring in wirings:
            wiring.delay = chance.uniform(0.05, 0.4)
        departures = [await cut_client_link(trial, chance) for _ in range(3)]
        await asyncio.sleep(0.3)
        for wiring in wirings:
            wiring.delay = 0
    return any(departures)


async def half_open_socket(trial, chance):
    """The device hears nothing more, gives up, and connects again without ever closing the old socket."""
    if not (devices := trial.on_redis.playing()):
        return False
    device = chance.choice(devices)
    (socket := device.socket).transport.pause_reading()
    await until(lambda: device.socket is not socket or socket.transport.is_reading(), 120)
    return device.socket is not socket


async def stop_reading(trial, chance):
    if not (devices := trial.on_redis.playing()):
        return False
    transport = chance.choice(devices).socket.transport
    transport.pause_reading()
    await asyncio.sleep(chance.uniform(0.5, 1.5))
    transport.resume_reading()
    return True


async def restore(trial, chance):
    workload = trial.on_redis
    async with trial.alone_with("races"), trial.alone_with("redis"):
        mark = workload.deployment.mark()
        await workload.progress(chance.randint(5, 40))
        before, after = await workload.deployment.go_back_to(mark)
        workload.history.restores.append((before, after))
    return before != after


async def _checkpoints(store):
    found = {code: await store.read_latest(code, LogKind.longest_checkpoint) async for code, _ in store.rooms()}
    return {code: (latest.start, latest.checkpoint) for code, latest in found.items() if latest.checkpoint}


async def _put_checkpoints(store, checkpoints):
    await asyncio.gather(*(store.put_checkpoint(code, *checkpoint) for code, checkpoint in checkpoints.items()))


async def restore_under_checkpoints(trial, chance):
    """The logs go back and their checkpoints do not. They come back again once the logs have grown another way."""
    workload, deployment = trial.on_redis, trial.on_redis.deployment
    async with trial.alone_with("races"), trial.alone_with("redis"):
        mark = deployment.mark()
        await workload.progress(chance.randint(20, 40))
        await drain_relay(trial, chance)
        stale = await deployment.with_store(_checkpoints)
        before, after = await deployment.go_back_to(mark, keeping="*:checkpoint:*")
        workload.history.restores.append((before, after))
        await workload.progress(60)
    async with trial.one_of(deployment.relays, chance) as relay:
        await relay.kill()
        await deployment.with_store(lambda store: _put_checkpoints(store, stale))
        await relay.start()
    return any(length > len(after.get(code, ())) for code, (length, _) in stale.items())


async def damage_checkpoints(trial, chance):
    """A relay saves its checkpoints as it stops, and finds each cut short, changed or another room's when it starts."""
    workload = chance.choice((trial.on_redis, trial.on_sqlite))

    async def damage(store):
        saved, damaged = await _checkpoints(store), {}
        for code, (length, text) in saved.items():
            at = chance.randrange(len(text))
            wrong = (length, text[:at]), (length, f"{text[:at]}~{text[at + 1 :]}"), (length - 1, text)
            damaged[code] = chance.choice([*wrong, *(other for name, other in saved.items() if name != code)][:4])
        await _put_checkpoints(store, damaged)
        return bool(damaged)

    async with trial.one_of(workload.deployment.relays, chance) as relay:
        await relay.stop()
        struck = await workload.deployment.with_store(damage)
        await relay.start()
        await workload.progress(10)
    return struck


async def fill_disk(trial, chance):
    """The kernel refuses the relay's writes past a file size, as it does past a quota."""
    async with trial.one_of(trial.on_sqlite.deployment.relays, chance) as relay:

        async def unhealthy():
            return await relay.health() == 503

        limits = resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, (_FULL_DISK_BYTES, limits[1]))
        struck = await _happens(unhealthy)
        await asyncio.sleep(chance.uniform(0, 0.5))
        resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, limits)
        await trial.on_sqlite.progress(10)
    return struck


async def kill_sqlite_relay(trial, chance):
    async with trial.one_of(trial.on_sqlite.deployment.relays, chance) as relay:
        await relay.kill()
        await relay.start()
        await trial.on_sqlite.progress(10)
    return True
