"""A player is told once for all their games."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.store import log_scope
from tests.docs.manual import blocks
from tests.notify.test_email import GAME, subscribe, titles
from tests.support.people import Person
from tests.support.players import Table, until
from tests.support.receivers import Device
from tests.support.served_relay import ServedRelay

# Ben plays first, and then Cho.
BEN, CHO = 1, 2
on_one_store = pytest.mark.parametrize("either_store", ["sqlite"], indirect=True)


async def wait(served, *minutes):
    """A notice waits in its room and then in its player's inbox, and each wait begins when the last has ended."""
    for step in minutes or (6, 11):
        await served.pass_time(step * MINUTE)


async def everything_stored(served):
    store = served.relay.store
    logs = [(await store.read(name)).entries async for name, _ in store.logs()]
    return json.dumps(logs), json.dumps([record async for record in store.lasting()])


async def cho_in_games(served, smtp, count, **settings):
    cho = await Person.make(served.client, "Cho")
    tables = [await served.client.make(**GAME, **settings, title=f"Game {n}") for n in range(count)]
    for table in tables:
        await cho.bring(table, CHO)
    await cho.confirm(smtp, "cho@mail.test")
    return cho, tables


def hours_from_now(served, hours):
    return f"{datetime.fromtimestamp(served.clock() / 1000 + hours * 3600, UTC):%H:%M}"


@pytest.mark.parametrize("either_store", ["redis"], indirect=True)
async def test_turns_that_come_up_through_two_relays_share_one_mail(posting, smtp):
    async with ServedRelay(posting.clock, **posting.settings, public_url=posting.url) as other:
        cho, (first, second) = await cho_in_games(posting, smtp, 2)
        await first.turn()
        await second.through(other.client).turn()
        await wait(posting)
        await other.settle()
        (mail,) = await until(smtp.take)
        assert mail["Subject"] == "2 games are waiting for you (Tenka)"
        assert [row["needs"] for row in (await cho.through(other.client).games()).values()] == ["move"] * 2
        await wait(other, 120, 120)
        await posting.settle()
        assert smtp.mails == []


async def test_turns_share_a_mail_that_leaves_out_those_played_and_holds_no_key(posting, smtp):
    cho, tables = await cho_in_games(posting, smtp, 4)
    await subscribe(tables[0], smtp, address="CHO@mail.test")
    await subscribe(tables[1], smtp, address="work@mail.test")
    for table in tables:
        await table.turn()
    await wait(posting, 6)
    assert [mail.recipients for mail in smtp.take()] == [["work@mail.test"]]
    await tables[3].turn()
    await posting.be_down_for(0)
    await wait(posting, 11)
    (mail,) = smtp.take()
    assert (mail.recipients, mail["Subject"]) == (["cho@mail.test"], "2 games are waiting for you (Tenka)")
    links = dict(link.split("#") for link in mail.links if "#" in link)
    assert links.keys() == {tables[0].made["url"], tables[2].made["url"]}
    assert (await tables[2].view(token := links[tables[2].made["url"]]))["you"] == CHO
    logs, records = await everything_stored(posting)
    assert "mail.test" not in logs and all(secret not in logs + records for secret in (cho.key, token))
    assert cho.key not in mail.text
    await wait(posting, 120, 120)
    assert smtp.mails == []

    # A lost phone may have read the mail, so signing any device out ends its links.
    await (await cho.another_device()).ok("DELETE", "/devices/2")
    assert await tables[2].refusal("GET", token=token) == (401, "bad_token")
    await cho.ok("PATCH", "", {"lang": "ja"})
    await wait(posting, 24 * 60, 11)
    (mail,) = [mail for mail in smtp.take() if mail.recipients == ["cho@mail.test"]]
    assert "まだあなたの手番です" in mail.text and token not in mail.text

    stop = mail["List-Unsubscribe"].strip("<>")
    await posting.client.http.get(stop)
    assert (await cho.ok("GET", "/notices"))["mail"] == "each"
    assert (await posting.client.http.post(stop[:-1])).status_code == 404
    await posting.client.http.post(stop, data={"List-Unsubscribe": "One-Click"})
    await wait(posting, 1, 3 * 24 * 60, 11)
    assert [mail.recipients for mail in smtp.take()] == [["work@mail.test"]]
    assert (await cho.ok("GET", "/export"))["notices"]["email"]["address"] == "cho@mail.test"
    await cho.ok("PATCH", "/notices", {"mail": "each"})
    await cho.ok("DELETE")
    _, records = await everything_stored(posting)
    assert not any(left in records.lower() for left in ("cho@mail.test", "player-address", "consent"))


