"""Clubs over HTTP: members, open tables, club nights, and what an organiser may and may not do."""

import asyncio
import csv
import io

from tenka_server.eventlog.durations import DAY, HOUR
from tests.support.clubs import QUICK, ClubOf
from tests.support.people import Person
from tests.support.served_relay import SITE_KEY, ServedRelay

NAMES = ("Ann", "Ben", "Cho", "Dee", "Eve", "Fay", "Gus")


def lines(contest):
    return [(row["name"], row["played"], row["won"], row["points"]) for row in contest["standings"]]


def acts(club):
    return [act["act"] for act in reversed(club["acts"])]


async def test_who_may_see_a_club_and_how_people_come_and_go(served_on_either):
    client = served_on_either.client
    club = await ClubOf.found(client, "Ann", "Ben", "Cho")
    ann, ben, cho = club.people
    stranger = await Person.make(client, "Sam")
    assert (await ben.ok("GET"))["clubs"] == [{"club": club.code, "name": "Tuesday Tenka"}]
    assert await club.refusal("GET", by=None) == (401, "keyNeeded")
    assert await club.refusal("GET", by=stranger.key) == (403, "membersOnly")
    assert await club.refusal("POST", "/members", {"invite": "天下"}, stranger.key) == (403, "badInvite")
    assert "invite" not in await club.ok("POST", "/members", {"invite": club.invite}, by=2)
    for method, path in (("POST", "/invite"), ("GET", "/invite.svg"), ("DELETE", "/members/3"), ("DELETE", "")):
        assert await club.refusal(method, path, by=2) == (403, "organiserNeeded")
    assert await club.refusal("PATCH", "/members/2", {"organiser": True}, by=2) == (403, "organiserNeeded")

    await club.ok("PATCH", "", {"public": True, "name": " 天下  の会 "})
    shown = await club.ok("GET", by=None)
    assert (shown["name"], shown["you"], len(shown["members"])) == ("天下 の会", None, 3)
    assert not shown.keys() & {"invite", "acts", "here", "tables"}
    assert (await ben.ok("GET"))["clubs"][0]["name"] == "天下 の会"

    await club.ok("DELETE", "/members/3")
    assert (await cho.ok("GET"))["clubs"] == []
    assert await club.refusal("POST", "/members", {"invite": club.invite}, by=3) == (403, "removedFromClub")
    invite = (await club.ok("POST", "/invite"))["invite"]
    assert await club.refusal("POST", "/members", {"invite": club.invite}, stranger.key) == (403, "badInvite")
    assert (await club.ok("POST", "/members", {"invite": invite}, by=3))["you"] == 3

    assert await club.refusal("DELETE", "/members/1") == (409, "lastOrganiser")
    await club.ok("PATCH", "/members/3", {"organiser": True})
    await club.ok("DELETE", "/members/1")
    await ben.ok("PATCH", "", {"name": "Benji"})
    await cho.ok("DELETE")
    left = await club.ok("GET", by=2)
    assert [(member["name"], member["organiser"]) for member in left["members"]] == [("Benji", True)]
    assert left["formerMembers"] == [{"id": 1, "name": "Ann"}, {"id": 3, "name": ""}]
    assert acts(left) == ["madePublic", "renamed", "removed", "replacedInvite", "promoted", "inherited"]
    await club.ok("DELETE", by=2)
    assert await club.refusal("GET") == (404, "noSuchClub")
    assert (await ben.ok("GET"))["clubs"] == (await ann.ok("GET"))["clubs"] == []


async def test_erasure_takes_a_name_from_a_club_that_its_player_had_left(served):
    club = await ClubOf.found(served.client, "Ann", "Ben")
    await club.ok("DELETE", "/members/2", by=2)
    await served.settle()
    assert (await club.ok("GET"))["formerMembers"] == [{"id": 2, "name": "Ben"}]
    assert (await served.client.call("DELETE", "/api/me", None, club.people[1].key)).is_success
    await served.pass_time(DAY)
    assert (await club.ok("GET"))["formerMembers"] == [{"id": 2, "name": ""}]


