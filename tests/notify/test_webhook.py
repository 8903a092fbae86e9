import json

import pytest
from standardwebhooks import Webhook

from tenka_server.eventlog.durations import MINUTE
from tenka_server.notify.outbound import ForbiddenTarget, Outbound, is_public
from tenka_server.notify.receivers import seconds_to_wait
from tests.support.players import until
from tests.support.served_relay import SITE_KEY

PLAYERS = [{"name": "Ann", "id": "u1"}, {"name": "Ben", "id": "u2"}]


async def test_a_site_hears_of_the_start_each_turn_and_the_result_and_a_resigner_never_wins(posting, web):
    table = await posting.client.make(SITE_KEY, id="m1", players=PLAYERS, rounds=10, seed=3, webhook={"url": web.url})
    await table.ok("POST", "/seats/0/resign", token=table.tokens[0])
    while (await table.view_when(lambda view: view["toPlay"] != 0))["status"] == "playing":
        await table.turn()
    await posting.settle()
    calls = [Webhook(table.made["webhookSecret"]).verify(post.body, post.headers) for post in web.posts]
    assert len({post.headers["webhook-id"] for post in web.posts}) == len(calls)
    assert {call["type"] for call in calls} == {"game.started", "game.turn", "game.over"}
    assert {(call["data"]["id"], call["data"]["room"]) for call in calls} == {("m1", table.code)}
    (over,) = (call["data"] for call in calls if call["type"] == "game.over")
    assert ((await table.view())["winners"], over["winners"]) == ([1], [1])
    assert [[seat[key] for key in ("id", "place", "won", "standIn", "resigned")] for seat in over["seats"]] == [
        ["u1", 2, False, True, True],
        ["u2", 1, True, False, False],
    ]


async def test_a_call_is_repeated_with_the_same_id_and_no_redirect_is_followed(posting, web):
    table = await posting.client.make(players=["Ann", "Ben"], sealed=True)
    await table.move()
    assert await table.refusal("PUT", "/webhook", {"url": web.url}, table.host) == (403, "forbidden")
    secret = (await table.ok("PUT", "/webhook", {"url": f"{web.url}/hook"}, SITE_KEY))["secret"]
    web.status = 307
    await table.ok("POST", "/close", token=SITE_KEY)
    await posting.settle()
    web.status = 200
    await posting.be_down_for(2 * MINUTE)
    await posting.pass_time(60 * MINUTE)
    first, second = web.posts
    assert (first.path, first.headers["webhook-id"], first.body) == ("/hook", second.headers["webhook-id"], second.body)
    assert Webhook(secret).verify(second.body, second.headers)["type"] == "game.abandoned"


async def test_a_receiver_that_answers_gone_is_not_called_again(posting, web):
    web.status = 410
    table = await posting.client.make(SITE_KEY, players=PLAYERS, webhook={"url": web.url})
    await posting.settle()
    assert web.take()
    await table.turn()
    await posting.pass_time(60 * MINUTE)
    assert web.posts == []


async def test_a_receiver_that_asks_for_a_wait_hears_nothing_until_it_is_over_and_then_everything(posting, web):
    web.status, web.retry_after = 429, 600
    await posting.client.make(SITE_KEY, players=PLAYERS, webhook={"url": web.url})
    await posting.settle()
    web.status, web.retry_after = 200, None
    for wait in (MINUTE, 5 * MINUTE):
        await posting.pass_time(wait)
    assert [json.loads(post.body)["type"] for post in web.take()] == ["game.started"]
    await posting.pass_time(30 * MINUTE)
    assert [json.loads(post.body)["type"] for post in web.posts] == ["game.started", "game.turn"]


def test_a_wait_is_seconds_or_a_date_and_at_most_a_day():
    asked = {
        "120": 120,
        "1.6": 2,
        "Thu, 01 Jan 1970 00:10:00 GMT": 540,
        "Thursday, 01-Jan-70 00:10:00 GMT": 540,
        "Thu Jan  1 00:10:00 1970": 540,
        "Thu, 01 Jan 1970 00:00:30 GMT": 0,
        "9" * 400: 86_400,
    } | dict.fromkeys(("", "-5", "soon", "nan", "Thu, 01 Jan 99999999999 00:00:00 GMT"), 0)
    assert {text: seconds_to_wait(text, 60) for text in asked} == asked


