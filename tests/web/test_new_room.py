import json
from pathlib import Path

import pytest

from tenka_core import deal
from tests.support.games import ring_map
from tests.support.served_relay import SITE_KEY, ServedRelay

TWO = ["Ann", "Ben"]
SAVED = json.loads((Path(__file__).parents[1] / "data/conformance/saved-world.json").read_text(encoding="utf-8"))


async def test_a_wrong_request_is_refused_with_its_cause_and_makes_no_room(served):
    half = {**SAVED, "moves": SAVED["moves"][:10]}
    for body, cause in [
        ({}, "exactly one"),
        ({"seats": 3, "players": TWO}, "exactly one"),
        ({"seats": 1}, "seats"),
        ({"seats": 7}, "seats"),
        ({"seats": True}, "seats"),
        ({"seats": "3"}, "seats"),
        ({"seats": 2.5}, "seats"),
        ({"seats": 3, "colour": "red"}, "colour"),
        ({"seats": 3, "turn_seconds": 60}, "turn_seconds"),
        ({"seats": 3, "rounds": 201}, "201"),
        ({"seats": 3, "seed": 2**32}, "seed"),
        ({"seats": 3, "first": 3}, "from 0 to 2"),
        ({"seats": 3, "first": -1}, "first"),
        ({"seats": 3, "first": True}, "first"),
        ({"game": half, "first": 0}, "first"),
        ({"seats": 3, "rules": {"order": "fair"}}, "fair"),
        ({"seats": 3, "seed": -1}, "seed"),
        ({"seats": 3, "map": "mars"}, "mars"),
        ({"seats": 3, "map": {"key": "x"}}, "map"),
        ({"seats": 3, "turnSeconds": 29}, "turnSeconds"),
        ({"seats": 3, "rules": {"teams": 2}}, "eams"),
        ({"seats": 3, "sealed": True, "seed": 1}, "seed"),
        ({"seats": 3, "computers": [None]}, "computers"),
        ({"players": ["Ann"]}, "players"),
        ({"players": ["Ann", 3]}, "players.1"),
        ({"players": ["Ann", {}]}, "players.1.name"),
        ({"players": ["Ann", {"computer": "genius"}]}, "players.1.computer"),
        ({"game": half, "rounds": 10}, "rounds"),
        ({"game": half, "sealed": True}, "sealed"),
        ({"game": half, "computers": [None]}, "4 seats"),
        ({"game": {**half, "moves": [*half["moves"], ["t"]]}}, "11"),
        ({"game": {**half, "format": 1}}, "format"),
        ([], "object"),
    ]:
        answer = await served.client.call("POST", "/api/rooms", body)
        assert (answer.status_code, answer.json()["error"]) == (400, "bad_request"), body
        assert cause in answer.json()["message"], body
    assert [room async for room in served.relay.store.rooms()] == []


@pytest.mark.parametrize(
    "body", [{"game": {**SAVED, "moves": [["t"]] * 200_001}}, {"players": ["x" * (6 * 2**20), ""]}]
)
async def test_a_request_past_a_size_limit_is_too_large(served, body):
    answer = await served.client.call("POST", "/api/rooms", body)
    assert (answer.status_code, answer.json()["error"]) == (413, "too_large")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_body_saved_by_a_windows_editor_is_read(served, encoding):
    answer = await served.client.call("POST", "/api/rooms", content='{"players": ["天下", "Ben"]}'.encode(encoding))
    assert answer.status_code == 201


async def test_names_are_cleaned_by_the_rules_and_otherwise_kept(served):
    table = await served.client.make(players=["<img onerror=x>", " 天下🎲\n", "x" * 50, "", {"computer": "classic"}])
    names = ["<img onerror=x>", "天下🎲", "x" * 20, "", "Kaze"]
    view = await table.view()
    assert view["table"]["players"] == [seat["name"] for seat in view["seats"]] == names
    assert [token is None for token in table.tokens] == [False] * 4 + [True]
    page = await served.client.call("GET", f"/r/{table.code.lower()}")
    assert "&lt;img onerror=x&gt;" in page.text and "<img onerror" not in page.text


