import asyncio
import json

import pytest

from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.store import StoreUnavailable
from tests.support.people import Person
from tests.support.players import Table, until
from tests.support.served_relay import SITE_KEY, ServedRelay

GAME = {"players": ["Ann", "Ben", "Cho"], "seed": 2026, "rounds": 10}
CHO = "/seats/2/notices"


async def subscribe(table, smtp, seat=2, address="cho@mail.test", lang="en"):
    await table.ok("PUT", f"/seats/{seat}/notices/email", {"address": address, "lang": lang}, table.tokens[seat])
    (mail,) = smtp.take()
    assert (await table.client.http.post(mail.links[0])).status_code == 200


def titles(smtp):
    return [mail["Subject"].partition(" (")[0] for mail in smtp.take()]


async def all_that_is_stored(served):
    store = served.relay.store
    logs = [await store.read(code) async for code, _ in store.rooms()]
    return json.dumps([logs, [record async for record in store.lasting() if record[0] != "heartbeat"]])


async def test_an_address_gets_nothing_until_a_button_confirms_it(posting, smtp):
    table = await posting.client.make(**GAME)
    state = await table.ok("PUT", f"{CHO}/email", {"address": "  Cho@Bücher.TEST "}, table.tokens[2])
    assert state["email"] == {"address": "Cho@xn--bcher-kva.test", "confirmed": False, "failing": False}
    (mail,) = smtp.take()
    assert (mail.recipients, "Ann" in mail.text) == (["Cho@xn--bcher-kva.test"], False)
    stored = await all_that_is_stored(posting)
    for method in ("GET", "HEAD"):
        assert (await posting.client.http.request(method, mail.links[0])).status_code == 200
    assert (await posting.client.http.post(mail.links[0][:-1] + "é")).status_code == 404
    assert await all_that_is_stored(posting) == stored
    await table.turn()
    await posting.pass_time(HOUR)
    assert smtp.mails == []
    await posting.client.http.post(mail.links[0])
    assert (await table.ok("GET", CHO, token=table.tokens[2]))["email"]["confirmed"]
    assert await table.refusal("GET", CHO, token=table.host) == (403, "forbidden")
    for path in ("", "/game.json"):
        assert "xn--" not in (await table.call("GET", path, token=SITE_KEY)).text


@pytest.mark.parametrize("either_store", ["sqlite"], indirect=True)
async def test_a_later_mail_to_a_seat_does_not_let_a_signed_out_device_back_in(posting, smtp):
    table, laptop = await posting.client.make(**GAME), await Person.make(posting.client, "Cho")
    await subscribe(table, smtp)

    async def mailed_token():
        await posting.relay.notifier.mail.send_games("cho@mail.test", "en")
        return smtp.take()[0].links[0].partition("#")[2]

    table.tokens[2] = lost = await mailed_token()
    await (await laptop.another_device()).bring(table, 2, thisDevice=True)
    await laptop.ok("DELETE", "/devices/2")
    assert (await table.view(await mailed_token()))["you"] == 2
    assert await table.refusal("GET", token=lost) == (401, "bad_token")


async def test_a_confirmation_code_seats_its_reader_only_the_first_time(posting, smtp):
    table = await posting.client.make(**GAME)
    await table.ok("PUT", f"{CHO}/email", {"address": "cho@mail.test"}, table.tokens[2])
    link = smtp.take()[0].links[0]
    pages = [(await posting.client.http.post(link)).text for _ in range(2)]
    assert [f'href="{table.made["url"]}{end}' in page for page, end in zip(pages, '#"', strict=True)] == [True, True]


async def test_confirming_one_address_never_confirms_the_one_that_replaces_it(posting, smtp):
    table = await posting.client.make(**GAME)
    await table.ok("PUT", f"{CHO}/email", {"address": "cho@mail.test"}, table.tokens[2])
    links, room = posting.relay.notifier.mail_links, await posting.relay.room(table.code).read()
    found = await links.find("confirm", room, smtp.take()[0].links[0].rpartition("/")[2])
    await table.ok("PUT", f"{CHO}/email", {"address": "stranger@mail.test"}, table.tokens[2])
    assert await links.confirm(room, *found) is None
    assert not (await table.ok("GET", CHO, token=table.tokens[2]))["email"]["confirmed"]


