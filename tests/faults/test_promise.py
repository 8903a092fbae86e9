import pytest

from tests.faults import broken_stores, people, seasons
from tests.faults.deployments import OnRedis
from tests.faults.trial import FAULTS, run_trial
from tests.faults.workload import Workload
from tests.support.clubs import ClubOf
from tests.support.people import Person
from tests.support.players import until


async def test_no_acknowledged_move_is_lost_doubled_or_reordered_by_any_kind_of_fault(tmp_path):
    verdict = await run_trial(tmp_path, seed=2026, count=2 * len(FAULTS))
    assert verdict.violations == []
    assert verdict.faults == dict.fromkeys(FAULTS, 2)
    assert verdict.figures["sealed games"] and verdict.figures["acknowledgements"] > 200
    assert verdict.figures["clubs' results"] > 5
    assert verdict.figures["players"] > 4


@pytest.mark.parametrize(
    ("breakage", "finding"),
    [(broken_stores.lose, "lost"), (broken_stores.double, "doubled"), (broken_stores.reorder, "reordered")],
)
async def test_the_checker_catches_a_store_that_is_broken_on_purpose(tmp_path, breakage, finding):
    async with OnRedis(tmp_path, prepare=breakage) as deployment, Workload(deployment, seed=1, tables=6) as workload:
        await until(lambda: sum(relay.output().count(broken_stores.STRUCK) for relay in deployment.relays) >= 3, 120)

        async def caught():
            _, violations = await workload.judge(patience=0)
            return finding in {violation.kind for violation in violations}

        assert await until(caught)


async def test_the_checker_catches_a_player_who_was_lost_with_no_word_to_their_room(served):
    ann, table = await Person.make(served.client), await served.client.make(players=["Ann", "Ben"])
    lives = [people.Life(0, {ann.key: [(await ann.bring(table))["token"]]}, {table.code})]
    assert [found async for found in people.disagreements(served, lives, 0)] == []
    await served.relay.store.delete(f"player:{ann.id}")
    assert [code async for code, _ in people.disagreements(served, lives, 0)] == [table.code] * 2


async def test_the_checker_catches_a_fixture_that_is_missing_and_a_result_that_counts_twice(served):
    club = await ClubOf.found(served.client, "Ann", "Ben", "Cho", "Dee")
    lost = (await club.start())["rounds"][0]["games"][1]["room"]
    ended = (await club.play(1))["room"]
    await served.settle()
    assert [found async for found in seasons.disagreements(served)] == []
    store, name = served.relay.store, f"club:{club.code}"
    head, entries = await store.read(name)
    again = [entry for entry in entries if '"e":"reported"' in entry]
    await store.delete(lost)
    assert [code async for code, _ in seasons.disagreements(served)] == [club.code]
    await store.append(name, head, again, head.after(again), served.clock() + 10**9)
    assert ended in [code async for code, _ in seasons.disagreements(served)]