@on_one_store
async def test_a_move_within_a_turn_writes_to_no_player_and_one_with_no_channel_costs_nothing(posting, smtp):
    cho, (table,) = await cho_in_games(posting, smtp, 1)
    ben = await Person.make(posting.client, "Ben")
    await ben.bring(table, BEN)
    await posting.settle()

    async def lengths():
        names = (f"player:{cho.id}", f"player:{ben.id}", table.code)
        return [(await posting.relay.store.read(name)).head.length for name in names]

    before = await lengths()
    await table.move()
    await wait(posting, 6, 11, 24 * 60)
    assert await lengths() == [*before[:2], before[2] + 1]


async def test_confirming_takes_the_code_and_the_key_and_an_address_has_one_player(posting, smtp):
    ann, eve = await Person.make(posting.client), await Person.make(posting.client, "Eve")
    await ann.confirm(smtp, "ann@mail.test")
    answers = [await eve.ok("PUT", "/notices/email", {"address": one}) for one in ("new@mail.test", "ANN@mail.test")]
    assert json.dumps(answers[0]).replace("new@", "ANN@") == json.dumps(answers[1])
    old, code = (mail.links[0].partition("#confirm=")[2] for mail in smtp.take())
    for person, typed in ((ann, code), (eve, old), (eve, "é")):
        assert await person.refusal("POST", "/notices/email/confirm", {"code": typed}) == (404, "noSuchConfirmation")
    assert (await posting.client.call("POST", "/api/me/notices/email/confirm", {"code": code})).status_code == 401
    assert await eve.refusal("POST", "/notices/email/confirm", {"code": code}) == (409, "addressOfAnother")
    await ann.ok("DELETE", "/notices/email")
    for _ in range(2):
        state = await eve.ok("POST", "/notices/email/confirm", {"code": f" {code[:4].lower()} {code[4:]}"})
        assert (state["email"]["address"], state["pending"]) == ("ANN@mail.test", None)
    await ann.ok("PUT", "/notices/email", {"address": "late@mail.test"})
    await posting.pass_time(DAY)
    late = {"code": smtp.take()[0].links[0].partition("=")[2]}
    assert await ann.refusal("POST", "/notices/email/confirm", late) == (404, "noSuchConfirmation")


@on_one_store
async def test_a_mailed_sign_in_outlasts_a_scanner_a_restart_and_an_outage_but_not_the_address(posting, smtp):
    cho, (table,) = await cho_in_games(posting, smtp, 1)
    smtp.answer = "451 Try later"
    await posting.relay.notifier.mail.send_games("cho@mail.test", "en")
    smtp.answer = "250 OK"
    await wait(posting, 2)
    for address in ("nobody@mail.test", "CHO@mail.test"):
        answer = await posting.client.call("POST", "/api/games/mail", {"address": address})
        assert (answer.status_code, answer.content) == (202, b"")
    await until(lambda: len(smtp.mails) == 2)
    first, second = ({"code": mail.links[0].partition("#signin=")[2]} for mail in smtp.take())
    await posting.be_down_for(MINUTE)
    assert (await posting.client.call("POST", "/api/sign-ins/preview", first)).json()["name"] == "Cho"
    again = Person(posting.client, (await posting.client.call("POST", "/api/sign-ins/take", first)).json())
    assert table.code in await again.games()
    await cho.confirm(smtp, "new@mail.test")
    assert (await posting.client.call("POST", "/api/sign-ins/take", second)).status_code == 404