async def test_a_room_goes_on_from_a_saved_game(served_on_either):
    saved = {**SAVED, "moves": SAVED["moves"][:14]}
    table = await served_on_either.client.make(game=saved, computers=["classic", None, None, None])
    view = await table.view()
    assert (view["moves"], view["toPlay"], table.tokens[0]) == (saved["moves"], 2, None)
    assert await table.ok("POST", "/moves", [14, SAVED["moves"][14]], table.tokens[2])
    finished = await served_on_either.client.make(game=SAVED)
    assert ((await finished.view())["status"], (await finished.view())["winners"]) == ("over", [0])


async def test_a_room_keeps_the_operators_map_as_it_was(tmp_path):
    (folder := tmp_path / "maps").mkdir()
    document = {**deal(TWO, seed=1, map=ring_map(12)).table.to_data()["map"], "key": "Ring"}
    (folder / "ring.json").write_text(json.dumps(document), encoding="utf-16")
    async with ServedRelay(data=tmp_path, maps=folder) as served:
        assert "ring" in [offered["key"] for offered in (await served.client.call("GET", "/api/relay")).json()["maps"]]
        tables = [await served.client.make(players=TWO, map=given) for given in ("ring", document)]
        (folder / "ring.json").unlink()
        await served.be_down_for(0)
        for table in tables:
            await table.move()
            assert (await table.view())["table"]["map"] == document
            assert (await table.call("GET", "/game.json")).json()["game"] == "tenka-relay"


async def test_a_site_that_repeats_a_creation_gets_the_same_room(served_on_either):
    client = served_on_either.client
    body = {"id": "match 7", "players": [{"name": "Ann", "id": "u1"}, "Ben"], "page": "https://site.test/g/{room}"}
    table = await client.make(SITE_KEY, **body)
    again = await client.call("POST", "/api/rooms", body, SITE_KEY)
    assert (again.status_code, again.json()) == (200, table.made)
    assert table.made["url"] == f"https://site.test/g/{table.code}"
    for query in ("?id=match 7", ""):
        found = (await client.call("GET", f"/api/rooms{query}", token=SITE_KEY)).json()["rooms"]
        assert [(room["room"], room["id"]) for room in found] == [(table.code, "match 7")]
    assert (await client.call("GET", "/api/rooms?id=other", token=SITE_KEY)).json()["rooms"] == []
    assert (await client.call("GET", "/api/rooms", token=table.host)).status_code == 401
    assert (await table.view(SITE_KEY))["seats"][0]["id"] == "u1"
    assert "u1" not in json.dumps((await table.view(table.host))["seats"])


async def test_a_sites_choices_need_its_key_and_then_hold(served):
    off = dict.fromkeys(("chat", "spectators", "rematches", "notices"), False)
    for extra in ({"id": "a"}, {"page": "https://site.test/"}, {"chat": False}):
        assert (await served.client.call("POST", "/api/rooms", {"players": TWO, **extra})).status_code == 401
    table = await served.client.make(SITE_KEY, players=TWO, **off)
    for path in ("", "/game.json"):
        assert await table.refusal("GET", path) == (401, "bad_token")
    assert "Ann" not in (await served.client.call("GET", f"/r/{table.code}")).text
    assert await table.refusal("POST", "/chat", {"text": "hi"}, table.tokens[0]) == (403, "forbidden")
    assert (await table.ok("POST", "/close", token=SITE_KEY))["status"] == "abandoned"
    assert await table.refusal("POST", "/rematch", token=table.tokens[0]) == (403, "forbidden")


async def test_an_operator_can_keep_room_making_to_the_site_key(tmp_path):
    async with ServedRelay(data=tmp_path, require_site_key=True) as served:
        assert (await served.client.call("POST", "/api/rooms", {"seats": 2}, "wrong")).status_code == 401
        assert (await served.client.call("POST", "/api/reviews", {})).json()["reason"] == "siteKeyNeeded"
        assert await (await served.client.make(SITE_KEY, seats=2)).join("Ann")