@pytest.mark.parametrize(
    ("answer", "tried_again"),
    [("550 5.1.1 No such user", False), ("550 5.7.1 Relaying denied", True), ("530 Log in", True)],
)
async def test_only_a_mail_to_no_such_mailbox_is_given_up_at_once(posting, smtp, answer, tried_again):
    table = await posting.client.make(**GAME)
    await subscribe(table, smtp)
    smtp.answer = answer
    await table.ok("POST", "/close", token=table.host)
    await posting.settle()
    smtp.answer = "250 OK"
    await posting.pass_time(MINUTE)
    assert len(smtp.mails) == tried_again


async def test_a_turn_mail_seats_its_reader_and_unsubscribes_in_one_click(posting, smtp):
    table = await posting.client.make(**GAME)
    await subscribe(table, smtp, lang="ja")
    await table.turn()
    await posting.pass_time(6 * MINUTE)
    (mail,) = smtp.take()
    assert (
        mail["Subject"] == "あなたの手番です（天下: Ann、Ben、Cho）"
        and mail["From"].addresses[0].display_name == "天下"
    )
    assert mail.raw.isascii() and mail.links[0] in mail.html
    assert '<meta name="viewport" content="width=device-width">' in mail.html
    for token in (mail.links[0].partition("#")[2], table.tokens[2]):
        assert (await table.view(token))["you"] == 2
    unsubscribe = mail.links[1]
    assert f"List-Unsubscribe: <{unsubscribe}>\r\n".encode() in mail.raw
    await posting.client.http.get(unsubscribe)
    assert "cho@mail.test" in await all_that_is_stored(posting)
    for _ in range(2):
        page = await posting.client.http.post(unsubscribe, data={"List-Unsubscribe": "One-Click"})
        assert page.status_code == 200 and f'href="{table.made["url"]}"' in page.text
    await posting.pass_time(2 * DAY)
    assert smtp.mails == [] and "cho@mail.test" not in await all_that_is_stored(posting)


async def test_unsubscribing_works_while_the_relay_has_no_mail_server(posting, smtp):
    table = await posting.client.make(**GAME)
    await subscribe(table, smtp)
    await table.turn()
    await posting.pass_time(6 * MINUTE)
    posting.settings["smtp_url"] = None
    await posting.be_down_for(0)
    assert (await posting.client.http.post(smtp.take()[0].links[1])).status_code == 200
    assert (await table.ok("GET", CHO, token=table.tokens[2]))["email"] is None


async def test_a_slow_turn_brings_a_mail_reminders_a_warning_and_word_of_the_stand_in(posting, smtp):
    table = await posting.client.make(**GAME, turnSeconds=5 * 86_400)
    await subscribe(table, smtp)
    await table.turn()
    heard = []
    for _ in range(11):
        await posting.pass_time(11 * HOUR)
        heard += titles(smtp)
    assert heard == [
        "It's your turn",
        *["It's still your turn"] * 2,
        "Your time is nearly up",
        "A computer stood in for you",
    ]


async def test_a_turn_that_has_just_begun_is_said_to_have_all_its_days(posting, smtp):
    table = await posting.client.make(**GAME, turnSeconds=2 * 86_400)
    await subscribe(table, smtp)
    await table.turn()
    await posting.pass_time(6 * MINUTE)
    assert "Time left: 2 days." in smtp.take()[0].text


async def test_a_quick_game_and_a_player_at_the_table_get_no_turn_mail(posting, smtp):
    table = await posting.client.make(**GAME)
    await subscribe(table, smtp)
    for _ in range(6):
        await table.turn()
        await posting.pass_time(2 * MINUTE)
    socket = await table.hello(table.tokens[2])
    await table.turn()
    await posting.pass_time(HOUR)
    assert smtp.mails == []
    await socket.send({"type": "looking", "looking": False})
    await socket.drain()
    for _ in range(9):
        await table.turn()
        await posting.pass_time(6 * MINUTE)
    assert titles(smtp) == ["It's your turn"]


