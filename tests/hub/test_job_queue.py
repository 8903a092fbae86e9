"""A log's jobs run in order, and each ends in one answer."""

import asyncio

import pytest

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.job_queue import JobQueue
from tenka_server.store import StoreUnavailable


def give(value):
    return lambda: value


def in_a_task(future):
    async def job():
        return await future

    return job


def fail(error):
    async def job():
        raise error

    return job


def errors(answers):
    return [answer.error if isinstance(answer, Refusal) else answer for answer in answers]


async def test_a_plain_job_runs_at_once_and_a_coroutine_after_its_caller():
    jobs, answers = JobQueue("ROOM"), []
    jobs.add(give("started"), answers.append)
    jobs.add(lambda: asyncio.sleep(0, "added"), answers.append)
    assert answers == ["started"]
    await jobs.drain()
    assert answers == ["started", "added"]
    assert not jobs.busy


async def test_a_job_waits_for_the_one_ahead_even_if_its_caller_has_left():
    jobs, answers, store = JobQueue("ROOM"), [], asyncio.Future()
    first = jobs.ask(in_a_task(store))
    jobs.add(give("second"), answers.append)
    await asyncio.sleep(0)
    first.cancel()
    await asyncio.sleep(0)
    assert answers == []
    assert not store.cancelled()
    store.set_result("first")
    await jobs.drain()
    assert answers == ["second"]


async def test_work_that_held_the_queue_may_hand_over_to_a_job_ahead_of_those_that_waited():
    jobs, answers = JobQueue("ROOM"), []
    jobs.busy = True
    jobs.add(give("waited"), answers.append)
    assert answers == []
    jobs.release((give("again"), answers.append))
    assert answers == ["again", "waited"]
    assert not jobs.busy


async def test_the_queue_is_free_before_anything_that_a_job_set_going_can_run():
    jobs, seen = JobQueue("ROOM"), asyncio.Future()

    async def job():
        asyncio.get_running_loop().call_soon(lambda: seen.set_result(jobs.busy))

    jobs.add(job)
    assert await seen is False


async def test_an_answer_may_start_the_next_job():
    jobs, answers = JobQueue("ROOM"), []

    def answer(result):
        jobs.add(give("next"), answers.append)
        answers.append(result)

    jobs.add(give("first"), answer)
    assert answers == ["first", "next"]


async def test_a_job_may_yield_to_the_event_loop():
    assert await JobQueue("ROOM").ask(lambda: asyncio.sleep(0, "woke")) == "woke"


async def test_a_timeout_inside_a_job_ends_only_what_it_guards():
    async def job():
        try:
            async with asyncio.timeout(0):
                await asyncio.Future()
        except TimeoutError:
            return "timed out"

    jobs = JobQueue("ROOM")
    assert await asyncio.gather(jobs.ask(job), jobs.ask(give("next"))) == ["timed out", "next"]
    assert jobs.outage_at is None


@pytest.mark.parametrize("end", [lambda store: store.set_exception(StoreUnavailable()), asyncio.Future.cancel])
async def test_an_outage_refuses_every_waiting_job_and_no_later_one(end):
    jobs, answers, store = JobQueue("ROOM"), [], asyncio.Future()
    jobs.add(in_a_task(store), answers.append)
    jobs.add(give("behind"), answers.append)
    end(store)
    await jobs.drain()
    assert errors(answers) == ["unavailable", "unavailable"]
    assert jobs.outage_at is not None
    assert await jobs.ask(give("later")) == "later"


async def test_a_fault_in_a_job_or_its_answer_is_logged_and_stops_no_other(caplog):
    jobs, answers = JobQueue("ROOM"), []
    jobs.add(fail(KeyError("job")), answers.append)
    jobs.add(give(0), lambda zero: 1 / zero)
    jobs.add(fail(Refusal("stale", "stale", at=0, count=1)), answers.append)
    jobs.add(give("last"), answers.append)
    await jobs.drain()
    assert errors(answers) == ["unavailable", "stale", "last"]
    assert [record.exc_info[0] for record in caplog.records] == [KeyError, ZeroDivisionError]