async def test_quiet_hours_hold_push_and_mail_but_not_for_a_turn_that_would_be_lost(posting, smtp, web):
    cho, (slow, played) = await cho_in_games(posting, smtp, 2, turnSeconds=2 * 86_400)
    phone, laptop, other = Device(f"{web.url}/phone"), Device(f"{web.url}/laptop"), await cho.another_device()
    await cho.ok("PUT", "/notices/push", {"subscription": phone.subscription})
    await other.ok("PUT", "/notices/push", {"subscription": laptop.subscription})
    await slow.ok("PUT", f"/seats/{CHO}/notices/push", {"subscription": phone.subscription}, slow.tokens[CHO])
    await cho.ok(
        "PATCH", "/notices", {"quiet": {"start": hours_from_now(posting, -1), "end": hours_from_now(posting, 8)}}
    )
    for table in (slow, played):
        await table.turn()
    await wait(posting, 6, 120)
    assert (web.posts, smtp.mails) == ([], [])
    await played.turn()
    await cho.ok("DELETE", "/devices/2")
    await wait(posting, 6 * 60)
    assert [(post.path, phone.decrypt(post.body)["tag"]) for post in web.take()] == [("/phone", slow.code)]
    assert titles(smtp) == ["It's your turn"]
    assert "/laptop" not in (await everything_stored(posting))[1]

    await slow.turn()
    await cho.ok(
        "PATCH", "/notices", {"quiet": {"start": hours_from_now(posting, -1), "end": hours_from_now(posting, 8)}}
    )
    quick = await posting.client.make(**GAME, turnSeconds=4 * 3600)
    await cho.bring(quick, CHO)
    await quick.turn()
    await wait(posting, 6, 2)
    assert ([post.path for post in web.take()], titles(smtp)) == (["/phone"], ["It's your turn"])


@on_one_store
async def test_a_digest_is_one_mail_a_day_and_changing_ones_mind_frees_what_waits(posting, smtp):
    cho, tables = await cho_in_games(posting, smtp, 3)
    await cho.ok("PATCH", "/notices", {"mail": "daily", "digestAt": hours_from_now(posting, 10)})
    for bad in ({"timeZone": "Europe"}, {"digestAt": "24:00"}, {"quiet": {"start": "07:00", "end": "07:00"}}):
        assert await cho.refusal("PATCH", "/notices", bad) == (400, "badField")
    await tables[0].turn()
    await wait(posting, 6, 4 * 60)
    await tables[1].ok("POST", "/ruling", {"winners": [CHO]}, tables[1].host)
    await wait(posting, 0, 5 * 60)
    assert smtp.mails == []
    await wait(posting, 60)
    (mail,) = smtp.take()
    assert mail.text.index("It's your turn") < mail.text.index("The game is over")
    await tables[2].turn()
    await wait(posting, 6, 2 * 60)
    await cho.ok("PATCH", "/notices", {"mail": "each"})
    await wait(posting, 11)
    assert titles(smtp) == ["It's your turn"]


@on_one_store
async def test_a_rematch_a_lost_seat_and_a_failing_server_each_bring_one_mail(posting, smtp):
    cho, (table,) = await cho_in_games(posting, smtp, 1)
    await table.ok("POST", "/ruling", {"winners": [0]}, table.host)
    again = Table(posting.client, {**table.made, **await table.ok("POST", "/rematch", token=table.host)})
    smtp.answer = "451 Try later"
    await wait(posting, 0, 6, 11)
    assert (await cho.ok("GET", "/notices"))["email"]["fault"] == "relay"
    smtp.answer = "250 OK"
    await wait(posting, 31, 60)
    (mail,) = smtp.take()
    assert "The game is over" in mail.text and again.code in mail.text
    await again.ok("POST", f"/seats/{CHO}/link", token=table.host)
    await wait(posting, 0, 11)
    (mail,) = smtp.take()
    assert mail["Subject"].startswith("Your seat has a new link") and not any("#" in link for link in mail.links)