async def test_an_operator_keeps_the_making_of_clubs_to_the_site_key(tmp_path):
    async with ServedRelay(data=tmp_path, clubs_need_site_key=True) as served:
        ann = await Person.make(served.client)
        refused = await served.client.call("POST", "/api/clubs", {"name": "Ours"}, ann.key)
        assert (refused.status_code, refused.json()["reason"]) == (401, "siteKeyNeeded")
        assert (await served.client.call("GET", "/api/relay")).json()["clubsNeedSiteKey"]
        made = await served.client.call("POST", "/api/clubs", {"name": "Ours"}, SITE_KEY)
        club = ClubOf(served.client, made.json(), [])
        assert [(await club.join(name))["organiser"] for name in ("Ann", "Ben")] == [True, False]


async def test_a_fixture_is_sealed_even_and_hostless_and_each_token_reaches_only_its_player(served):
    club = await ClubOf.found(served.client, *NAMES[:4])
    plan = {"kind": "league", "seats": 2}
    preview = await club.ok("POST", "/contests/preview", plan)
    assert (preview["gamesEach"], preview["meetings"]) == (3, [1, 1])
    await club.join("Eve")
    late = {**plan, "title": "Spring", "draw": preview["draw"]}
    assert await club.refusal("POST", "/contests", late) == (409, "drawChanged")
    body = {**late, "entrants": preview["entrants"]}
    contest, again = await asyncio.gather(*(club.ok("POST", "/contests", body) for _ in range(2)))
    assert contest["id"] == again["id"] == 1 and max(len(contest["games"]), len(again["games"])) == 2
    played = [[[seat["member"] for seat in game["seats"]] for game in one["games"]] for one in contest["rounds"]]
    assert played == [one["tables"] for one in preview["rounds"]]

    number = next(game["id"] for game in contest["rounds"][0]["games"] if game["seats"][0]["member"] != 1)
    table = await club.table(number, accept=False)
    view = await table.view()
    assert (view["status"], view["hosts"], view["title"], view["club"]["game"]) == ("lobby", [], "Spring · 1/3", number)
    assert (view["walkover"], view["forfeitAfter"], view["table"]["rules"]["order"]) == (True, 2, "even")
    assert all(seat["reserved"] for seat in view["seats"]) and view["sealed"]["secret"] is None
    await club.table(number)
    assert (await table.view())["toPlay"] == 0
    organisers = "".join([(await club.call("GET", path)).text for path in ("", "/contests/1", f"/games/{number}")])
    organisers += (await club.people[0].call("GET")).text
    assert not any(token in organisers for token in table.tokens)
    assert await table.refusal("GET", token=club.people[0].key) == (401, "bad_token")
    assert await table.refusal("POST", "/seats/1/link", token=table.tokens[0]) == (403, "forbidden")