async def test_a_failing_mail_is_shown_to_its_player_and_tried_again_after_a_restart(posting, smtp):
    table = await posting.client.make(**GAME)
    await subscribe(table, smtp)
    await table.turn()
    smtp.answer = "451 Try later"
    await posting.pass_time(6 * MINUTE)
    assert (await table.ok("GET", CHO, token=table.tokens[2]))["email"]["failing"]
    smtp.answer = "250 OK"
    await posting.be_down_for(2 * MINUTE)
    assert titles(smtp) == ["It's your turn"]
    assert not (await table.ok("GET", CHO, token=table.tokens[2]))["email"]["failing"]


async def test_a_hung_mail_server_delays_no_move_and_a_crash_in_mid_send_loses_no_mail(posting, smtp):
    table = await posting.client.make(seats=2, seed=2026)
    await table.join("Ann")
    await table.ok("POST", "/computers", {"level": "classic"}, table.host)
    await subscribe(table, smtp, seat=0)
    smtp.open.clear()
    await table.ok("POST", "/start", token=table.host)
    await until(lambda: smtp.waiting == 2)
    for _ in range(2):
        await table.view_when(lambda view: view["toPlay"] == 0)
        await table.turn()
    stopping = asyncio.create_task(posting.stop())
    await until(stopping.done, seconds=20)  # Sooner than a send gives up by itself.
    smtp.open.set()
    posting.clock.skipped += 2 * MINUTE
    await posting.start()
    await posting.settle()
    assert titles(smtp) == ["The game has started"]


async def test_a_name_adds_no_header_and_no_markup(posting, smtp):
    table = await posting.client.make(
        **{**GAME, "players": ["a\r\nBcc: x@y.test", "<b>\x85\x1c{code}", "=?utf-8?q?=0ABcc:?="]}
    )
    await subscribe(table, smtp)
    await table.ok("POST", "/close", token=table.host)
    await posting.settle()
    (mail,) = smtp.take()
    assert (mail["Bcc"], mail.recipients, b"\nBcc" in mail.raw) == (None, ["cho@mail.test"], False)
    assert "<b>" not in mail.html and "&lt;b&gt;" in mail.html and "{code}" in mail.text
    assert mail["Subject"].endswith("=?utf-8?q?=0ABcc:?=)")
    await table.ok("PUT", f"{CHO}/email", {"address": "=?utf-8?q?=0ABcc=3A?=@mail.test"}, table.tokens[2])
    assert b"\nBcc" not in smtp.take()[0].raw


async def test_a_mail_isolates_a_right_to_left_name_and_drops_a_direction_mark(posting, smtp):
    table = await posting.client.make(**{**GAME, "players": ["שרה", "\u202eBen", "Cho"]})
    await subscribe(table, smtp)
    await table.ok("POST", "/close", token=table.host)
    await posting.settle()
    (mail,) = smtp.take()
    for part in (mail["Subject"], mail.text, mail.html):
        assert "\u2068שרה\u2069, Ben, Cho" in part


async def test_email_me_my_games_lists_confirmed_seats_and_they_go_with_their_rooms(posting, smtp):
    tables = [await posting.client.make(**GAME) for _ in range(3)]
    await subscribe(tables[0], smtp)
    await subscribe(tables[1], smtp, seat=1)
    await tables[2].ok("PUT", f"{CHO}/email", {"address": "cho@mail.test"}, tables[2].tokens[2])
    smtp.take()
    for address in ("nobody@mail.test", " CHO@Mail.test"):
        assert (await posting.client.call("POST", "/api/games/mail", {"address": address})).status_code == 202
    (mail,) = await until(smtp.take)
    assert [link.partition("#")[0] for link in mail.links[:-1]] == [tables[1].made["url"], tables[0].made["url"]]
    assert (await tables[1].view(mail.links[0].partition("#")[2]))["you"] == 1
    for table in tables:
        await table.ok("DELETE", token=table.host)
    assert {scope async for scope, _, _ in posting.relay.store.lasting()} == {"keys", "heartbeat"}


async def test_a_list_of_games_that_fails_goes_once_after_a_restart_however_often_it_was_asked_for(posting, smtp):
    tables = [await posting.client.make(**GAME) for _ in range(2)]
    for table in tables:
        await subscribe(table, smtp)
    smtp.answer = "451 Try later"
    for _ in range(2):
        await posting.relay.notifier.mail.send_games("cho@mail.test", "ja")
    smtp.answer = "250 OK"
    await posting.be_down_for(0)
    for table in tables:
        await table.hello(table.tokens[2])
    for _ in range(2):
        await posting.pass_time(10 * MINUTE)
    (mail,) = smtp.take()
    assert {link.partition("#")[0] for link in mail.links[:-1]} == {table.made["url"] for table in tables}
    assert 'lang="ja"' in mail.html


