import asyncio
import os
import re
from pathlib import Path

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tenka_server.eventlog import events
from tenka_server.notify.outbound import Answer, Outbound
from tenka_server.rooms import stand_ins
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.summary import summary
from tenka_server.web.api.openapi import document
from tenka_server.web.app import application
from tests.support.clubs import ClubOf
from tests.support.people import Person
from tests.support.schemas import assert_valid
from tests.support.served_relay import SITE_KEY
from tests.support.tour import relay_with_every_channel, tour

DESCRIBED = {(method.upper(), path) for path, methods in document()["paths"].items() for method in methods}
EXAMPLES = int(os.environ.get("TENKA_TEST_FUZZ", "1")) * 3
IN_A_CLUB = {"member": 3, "table": 1, "contest": 1, "round": 1, "game": 1}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


async def test_the_document_is_valid_and_has_every_route_and_every_call_in_the_manual(served):
    published = (await served.client.call("GET", "/openapi.json")).json()
    schemathesis.openapi.from_dict(published).validate()
    assert published["servers"] == [{"url": served.url}]
    routes = [route for route in application(served.relay).routes if route.path.startswith(("/api", "/healthz"))]
    routed = {(method, route.path) for route in routes for method in getattr(route, "methods", ())}
    assert {call for call in routed if call[0] != "HEAD"} == DESCRIBED
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")
    calls = re.findall(r"`(GET|PUT|POST|PATCH|DELETE) (/[\w/.-]+)", manual)
    assert len(calls) > 30
    for method, path in calls:
        path = path.replace("/N", "/{seat}").replace("/ID", "/{claim}")
        assert {(method, path), (method, f"/api/rooms/{{room}}{path}")} & DESCRIBED, (method, path)


async def test_a_real_answer_to_every_call_fits_the_document(tmp_path, no_tracebacks):
    answered = set()

    async def check(answer):
        await answer.aread()
        method = answer.request.method
        for path, methods in document()["paths"].items():
            if method.lower() in methods and re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), answer.url.path):
                content = methods[method.lower()]["responses"][str(answer.status_code)].get("content")
                answered.add((method, path))
                if not content:
                    assert not answer.content
                elif schema := content[answer.headers["content-type"].partition(";")[0]].get("schema"):
                    assert_valid(answer.json(), schema)

    async with relay_with_every_channel(data=tmp_path) as served:
        served.client.http.event_hooks["response"].append(check)
        await tour(served)
    assert answered == DESCRIBED


async def test_a_listed_game_whose_turn_a_stand_in_plays_fits_the_document(served):
    table = await served.client.make(players=["Ann", "Ben", "Cho"], seed=2026, turnSeconds=86_400)
    room = await served.relay.room(table.code).read()
    late = events.after(room, stand_ins.run_out_of_time(room, room.clock.deadline, room.to_play))
    line = summary(late, Viewer(room.to_play), room.clock.deadline)
    assert line["standIn"] == "late"
    assert_valid(line, {"$ref": "#/components/schemas/Summary"})


def aimed_at(url, value):
    """Returns a body with every web address in it replaced."""
    if isinstance(value, dict):
        return {name: aimed_at(url, inner) for name, inner in value.items()}
    return url if isinstance(value, str) and re.fullmatch(r"https?://[^\s/?#]+[^\s#]*", value[:2001]) else value


async def test_schemathesis_finds_no_fault(tmp_path, no_tracebacks, monkeypatch):
    post, strays, statuses, people = Outbound.post, [], {}, []

    async def post_to_the_mock_alone(self, url, *rest):
        return await post(self, url, *rest) if url == served.web.url else strays.append(url) or Answer(410, "")

    def try_out(operation, tables, club, mode):
        @seed(2026)
        @settings(
            max_examples=EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=HealthCheck,
        )
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            table = tables[len(statuses.setdefault(operation.label, [])) % len(tables)]
            real = {"room": table.code, "seat": 0, "device": 1, "club": club and club.code, **IN_A_CLUB}
            case.path_parameters.update({name: real[name] for name in case.path_parameters if name in real})
            case.body = aimed_at(served.web.url, case.body)
            token = SITE_KEY if "site key." in operation.definition.raw["description"] else table.tokens[0]
            if "a player's key" in operation.definition.raw["description"]:
                token = people[-1].key
            if "/api/clubs" in operation.path:
                token = club.people[0].key
            answer = case.call(headers={"Authorization": f"Bearer {token}"}, session=session, allow_redirects=False)
            statuses[operation.label].append(answer.status_code)
            case.validate_response(answer, checks=CHECKS)

        send()

    async def rooms():
        lobby = await served.client.make(seats=6, sealed=True)
        await lobby.join("Ann", lobby.host)
        game = await served.client.make(seats=2, seed=3, turnSeconds=86_400)
        await game.join("Ann", game.host)
        await game.join("Ben")
        await game.ok("POST", "/start", token=game.host)
        return [game, lobby]

    async def club_with_a_league():
        club = await ClubOf.found(served.client, "Ann", "Ben", "Cho")
        await club.start()
        await club.ok("POST", "/tables", {"seats": 3}, by=2)
        return club

    monkeypatch.setattr(Outbound, "post", post_to_the_mock_alone)
    async with relay_with_every_channel(data=tmp_path) as served:
        schema = schemathesis.openapi.from_dict((await served.client.call("GET", "/openapi.json")).json())
        schema.config.update(base_url=served.url)
        with requests.Session() as session:
            session.trust_env = False
            for operation in (result.ok() for result in schema.get_all_operations()):
                if "/api/clubs" not in operation.path:
                    tables, club = await rooms(), None
                elif club is None or (await club.call("GET", "/contests/1")).json().get("status") != "playing":
                    club = await club_with_a_league()
                people.append(await Person.make(served.client))
                takes_json = any(body.media_type == "application/json" for body in operation.body)
                modes = list(schemathesis.GenerationMode) if takes_json else [schemathesis.GenerationMode.POSITIVE]
                for mode in modes:
                    await asyncio.to_thread(try_out, operation, tables, club, mode)
    assert len(statuses) == len(DESCRIBED) and not strays
    assert sum(min(seen) < 300 for seen in statuses.values()) >= 0.7 * len(DESCRIBED), statuses
