import time

import pytest

from tenka_server.notify.push import subject_of
from tenka_server.rooms.room import DAY, MINUTE
from tenka_server.settings import Settings, SettingsError
from tests.support.receivers import Device

GAME = {"players": ["Ann", "Ben", "Cho"], "seed": 2026, "rounds": 10}
CHO = "/seats/2/notices"


async def subscribe(table, endpoint, lang="en"):
    device = Device(endpoint)
    await table.ok("PUT", f"{CHO}/push", {"subscription": device.subscription, "lang": lang}, table.tokens[2])
    return device


async def test_a_turn_is_pushed_encrypted_and_signed_with_a_key_that_lasts(posting, web):
    table = await posting.client.make(**GAME, turnSeconds=86_400)
    key = (await posting.client.call("GET", "/api/relay")).json()["pushKey"]
    device = await subscribe(table, f"{web.url}/phone")
    await posting.be_down_for(0)
    await table.turn()
    await posting.settle()
    (post,) = web.take()
    message, claims = device.decrypt(post.body), device.claims(post.headers["authorization"], key)
    assert (message["title"], message["url"]) == ("It's your turn", table.made["url"])
    assert "Time left: 24 hours." in message["body"]
    assert (claims["aud"], claims["sub"]) == (web.url, "mailto:games@relay.test")
    assert 0 < claims["exp"] - time.time() < 86_400
    assert (post.headers["content-encoding"], round(int(post.headers["ttl"]) / 3600)) == ("aes128gcm", 24)


async def test_a_failed_push_is_tried_again_with_the_same_id_and_a_dead_subscription_is_dropped(posting, web):
    table = await posting.client.make(**GAME)
    device = await subscribe(table, f"{web.url}/phone", "ja")
    web.status = 503
    await table.turn()
    for wait, tries in ((0, 1), (MINUTE, 2), (2 * MINUTE, 2), (4 * MINUTE, 3)):
        await posting.pass_time(wait)
        assert len(web.posts) == tries
    assert len({device.decrypt(post.body)["id"] for post in web.take()}) == 1
    web.status = 410
    await posting.pass_time(31 * MINUTE)
    assert device.decrypt(web.take()[0].body)["title"] == "あなたの手番です"
    assert (await table.ok("GET", CHO, token=table.tokens[2]))["push"] == []


async def test_nothing_is_pushed_to_a_seat_that_is_looking_or_has_turned_push_off(posting, web):
    table = await posting.client.make(**GAME)
    await subscribe(table, f"{web.url}/phone")
    socket = await table.hello(table.tokens[2])
    await table.turn()
    await posting.settle()
    await socket.close()
    await table.ok("DELETE", f"{CHO}/push", token=table.tokens[2])
    await posting.pass_time(2 * DAY)
    assert web.posts == []


async def test_keys_that_no_browser_would_make_are_refused(posting, web):
    table = await posting.client.make(**GAME)
    good = Device(web.url).subscription
    for keys in ({"p256dh": "AAAA"}, {"auth": "AAAA"}, {"p256dh": "é"}):
        body = {"subscription": {**good, "keys": {**good["keys"], **keys}}}
        assert await table.refusal("PUT", f"{CHO}/push", body, table.tokens[2]) == (400, "bad_request")


@pytest.mark.parametrize("subject", ["mailto:me@localhost", "https://localhost:8443", "https://127.0.0.1", "me@a.test"])
def test_a_subject_that_apple_would_refuse_is_refused(subject):
    with pytest.raises(SettingsError):
        subject_of(Settings(push_subject=subject))


def test_the_subject_is_the_public_address_only_where_that_is_https():
    addresses = ("https://tenka.test", "https://localhost", "http://tenka.test")
    assert [subject_of(Settings(public_url=url)) for url in addresses] == ["https://tenka.test", None, None]
