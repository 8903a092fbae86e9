"""Invitations to a seat or a club, and what an address can refuse."""

import json

from tests.notify.test_email import GAME, titles
from tests.notify.test_player_notices import everything_stored, on_one_store, wait
from tests.support.clubs import ClubOf
from tests.support.people import Person
from tests.support.served_relay import ServedRelay

OWN_TOKEN = "the-invited-devices-own-token"


async def lobby(served, seats=3):
    table = await served.client.make(seats=seats, seed=2026, title="Friday")
    await table.join("Ann", table.host)
    return table


def token_in(mail):
    return mail.links[0].partition("#")[2]


async def test_a_host_cannot_tell_a_players_address_from_a_strangers_and_never_sees_a_token(posting, smtp):
    ann, ben = await Person.make(posting.client), await Person.make(posting.client, "Ben", lang="ja")
    await ben.confirm(smtp, "ben@mail.test")
    table = await lobby(posting)
    answers = [await ann.invite(table, address=f"{name}@mail.test", name=name) for name in ("Ben", "Cho", "CHO")]
    assert answers == [{"seat": 1}, {"seat": 2}, {"seat": 2}]
    await wait(posting, 0, 3)
    to_cho, to_ben = smtp.take()
    assert (to_cho["Subject"], to_ben.recipients) == ("Ann invites you to a game of Tenka", ["ben@mail.test"])
    assert "招待" in to_ben["Subject"]
    view = await table.view(table.tokens[0])
    assert view["seats"][1] == {**view["seats"][2], "name": "Ben"} and view["seats"][1]["invited"]
    seen = json.dumps([view, await ann.ok("GET", "/export"), await everything_stored(posting)])
    assert token_in(to_ben) not in seen and token_in(to_cho) not in seen
    assert await table.refusal("POST", "/seats/1/tokens", token=table.host) == (403, "forbidden")
    await wait(posting, 8 * 24 * 60)
    assert smtp.mails == []

    await table.ok("POST", "/seats/1/ready", {"token": OWN_TOKEN}, token_in(to_ben))
    await table.ok("POST", "/seats/2/ready", {}, token_in(to_cho))
    await wait(posting, 1, 6, 11)
    assert (await ben.games())[table.code]["status"] == "playing"
    assert [(mail.recipients, "あなたの手番です" in mail["Subject"]) for mail in smtp.take()] == [
        (["ben@mail.test"], True)
    ]
    table.tokens += [OWN_TOKEN, token_in(to_cho)]
    await table.turn()
    await wait(posting, 6)
    assert titles(smtp) == ["It's your turn"]
    assert "invitation:" not in (await everything_stored(posting))[1]


async def test_a_stranger_gets_one_mail_until_they_answer_and_can_refuse_all_more(posting, smtp):
    ann, table = await Person.make(posting.client), await lobby(posting, 6)

    async def mails_for(address):
        seat = (await ann.invite(table, address=address, name="Dee"))["seat"]
        await posting.settle()
        return seat, smtp.take()

    async def withdraw(seat):
        await table.ok("DELETE", f"/seats/{seat}", token=table.host)

    _, (first,) = await mails_for("dee@mail.test")
    for address in ("Dee+1@mail.test", "dee+2@mail.test"):
        seat, mails = await mails_for(address)
        assert mails == []
        await withdraw(seat)
    await table.ok("DELETE", "/seats/1", token=token_in(first))
    await posting.settle()
    seat, (second,) = await mails_for("dee@mail.test")
    await posting.client.http.post(stop := second["List-Unsubscribe"].strip("<>"))
    await table.ok("DELETE", f"/seats/{seat}", token=token_in(second))
    await posting.be_down_for(0)
    seat, mails = await mails_for("dee@mail.test")
    await withdraw(seat)
    await ann.ok("PUT", "/notices/email", {"address": "dee@mail.test"})
    await ann.ok("DELETE", "/notices/email")
    await table.ok("PUT", "/seats/0/notices/email", {"address": "dee@mail.test"}, table.tokens[0])
    await table.ok("DELETE", "/seats/0/notices/email", token=table.tokens[0])
    await posting.settle()
    assert mails + smtp.mails == []
    records = (await everything_stored(posting))[1]
    assert "dee@" not in records.lower() and "refused" in records
    await posting.client.http.post(f"{stop}?allow")
    assert len((await mails_for("dee@mail.test"))[1]) == 1