async def test_calls_that_a_slow_receiver_leaves_no_time_for_wait_for_the_next_try(posting, web, monkeypatch):
    monkeypatch.setattr("tenka_server.hub.effects._QUEUE_SECONDS", 0)
    await posting.client.make(SITE_KEY, players=PLAYERS, webhook={"url": web.url})
    await posting.settle()
    monkeypatch.undo()
    assert web.posts == []
    await posting.pass_time(MINUTE)
    assert [json.loads(post.body)["type"] for post in web.posts] == ["game.started", "game.turn"]


async def test_a_call_waits_for_the_answer_to_the_one_before_it(posting, web, monkeypatch):
    monkeypatch.setattr("tenka_server.hub.effects._ORDER_SECONDS", 60)
    table = await posting.client.make(SITE_KEY, seats=3, start="full", webhook={"url": web.url})

    async def are_under_way(count):
        return web.posts and await posting.relay.hub.effects.depth() == count

    web.open.clear()
    ann = await table.join("Ann", SITE_KEY, id="u1")
    await until(lambda: are_under_way(1))
    await table.ok("DELETE", "/seats/0", token=ann)
    await until(lambda: are_under_way(2))
    await table.join("Ben", SITE_KEY, id="u2")
    await until(lambda: are_under_way(3))
    assert len(web.posts) == 1
    web.open.set()
    await posting.settle()
    assert [json.loads(post.body)["type"] for post in web.posts] == ["game.joined", "game.left", "game.joined"]


@pytest.mark.parametrize(("format", "field"), [("discord", "content"), ("slack", "text")])
async def test_a_name_mentions_nobody_in_a_channel(posting, web, format, field):
    players = ["@everyone", "<!channel> <@U1>", "[x](http://a.test)"]
    await posting.client.make(SITE_KEY, players=players, seed=2026, webhook={"url": web.url, "format": format})
    await posting.settle()
    started, turn = (json.loads(post.body) for post in web.posts)
    assert started[field].startswith("The game has started") and "'s turn" in turn[field]
    assert not any(mention in turn[field] for mention in ("@everyone", "<!", "<@"))
    assert turn.get("allowed_mentions") == {"parse": []} or turn["mrkdwn"] is False


def test_only_addresses_on_the_open_internet_are_public():
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1 fd00::1"
    )
    disguised = "::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1:: ff02::1"
    assert [address for address in f"{private} {disguised}".split() if is_public(address)] == []
    assert all(map(is_public, ("93.184.215.14", "2606:4700::1", "64:ff9b::93.184.215.14")))


async def test_loopback_is_not_called_however_it_is_spelled_unless_the_operator_allows_it(web):
    for host in ("127.0.0.1", "localhost", "LOCALHOST.", "2130706433", "127.1", "0x7f000001", "[::ffff:127.0.0.1]"):
        with pytest.raises(ForbiddenTarget):
            await Outbound(allow_private=False).post(f"http://{host}:{web.port}/", b"", {})
    assert web.posts == []
    assert (await Outbound(allow_private=True).post(f"http://localhost:{web.port}/", b"", {})).status == 201
    assert web.posts[0].headers["host"] == f"localhost:{web.port}"


async def test_a_private_webhook_is_refused_when_it_is_set(served, web):
    answer = await served.client.call("POST", "/api/rooms", {"seats": 2, "webhook": {"url": web.url}}, SITE_KEY)
    assert (answer.status_code, answer.json()["reason"]) == (400, "privateTarget")


async def test_a_login_in_the_url_is_sent_and_the_url_is_in_no_log(web, caplog):
    caplog.set_level("INFO")
    url = f"http://site:p%40ss@127.0.0.1:{web.port}/secret-path"
    assert (await Outbound(allow_private=True).post(url, b"{}", {})).status == 201
    assert (web.posts[0].path, web.posts[0].headers["authorization"]) == ("/secret-path", "Basic c2l0ZTpwQHNz")
    assert "secret-path" not in caplog.text