async def test_an_organiser_rules_corrects_extends_replaces_and_withdraws_in_plain_sight(served):
    club = await ClubOf.found(served.client, "Ann", "=Ben()", "Cho", "Dee", "Eve")
    contest = await club.start(entrants=[1, 2, 3, 4])
    own, other = sorted(contest["rounds"][0]["games"], key=lambda game: min(seat["member"] for seat in game["seats"]))
    started, waiting = await club.table(own["id"]), await club.table(other["id"], accept=False)
    assert (sorted(started.members), sorted(waiting.members)) == ([1, 4], [2, 3])

    deadline, starts = (await started.view())["deadline"], (await waiting.view())["startsAt"]
    await club.ok("POST", "/contests/1/extension", {"seconds": 3600})
    assert ((await started.view())["deadline"], (await waiting.view())["startsAt"]) == (deadline + HOUR, starts + HOUR)

    # Dee's game has started, so she plays it out, and Eve has her place from the next round.
    await club.ok("POST", "/contests/1/replacements", {"member": 4, "replacement": 5})
    assert sorted(seat["member"] for seat in (await club.ok("GET", f"/games/{own['id']}"))["seats"]) == [1, 4]
    assert await club.refusal("POST", f"/games/{own['id']}/ruling", {"winners": [2]}) == (400, "notAtThisGame")
    ruled = await club.ok("POST", f"/games/{own['id']}/ruling", {"winners": [1], "note": "Agreed"})
    assert (ruled["status"], ruled["endedBy"]) == ("over", "ruling") and not any(s["rated"] for s in ruled["seats"])
    assert (await started.view())["ruling"] == {"by": "organiser", "seat": None, "name": "Ann"}

    assert all(seat["rated"] for seat in (await club.play(other["id"], 3))["seats"])
    before = [member["rating"] for member in (await club.ok("GET"))["members"]]
    assert before[0] == before[3] == 1500 and before[1] > 1500 > before[2]
    await club.ok("POST", f"/games/{other['id']}/ruling", {"winners": [3]})
    after = [member["rating"] for member in (await club.ok("GET"))["members"]]
    assert (after[1], after[2]) == (before[2], before[1])
    assert [point["rating"] for point in (await club.ok("GET", "/members/3"))["history"]] == [after[2]]

    await club.when("/contests/1", lambda contest: len(contest["games"]) == 4)
    assert await club.refusal("POST", "/contests/1/withdrawals", {"member": 3}, by=2) == (403, "organiserNeeded")
    await club.ok("POST", "/contests/1/withdrawals", {"member": 2}, by=2)
    while (shown := await club.ok("GET"))["contests"][0]["status"] == "playing":
        for game in shown["playing"] or (await club.ok("GET", by=3))["playing"]:
            await club.play(game["id"])
    assert lines(shown["contests"][0]) == [
        ("Ann", 3, 3, 6),
        ("Cho", 3, 2, 4),
        ("Eve", 2, 1, 2),
        ("Dee", 1, 0, 0),
        ("=Ben()", 3, 0, 0),
    ]
    assert acts(await club.ok("GET", by=3)) == ["started", "extended", "replaced", "ruled", "corrected", "withdrew"]
    sheet = (await club.ok("GET", "/contests/1/standings.csv")).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet)))[5] == ["5", "'=Ben()", "3", "0", "0", "1", "1"]


async def test_a_correction_in_a_cup_gives_the_next_seat_to_its_new_winner_unless_that_game_has_started(served):
    club = await ClubOf.found(served.client, *NAMES[:3])
    cup = await club.start("cup")
    assert cup["rounds"][0]["byes"] == [1]
    await club.play(1, 3)
    final = await club.table(2, accept=False)
    assert final.members == [1, 2]
    await club.ok("POST", "/games/1/ruling", {"winners": [3]})
    assert await final.refusal("GET", token=final.tokens[1]) == (401, "bad_token")
    await served.settle()
    assert final.code not in await club.people[1].games()
    assert (await club.table(2)).members == [1, 3]
    await club.ok("POST", "/games/1/ruling", {"winners": [2]})
    assert [seat["member"] for seat in (await club.play(2, 1))["seats"]] == [1, 3]
    assert (await club.ok("GET", "/contests/1"))["standings"][0]["name"] == "Cho"


async def test_only_the_very_same_contest_is_a_repeat_and_a_small_cup_is_one_table(served):
    club = await ClubOf.found(served.client, "Ann", "Ben")
    club.invite = club.made["inviteUrl"]
    await club.join("Cho")
    bodies = [{}, {"kind": "cup", "seats": 4}, {"gamesEach": 4}, {"together": True}, {"settings": {"sealed": False}}]
    for _ in range(2):
        started = [await club.start(**{"title": "Spring", "settings": None, **body}) for body in bodies]
        assert [contest["id"] for contest in started] == [1, 2, 3, 4, 5]
    assert [len(game["seats"]) for one in started[1]["rounds"] for game in one["games"]] == [3]
    assert await club.ok("GET", "/contests/1/rounds/3") == started[0]["rounds"][2]
    for number in (0, 4):
        assert (await club.call("GET", f"/contests/1/rounds/{number}")).status_code == 404
    assert (await club.play(started[4]["games"][0]["id"]))["endedBy"] == "walkover"