@on_one_store
async def test_a_host_invites_someone_they_have_played_with_into_a_named_seat(posting, smtp):
    ann, ben, eve = [await Person.make(posting.client, name) for name in ("Ann", "Benjamin", "Eve")]
    await ben.confirm(smtp, "ben@mail.test")
    played = await posting.client.make(**GAME)
    await ann.bring(played, 0)
    await ben.bring(played, 1)
    await played.turn()
    (known,) = (await ann.ok("GET", "/contacts"))["contacts"]
    assert known["name"] == "Ben" and ben.id not in known["contact"]
    table = await posting.client.make(players=["Ann", "B."], start="ready")
    wish = {"room": table.code, "token": table.host, "contact": known["contact"], "seat": 1, "name": "B."}
    for person, change, refusal in (
        (eve, {}, (404, "noSuchContact")),
        (ann, {"token": table.tokens[0]}, (403, "hostNeeded")),
        (ann, {"name": "Ann"}, (409, "seatChanged")),
        (ann, {"seat": None}, (409, "roomFull")),
        (ann, {"address": "ben@mail.test"}, (400, "badField")),
    ):
        assert await person.refusal("POST", "/invitations", wish | change) == refusal
    assert [await ann.ok("POST", "/invitations", wish) for _ in range(2)] == [{"seat": 1}] * 2
    assert await table.refusal("GET", token=table.tokens[1]) == (401, "bad_token")
    await wait(posting, 0, 3, 4 * 24 * 60, 11)
    (mail,) = smtp.take()
    assert mail["Subject"].startswith("A seat is waiting for you") and "Ann invites you." in mail.text
    assert (await ben.games())[table.code]["needs"] == "accept"
    await table.ok("POST", "/seats/1/ready", {"token": OWN_TOKEN}, token_in(mail))
    assert (await ben.games())[table.code]["needs"] is None


@on_one_store
async def test_a_club_mails_its_link_and_fixtures_that_open_together_share_a_mail(posting, smtp):
    club = await ClubOf.found(posting.client, "Ann", "Ben", "Cho")
    for person, name in zip(club.people, ("ann", "ben", "cho"), strict=True):
        await person.confirm(smtp, f"{name}@mail.test")
    people = [{"name": "N", "address": f"guest{n % 10}@mail.test"} for n in range(11)]
    assert await club.refusal("POST", "/invitations", {"people": people}, by=2) == (403, "organiserNeeded")
    assert await club.refusal("POST", "/invitations", {"people": [*people, {"address": "x"}]}) == (400, "badAddress")
    for _ in range(2):
        assert await club.ok("POST", "/invitations", {"people": people}) == {"invited": 10}
        await posting.settle()
    mails = smtp.take()
    assert (len(mails), {mail.links[0] for mail in mails}) == (10, {club.made["inviteUrl"]})
    assert "guest" not in "".join(await everything_stored(posting))

    await club.start(together=True, gamesEach=2)
    await wait(posting, 0, 3, 60, 60)
    told = sorted((mail.recipients[0][:3], mail.text.count("A seat is waiting")) for mail in smtp.take())
    assert told == [("ann", 2), ("ben", 2), ("cho", 2)]


async def test_inviting_is_limited_and_every_kind_of_mail_unsubscribes_in_one_click(tmp_path, smtp):
    settings = {"smtp_url": smtp.url, "public_url": "https://relay.test", "rate_limits": True, "limit_invitations": 2}
    async with ServedRelay(data=tmp_path, **settings) as served:
        ann, table = await Person.make(served.client), await lobby(served, 6)
        wishes = [{"room": table.code, "token": table.host, "name": "N", "address": f"{n}@mail.test"} for n in range(3)]
        assert [(await ann.call("POST", "/invitations", wish)).status_code for wish in wishes] == [201, 201, 429]
        assert len((await table.view(table.host))["seats"]) == 3
        await served.settle()
        await table.ok("PUT", "/seats/0/notices/email", {"address": "seat@mail.test"}, table.tokens[0])
        await ann.ok("PUT", "/notices/email", {"address": "ann@mail.test"})
        await ann.ok("POST", "/notices/email/confirm", {"code": smtp.mails[-1].links[0].partition("=")[2]})
        await served.relay.notifier.mail.send_games("ann@mail.test", "en")
    assert len(smtp.mails) == 5
    for mail in smtp.mails:
        assert mail["List-Unsubscribe"] == f"<{mail.links[-1]}>" and mail.links[-1] in mail.html
        assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


async def test_an_invitation_that_is_withdrawn_while_it_waits_in_an_inbox_is_not_mailed(posting, smtp):
    ann, ben = await Person.make(posting.client), await Person.make(posting.client, "Ben")
    await ben.confirm(smtp, "ben@mail.test")
    table = await lobby(posting)
    await ann.invite(table, address="ben@mail.test", name="Ben")
    await wait(posting, 1)
    await table.ok("DELETE", "/seats/1", token=table.host)
    await wait(posting, 0, 3, 15)
    assert smtp.mails == []


async def test_a_game_that_a_player_neither_accepted_nor_played_is_not_in_their_record(posting):
    ann, ben = await Person.make(posting.client), await Person.make(posting.client, "Ben")
    earlier = await posting.client.make(players=["Ann", "Ben"])
    await ann.bring(earlier)
    await ben.bring(earlier, 1)
    table = await lobby(posting)
    await ann.bring(table)
    await ann.invite(table, contact=(await ann.ok("GET", "/contacts"))["contacts"][0]["contact"])
    await table.ok("POST", "/start", token=table.host)
    await table.ok("POST", "/ruling", {"winners": [0]}, table.host)
    await wait(posting, 1)
    assert [len((await one.ok("GET", "/record"))["games"]) for one in (ann, ben)] == [1, 0]