async def test_both_ends_of_a_granted_request_learn_that_the_seats_mail_has_stopped(posting, smtp):
    table, token = await posting.client.make(**GAME), "the-new-devices-own-token"
    await subscribe(table, smtp)
    await subscribe(table, smtp, seat=0, address="ann@mail.test")
    asked = await table.ok("POST", "/claims", {"seat": 2, "token": token})
    await table.ok("POST", f"/claims/{asked['claim']}", token=table.host)
    (last,) = smtp.take()
    assert (last.recipients, last.links[:-1]) == (["cho@mail.test"], [table.made["url"]])
    assert "cho@mail.test" not in await all_that_is_stored(posting)
    table.tokens[2] = token
    assert ["noticesLapsed" in await table.view(token) for token in table.tokens] == [False, False, True]
    await table.turn()
    await posting.pass_time(HOUR)
    assert smtp.mails == []
    await subscribe(table, smtp)
    assert "noticesLapsed" not in await table.view(token)


async def test_a_new_link_ends_the_old_holders_mail_and_a_rematch_keeps_the_others(posting, smtp):
    table = await posting.client.make(**GAME)
    await subscribe(table, smtp)
    await subscribe(table, smtp, seat=0, address="ann@mail.test")
    await table.ok("POST", "/seats/2/link", token=table.host)
    assert "cho@mail.test" not in await all_that_is_stored(posting)
    await table.ok("POST", "/close", token=table.host)
    again = Table(posting.client, {**table.made, **await table.ok("POST", "/rematch", token=table.host)})
    await posting.settle()
    mails = {mail["Subject"].partition(" (")[0]: mail for mail in smtp.take()}
    assert {title: mail.recipients for title, mail in mails.items()} == {
        "The game was abandoned": ["ann@mail.test"],
        "The game has started": ["ann@mail.test"],
    }
    assert (await again.view(mails["The game has started"].links[0].partition("#")[2]))["you"] == 0


async def test_a_three_month_game_by_post_ends_and_its_room_expires_with_a_warning(posting, smtp):
    table = await posting.client.make(**GAME, turnSeconds=7 * 86_400)
    await subscribe(table, smtp)
    for turn in range(30):
        await posting.pass_time(3 * DAY - HOUR)
        await table.turn()
        if turn == 15:
            await posting.be_down_for(DAY)
    await posting.settle()
    heard = titles(smtp)
    assert (heard.count("It's still your turn"), heard[-1]) == (11, "The game is over")
    await posting.pass_time(85 * DAY)
    assert titles(smtp) == ["This room is about to expire"]
    await posting.pass_time(8 * DAY)
    assert {scope async for scope, _, _ in posting.relay.store.lasting()} == {"keys", "heartbeat"}


async def test_confirmation_mails_are_limited_for_each_address(tmp_path, smtp):
    async with ServedRelay(data=tmp_path, smtp_url=smtp.url, rate_limits=True, limit_mails=2) as served:
        table = await served.client.make(**GAME)
        addresses = ("cho@mail.test", "CHO+1@mail.test", "cho+2@mail.test", "ann@mail.test", "no address")
        answers = [await table.call("PUT", f"{CHO}/email", {"address": one}, table.tokens[2]) for one in addresses]
    assert ([answer.status_code for answer in answers], len(smtp.mails)) == ([200, 200, 429, 200, 400], 3)


async def test_a_list_of_games_that_the_store_cannot_give_is_one_line_in_the_log(posting, monkeypatch, caplog):
    async def rooms_of(_):
        raise StoreUnavailable("No answer.")

    monkeypatch.setattr(posting.relay.notifier.addresses, "rooms_of", rooms_of)
    assert (await posting.client.call("POST", "/api/games/mail", {"address": "cho@mail.test"})).status_code == 202
    await until(lambda: "A list of games was not mailed: No answer." in caplog.messages)
