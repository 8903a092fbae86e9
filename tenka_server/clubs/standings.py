"""A contest's standings. Scores are kept up as results come, so that showing them reads no game."""

import itertools
import struct
from array import array
from collections.abc import Mapping
from typing import NamedTuple

from tenka_server.clubs import bracket, outcomes
from tenka_server.clubs.club import Club, Contest, Game, Score

# What orders the standings, first to last. Entrants who are level on all of them share a rank.
TIE_BREAKS = {"league": ("points", "won", "headToHead", "fewestForfeits"), "cup": ("roundReached", "points")}

# A packed `Score` starts with its three counts.
_COUNTS = struct.Struct("<3h")


class Standing(NamedTuple):
    rank: int
    member: int
    score: Score
    points: int


def count(club: Club, game: Game, sign: int = 1) -> None:
    """Adds an ended game to its contest's scores, or with a `sign` of -1 takes it out again."""
    if game.contest is None:
        return
    contest = club.contest(game.contest)
    scores, reached = dict(contest.scores), contest.reached
    for placing in outcomes.placings(club, game):
        score = _score(contest, placing.member)
        points_from = array("H", score.points_from)
        for member in placing.points_from:
            (points_from.append if sign > 0 else points_from.remove)(member)
        counts = score.played + sign, score.won + sign * placing.won, score.forfeits + sign * placing.forfeited
        scores[placing.member] = _COUNTS.pack(*counts) + points_from.tobytes()
    if contest.kind == "cup" and game.round and sign > 0:
        # A correction takes nothing from someone who has gone on to win a later round.
        through, open_to_change = bracket.goes_through(club, game), game.round + 1
        reached = {**reached, **{m: game.round + (m == through) for m in game.members if reached[m] <= open_to_change}}
    club.change_contest(game.contest, scores=scores, reached=reached)


def of_league(contest: Contest) -> list[Standing]:
    """Returns the standings, best first. Head to head counts the points taken from others level on points and wins."""
    scores = {member: _score(contest, member) for member in contest.seeds}
    level: dict[tuple[int, int], set[int]] = {}
    for member, score in scores.items():
        level.setdefault((_points(score), score.won), set()).add(member)
    keys = {}
    for (points, won), members in level.items():
        for member in members:
            score = scores[member]
            head_to_head = sum(map(members.__contains__, array("H", score.points_from))) if len(members) > 1 else 0
            keys[member] = (-points, -won, -head_to_head, score.forfeits)
    return _ranked(contest, keys)


def of_cup(contest: Contest) -> list[Standing]:
    """Returns the standings, best first, by how far each entrant has got."""
    points = {member: _points(_score(contest, member)) for member in contest.seeds}
    return _ranked(contest, {member: (-contest.reached[member], -points[member]) for member in contest.seeds})


def of(contest: Contest) -> list[Standing]:
    return of_league(contest) if contest.kind == "league" else of_cup(contest)


def _ranked(contest: Contest, keys: Mapping[int, tuple[int, ...]]) -> list[Standing]:
    standings: list[Standing] = []
    in_order = sorted(keys, key=lambda member: (keys[member], contest.seeds[member], member))
    for _, members in itertools.groupby(in_order, keys.__getitem__):
        rank = len(standings) + 1
        for member in members:
            score = _score(contest, member)
            standings.append(Standing(rank, member, score, _points(score)))
    return standings


def _score(contest: Contest, member: int) -> Score:
    if not (packed := contest.scores.get(member)):
        return Score()
    played, won, forfeits = _COUNTS.unpack_from(packed)
    return Score(played, won, forfeits, packed[_COUNTS.size :])


def _points(score: Score) -> int:
    return len(score.points_from) // 2
