"""A club's leagues and cups."""

from functools import partial
from typing import Any

from starlette.responses import Response

from tenka_server.clubs import acts, contests, plans, spreadsheets, view
from tenka_server.clubs.club import Club
from tenka_server.eventlog.refusal import Refusal
from tenka_server.web.api import club_responses, club_settings
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.club_call import ClubCall
from tenka_server.web.api.club_requests import ContestPlan, Extension, NewContest, NotedAct, Replacement, Withdrawal
from tenka_server.web.api.club_responses import ContestWithRounds
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.routes.clubs.club import csv_response

operations = Operations()

_CONTEST = "/api/clubs/{club}/contests/{contest}"
# The event loop deals with this many games at once, and a worker with more.
_FEW_GAMES = 200


@operations("POST", "/api/clubs/{club}/contests/preview", body=ContestPlan, response=club_responses.ContestPreview)
async def preview_contest(call: ApiCall, body: ContestPlan) -> Any:
    """Gives the schedule that a contest would have, and starts nothing. Needs an organiser's key."""
    wanted, _ = _plan(await ClubCall.open(call, "organiser"), body)
    await call.spend("joins")
    return await call.in_worker(plans.preview, wanted) if wanted.needs_a_worker else plans.preview(wanted)


@operations("POST", "/api/clubs/{club}/contests", body=NewContest, status=201, response=ContestWithRounds)
async def start_contest(call: ApiCall, body: NewContest) -> dict[str, Any]:
    """Starts a league or a cup. A preview's `draw` holds it to that schedule. Needs an organiser's key."""
    asked = await ClubCall.open(call, "organiser")
    wanted, settings = _plan(asked, body)
    if not contests.same_in_play(asked.club, body.title, settings, wanted):
        if body.draw not in (None, wanted.fingerprint):
            raise Refusal("conflict", "drawChanged")
        await call.spend("rooms")
        rounds = await call.in_worker(plans.rounds, wanted) if wanted.needs_a_worker else plans.rounds(wanted)
        await asked.submit(
            partial(contests.start, asked.you, body.title, settings, wanted, rounds),
            is_heavy=lambda club: wanted.tables > _FEW_GAMES,
            size=club_settings.bytes_of(call, settings, wanted.tables),
        )
    alike = (one.id for one in asked.club.contests if contests.is_as_asked(one, body.title, settings, wanted))
    return await asked.contest_view(max(alike))


@operations("GET", _CONTEST, response=ContestWithRounds)
async def view_contest(call: ApiCall) -> dict[str, Any]:
    """Gives a contest with its standings, and the games of every round."""
    return await (await ClubCall.open(call, "view")).contest_view(call.number("contest"))


@operations("GET", f"{_CONTEST}/rounds/{{round}}", response=club_responses.ContestRound)
async def view_round(call: ApiCall) -> dict[str, Any]:
    """Gives one round's games. A long league has thousands in all, which a page need not read."""
    club = (await ClubCall.open(call, "view")).club
    contest, number = club.contest(call.number("contest")), call.number("round")
    if not 0 < number <= len(contest.rounds):
        raise Refusal("not_found", "noSuchPath")
    return view.round_of(club, contest, number)


@operations("GET", f"{_CONTEST}/standings.csv", response="text/csv")
async def standings_as_csv(call: ApiCall) -> Response:
    """Gives a contest's standings, the best first."""
    club = (await ClubCall.open(call, "view")).club
    contest = club.contest(call.number("contest"))
    return csv_response(spreadsheets.of_standings(club, contest), f"{club.code}-standings-{contest.id}")


@operations("POST", f"{_CONTEST}/withdrawals", body=Withdrawal, response=ContestWithRounds)
async def withdraw_entrant(call: ApiCall, body: Withdrawal) -> dict[str, Any]:
    """Resigns an entrant's games, those in play and those to come. Needs their own key, or an organiser's."""
    asked, number = await ClubCall.open(call, "member"), call.number("contest")
    withdraw = partial(acts.withdraw, asked.you, number, body.member, body.note or None)
    await asked.submit(withdraw, check=lambda: asked.require_organiser(unless=body.member))
    return await asked.contest_view(number)


@operations("POST", f"{_CONTEST}/replacements", body=Replacement, response=ContestWithRounds)
async def replace_entrant(call: ApiCall, body: Replacement) -> dict[str, Any]:
    """Gives an entrant's seat to another member, in the games that have not started. Needs an organiser's key."""
    asked, number = await ClubCall.open(call, "organiser"), call.number("contest")
    await asked.submit(partial(acts.replace, asked.you, number, body.member, body.replacement, body.note or None))
    return await asked.contest_view(number)


@operations("POST", f"{_CONTEST}/extension", body=Extension, response=ContestWithRounds)
async def extend_contest(call: ApiCall, body: Extension) -> dict[str, Any]:
    """Puts off the present deadline of each game that the contest has in play. Needs an organiser's key."""
    asked, number = await ClubCall.open(call, "organiser"), call.number("contest")
    await asked.submit(partial(acts.extend_all, asked.you, number, body.seconds, body.note or None), is_heavy=_is_busy)
    return await asked.contest_view(number)


@operations("POST", f"{_CONTEST}/cancellation", body=NotedAct, response=ContestWithRounds)
async def cancel_contest(call: ApiCall, body: NotedAct) -> dict[str, Any]:
    """Ends a contest early. Its results stand, and its games in play are annulled. Needs an organiser's key."""
    asked, number = await ClubCall.open(call, "organiser"), call.number("contest")
    await asked.submit(partial(acts.cancel, asked.you, number, body.note or None), is_heavy=_is_busy)
    return await asked.contest_view(number)


def _plan(asked: ClubCall, body: ContestPlan) -> tuple[plans.Shape, dict[str, Any]]:
    settings = club_settings.checked(asked.call, body.settings, body.seats)
    if body.kind == "cup" and settings["rules"].get("teams"):
        raise Refusal("bad_request", "onlyForLeagues", field="settings.rules.teams")
    wanted = plans.shape(asked.club, body.kind, body.entrants, body.seats, body.games_each, body.together)
    contests.require_space(asked.club, wanted)
    return wanted, settings


def _is_busy(club: Club) -> bool:
    return len(club.playing) > _FEW_GAMES
