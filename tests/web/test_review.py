import json
from pathlib import Path

import pytest

from tenka_core import deal
from tenka_server.store import log_scope
from tenka_server.workers import Priority
from tests.support.games import play_out
from tests.support.players import until
from tests.support.schemas import assert_valid
from tests.support.served_relay import SITE_KEY

SAVED = json.loads(play_out(deal(["Ann", "Ben"], seed=7, rounds=5)).to_json())


@pytest.fixture(autouse=True)
def _not_starved_by_other_tests(monkeypatch):
    monkeypatch.setattr(Priority.BACKGROUND, "niceness", 0)


async def ready(ask):
    async def answer():
        response = await ask()
        assert response.status_code in (200, 202), response.text
        return response.status_code == 200 and response.json()

    return await until(answer)


async def test_a_review_is_worked_out_once_and_kept_through_a_restart(served_on_either):
    served = served_on_either
    table = await served.client.make(game=SAVED)
    assert (await table.call("GET", "/review")).status_code == 202
    review = await ready(lambda: table.call("GET", "/review"))
    assert (review["chances"][-1]["at"], len(review["turningPoints"])) == (len(SAVED["moves"]), 3)
    assert await ready(lambda: served.client.call("POST", "/api/reviews", SAVED)) == review

    await served.be_down_for(1)
    assert await table.through(served.client).ok("GET", "/review") == review
    assert served.relay.hub.context.workers.depth(Priority.BACKGROUND) == 0


async def test_a_stored_review_is_still_served_and_has_the_fields_that_readers_expect(served):
    table = await served.client.make(game=SAVED)
    stored = (Path(__file__).parents[1] / "store/formats/review-1.json").read_text("utf-8")
    await served.relay.store.put(log_scope(table.code), "review", stored)
    assert await table.ok("GET", "/review") == json.loads(stored)
    assert_valid(json.loads(stored), {"$ref": "#/components/schemas/Review"})


async def test_only_a_game_that_has_ended_is_reviewed_and_only_for_those_who_may_watch(served):
    lobby = await served.client.make(seats=2)
    assert (await lobby.call("GET", "/review")).status_code == 409
    table = await served.client.make(SITE_KEY, players=["Ann", "Ben"], sealed=True, spectators=False)
    for token in (table.tokens[0], SITE_KEY):
        refused = await table.call("GET", "/review", token=token)
        assert (refused.status_code, refused.json()["reason"]) == (409, "reviewUnfinished")

    await table.ok("POST", "/ruling", {"winners": [0]}, SITE_KEY)
    assert (await table.call("GET", "/review")).status_code in (401, 403)
    review = await ready(lambda: table.call("GET", "/review", token=table.tokens[1]))
    assert (len(review["chances"]), review["turningPoints"]) == (1, [])

    for body, reason in (({**SAVED, "moves": SAVED["moves"][:9]}, "reviewUnfinished"), ([1], "save_not_game")):
        assert (await served.client.call("POST", "/api/reviews", body)).json()["reason"] == reason