@on_one_store
async def test_a_glance_at_the_table_puts_the_mail_off(posting, smtp):
    _, (table,) = await cho_in_games(posting, smtp, 1)
    await table.turn()
    await wait(posting, 6)
    socket = await table.hello(table.tokens[CHO])
    await wait(posting, 11)
    assert smtp.mails == []
    await socket.send({"type": "looking", "looking": False})
    await socket.drain()
    await wait(posting, 31)
    assert titles(smtp) == ["It's your turn"]


@on_one_store
async def test_a_host_is_told_of_a_request_for_a_seat_and_a_plain_room_logs_nothing_for_it(posting, smtp):
    _, (table,) = await cho_in_games(posting, smtp, 1)
    plain = await posting.client.make(**GAME)
    await subscribe(plain, smtp, address="own@mail.test")
    for one in (table, plain):
        await one.ok("POST", "/host", {"seat": CHO}, one.host)
        for token in ("a" * 22, "b" * 22):
            await one.ok("POST", "/claims", {"seat": 0, "token": token})
    await until(lambda: smtp.mails)
    await wait(posting, 0, 3, HOUR // MINUTE)
    told = [(mail.recipients, "The request is for Ann's seat" in mail.text) for mail in smtp.take()]
    assert told == [(["own@mail.test"], True), (["cho@mail.test"], True)]
    assert json.loads((await posting.relay.store.read(plain.code)).entries[-1])["e"] == "claimed"


@on_one_store
async def test_stored_records_still_open(posting, smtp):
    stored = json.loads((Path(__file__).parents[1] / "store/formats/player-notices-1.json").read_text("utf-8"))
    ann, table, store = await Person.make(posting.client), await posting.client.make(seats=2), posting.relay.store
    who = posting.relay.notifier.consent.recipient("ann@mail.test")
    scopes = {"player": log_scope(f"player:{ann.id}"), "player-address": f"player-address:{who.address}"}
    for kind, scope in scopes.items():
        for name, value in stored[kind].items():
            await store.put(scope, name, value.replace("$PLAYER", ann.id).replace("$NOW", str(posting.clock())))
    assert await ann.ok("GET", "/notices") == stored["shown"]
    assert json.loads(*blocks("docs/players.md", "json")).keys() == stored["shown"].keys()
    assert (await posting.relay.notifier.player_book.player_at(who.address))[0].code == ann.id
    for name, value in stored["consent"].items():
        await store.put(f"consent:{who.mailbox}", name, value)
    assert await posting.relay.notifier.consent.has_refused(who)
    assert not await posting.relay.notifier.consent.take_the_one_mail(who, "another")

    await ann.invite(table, address="x@mail.test", name="X")
    club = (await posting.client.call("POST", "/api/clubs", {"name": "Ours"}, ann.key)).json()["club"]
    await posting.settle()
    smtp.answer, smtp.mails = "451 Try later", []
    await ann.invite(table, address="y@mail.test", name="Y")
    await posting.client.call(
        "POST", f"/api/clubs/{club}/invitations", {"people": [{"address": "z@mail.test"}]}, ann.key
    )
    await posting.settle()
    for kind, scope in (("room", log_scope(table.code)), ("club", log_scope(f"club:{club}"))):
        for name in await store.fetch(scope):
            if name.startswith("invitation:"):
                await store.put(scope, name, stored[kind]["invitation:ID"])
    smtp.answer = "250 OK"
    await wait(posting, 2)
    assert sorted(mail.recipients[0] for mail in smtp.take()) == ["ben@mail.test", "cho@mail.test"]