async def test_open_tables_and_a_club_night_become_games(served):
    club = await ClubOf.found(served.client, *NAMES)
    table = {"seats": 3, "title": "Lunch", "settings": QUICK}
    for _ in range(2):
        assert len((await club.ok("POST", "/tables", table, by=2))["tables"]) == 1
    await club.ok("PUT", "/tables/1/seat", by=3)
    answers = await asyncio.gather(*(club.call("PUT", "/tables/1/seat", by=member) for member in (4, 5)))
    assert sorted(answer.status_code for answer in answers) == [200, 404]
    game = await club.play(1)
    assert (game["title"], sorted(seat["points"] for seat in game["seats"])) == ("Lunch", [0, 2, 4])

    assert await club.refusal("POST", "/nights", {}) == (409, "tooFewPresent")
    for member in range(1, 8):
        await club.ok("PATCH", f"/members/{member}", {"here": True}, by=member)
    games = (await club.ok("POST", "/nights", {"settings": QUICK}))["games"]
    assert [len(game["seats"]) for game in games] == [4, 3] and all(game["room"] for game in games)
    assert await club.refusal("POST", "/nights", {}) == (409, "tooFewPresent")
    # To decline a seat is to resign it, and the others keep theirs.
    small = await club.table(games[1]["id"], accept=False)
    for seat in (0, 2):
        await small.ok("DELETE", f"/seats/{seat}", token=small.tokens[seat])
    ended = await club.when(f"/games/{games[1]['id']}", lambda game: game["status"] == "over")
    assert (ended["endedBy"], [seat["place"] for seat in ended["seats"]]) == ("walkover", [3, 1, 2])


async def test_settings_that_make_no_game_are_refused_when_they_are_chosen(served):
    club = await ClubOf.found(served.client, *NAMES[:5])
    for body, reason in (
        ({"seats": 6}, "tooFewEntrants"),
        ({"seats": 4, "gamesEach": 3}, "gamesDontDivide"),
        ({"gamesEach": 102}, "leagueTooLong"),
        ({"entrants": [1, 9]}, "noSuchMember"),
        ({"title": " \u200b"}, "badField"),
        ({"kind": "cup", "together": True}, "onlyForLeagues"),
        ({"kind": "cup", "seats": 4, "settings": {"rules": {"teams": 2}}}, "onlyForLeagues"),
        ({"settings": {"rules": {"teams": 2}}}, "rules_teams_of_2"),
        ({"settings": {"map": "atlantis"}}, "noSuchMap"),
        ({"settings": {"seed": 1}}, "badField"),
        ({"settings": {"sede": 1}}, "unknownField"),
        ({"kind": "cup", "entrants": [1]}, "tooFewEntrants"),
        ({"settings": {"turnSeconds": None, "forfeitAfter": 1}}, "forfeitNeedsClock"),
    ):
        refused = await club.refusal("POST", "/contests", {"kind": "league", "title": "Spring", "seats": 2, **body})
        assert refused[1] == reason, body
    assert (await club.ok("GET"))["contests"] == []


async def test_a_table_where_nobody_comes_ends_and_its_room_lasts_as_long_as_the_club(tmp_path, no_tracebacks):
    async with ServedRelay(data=tmp_path, keep_club_days=400, keep_player_days=9000) as served:
        club = await ClubOf.found(served.client, "Ann", "Ben")
        room = (await club.start("cup"))["games"][0]["room"]
        # A backup may hold a club and lack a room that was made while it ran.
        await served.settle()
        await served.relay.room(room).delete(lambda _: True)
        while (game := await club.ok("GET", "/games/1"))["status"] != "over":
            await served.pass_time(DAY)
        assert (game["room"], game["through"]) == (room, 1)
        assert [(seat["won"], seat["points"], seat["rated"]) for seat in game["seats"]] == [(False, 0, False)] * 2
        for _ in range(4):
            await served.pass_time(95 * DAY)
        assert (await served.client.call("GET", f"/api/rooms/{room}")).json()["expires"] is None
        for _ in range(4):
            await served.pass_time(50 * DAY)
        assert await club.refusal("GET") == (404, "noSuchClub")
        assert (await served.client.call("GET", f"/api/rooms/{room}")).status_code == 404
