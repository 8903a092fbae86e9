import pytest

from tenka_core import deal, load, verify
from tests.support.players import Table

THREE = ["Ann", "Ben", "Cho"]


async def lobby_of(client, names, **body):
    table = await client.make(seats=4, **body)
    for name in names:
        await table.join(name)
    return table


async def rematch_of(table):
    await table.ok("POST", "/close", token=table.host)
    return Table(table.client, {**table.made, **await table.ok("POST", "/rematch", token=table.host)})


@pytest.mark.parametrize("first", range(3))
async def test_a_seeded_game_with_a_chosen_first_seat_is_a_classic_save(served, first):
    tables = [await served.client.make(players=THREE, first=first) for _ in range(4)]
    views = [await table.view() for table in tables]
    assert {(view["first"], view["toPlay"], view["table"]["game"]) for view in views} == {(first, first, "tenka")}
    assert len({view["table"]["seed"] for view in views}) == 4
    assert load((await tables[0].call("GET", "/game.json")).text) == deal(THREE, seed=views[0]["table"]["seed"])


@pytest.mark.parametrize("first", range(3))
async def test_a_sealed_game_keeps_its_secret_and_has_the_choice_in_its_table(served_on_either, first):
    table = await lobby_of(served_on_either.client, THREE, sealed=True, first=0)
    waiting = await table.view()
    assert waiting["table"]["rules"] == {"first": 0}
    view = await table.ok("POST", "/start", {"first": first}, table.host)
    assert (view["toPlay"], view["table"]["rules"]) == (first, {"first": first})
    assert view["sealed"]["commitment"] == waiting["sealed"]["commitment"]
    await table.turn()
    await table.ok("POST", "/close", token=table.host)
    assert verify((await table.call("GET", "/game.json")).text).first == first


async def test_a_lobby_that_starts_with_fewer_than_its_size_still_has_the_chosen_seat_first(served):
    for _ in range(6):
        table = await lobby_of(served.client, THREE[:2], first=1)
        assert (await table.view())["first"] == (await table.ok("POST", "/start", token=table.host))["toPlay"] == 1


async def test_the_host_chooses_on_starting_and_an_empty_seat_is_refused(served):
    for options in ({}, {"first": 3}):
        table = await lobby_of(served.client, THREE, **options)
        assert await table.refusal("POST", "/start", {"first": 0}, table.tokens[0]) == (403, "forbidden")
        answer = await table.call("POST", "/start", None if options else {"first": 3}, table.host)
        assert (answer.status_code, answer.json()["reason"]) == (400, "rules_first_seat")
        started = await table.ok("POST", "/start", {"first": 2}, table.host)
        assert (started["toPlay"], started["table"]["game"]) == (2, "tenka")
        assert (await table.ok("POST", "/start", {"first": 1}, table.host))["table"] == started["table"]


async def test_a_given_seed_is_never_replaced(served):
    answer = await served.client.call("POST", "/api/rooms", {"players": THREE, "seed": 2026, "first": 1})
    assert (answer.status_code, answer.json()["reason"]) == (400, "firstWithSeed")
    table = await lobby_of(served.client, THREE, seed=2026)
    assert (await table.call("POST", "/start", {"first": 0}, table.host)).json()["reason"] == "firstWithSeed"
    assert (await table.ok("POST", "/start", token=table.host))["table"]["seed"] == 2026


@pytest.mark.parametrize("options", [{"first": 2}, {"first": 2, "sealed": True}, {"rules": {"order": "even"}}])
async def test_rematches_go_round_the_table(served, options):
    table = await served.client.make(players=THREE, **options)
    opening = await table.view()
    for games in (1, 2, 3):
        table = await rematch_of(table)
        view = await table.ok("POST", "/start", token=table.host)
        assert (view["toPlay"], view["table"]["game"]) == ((opening["toPlay"] + games) % 3, opening["table"]["game"])


async def test_a_room_that_chose_nothing_and_its_rematch_draw(served):
    table = await lobby_of(served.client, THREE)
    assert "first" not in await table.ok("POST", "/start", token=table.host)
    assert "first" not in await (await rematch_of(table)).view()


async def test_the_house_rules_reach_the_table_and_its_rematch(served):
    rules = {"order": "even", "fortify": "adjacent"}
    table = await served.client.make(players=THREE, rounds=7, rules=rules)
    for view in (await table.view(), await (await rematch_of(table)).view()):
        assert [view["table"][key] for key in ("game", "rounds", "rules")] == ["tenka-relay", 7, rules]


async def test_the_first_seat_is_not_chosen_among_the_rules(served):
    answer = await served.client.call("POST", "/api/rooms", {"players": THREE, "rules": {"first": 1}})
    assert (answer.status_code, answer.json()["values"]["field"]) == (400, "rules.first")
