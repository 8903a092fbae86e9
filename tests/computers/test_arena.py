import asyncio
import json
import subprocess
import sys

import pytest

from tenka_core import load
from tenka_core.computers import classic
from tenka_server.arena import Contest, play_game, wilson
from tests.support.games import ring_map

BOTS = """
import os, time
from tenka_core.computers import classic

def noisy(view, random):
    print("thinking")
    return classic(view, random).compact()

def clumsy(view, random):
    return 1 / 0 if view.round == 2 else classic(view, random)

def lawless(view, random):
    return ["a", 0, 0, 9]

def fatal(view, random):
    os._exit(1)

def stuck(view, random):
    while view.round == 2 and view.seat == 0:
        try:
            time.sleep(60)
        except BaseException:
            pass
    return classic(view, random)

def lazy(view): ...
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("def f(:")

    def run(arguments):
        command = [sys.executable, "-P", "-m", "tenka_server", "arena", *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def test_the_wilson_interval_has_its_known_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_each_seed_is_played_from_every_seat():
    contest = Contest(("a", "b", "c"), first_seed=7)
    tables = [contest.deal(number).table for number in range(4)]
    assert [table.seed for table in tables] == [7, 7, 7, 8]
    assert ["".join(table.players) for table in tables] == ["abc", "bca", "cab", "abc"]


@pytest.mark.parametrize("answer", [None, "e", [], ["p", 1.5, 1], {"kind": "place"}])
def test_a_player_that_returns_no_move_forfeits(answer):
    result = play_game(Contest(("odd", "classic")), 0, [lambda view, random: answer, classic])
    assert f"it returned {answer!r}." in str(result.faults[0])
    assert result.scores[0] == 0


def test_results_are_the_same_in_one_process_as_in_two_and_the_saved_games_bear_them_out(arena, tmp_path):
    alone, shared = (arena(f"mine:noisy classic --games 7 --rounds 10 --json --save out --jobs {n}") for n in (1, 2))
    wins = [[row["wins"] for row in json.loads(run.stdout)["players"]] for run in (alone, shared)]
    games = [load(file.read_bytes()) for file in (tmp_path / "out").iterdir()]
    winners = [game.table.players[game.winners[0]] for game in games]
    assert len(games) == 8
    assert wins[0] == wins[1] == [winners.count("noisy"), winners.count("classic")]


def test_the_house_rules_are_played_and_reported(arena):
    report = json.loads(
        arena("greedy classic --games 2 --rounds 7 --order even --fortify adjacent --json --jobs 1").stdout
    )
    assert (report["rounds"], report["faults"]) == (7, [])
    assert report["rules"] == {"cards": "rising", "goal": "world", "teams": 0, "order": "even", "fortify": "adjacent"}


def test_failing_players_are_named_with_the_seed_and_the_move_and_the_arena_goes_on(arena, tmp_path):
    (tmp_path / "ring.json").write_text(json.dumps(ring_map(30)))
    run = arena("mine.py:clumsy mine:lawless greedy --games 3 --seed 41 --map ring.json --jobs 1")
    assert run.returncode == 0
    assert "mine.py:clumsy failed in seat 0 at move " in run.stderr
    assert "of seed 41: it raised ZeroDivisionError('division by zero') at mine.py:10." in run.stderr
    assert "of seed 41: it returned ['a', 0, 0, 9]. " in run.stderr
    row = next(line.split() for line in run.stdout.splitlines() if "lawless" in line)
    assert (row[1], row[-1]) == ("0", "3")


def test_a_player_that_hangs_is_stopped_and_named_and_the_arena_goes_on(arena, tmp_path):
    run = arena("mine:stuck classic --games 2 --seed 41 --rounds 5 --move-seconds 1 --jobs 1 --json --save out")
    (fault,) = json.loads(run.stdout)["faults"]
    assert run.returncode == 0
    assert f"mine:stuck failed in seat 0 at move {fault['move']} of seed 41: it had not moved after 1 s" in run.stderr
    games = [load(file.read_bytes()) for file in sorted((tmp_path / "out").iterdir())]
    assert [game.over for game in games] == [True, True]
    then = list(games[0].history())[fault["move"] - 1]
    assert (then.round, then.to_play, then.phase) == (2, 0, "reinforce")


def test_a_player_that_ends_its_process_forfeits(arena):
    run = arena("mine:fatal classic --games 2 --rounds 5 --jobs 2 --json")
    assert json.loads(run.stdout)["players"][0].items() >= {"wins": 0, "faults": 2}.items()
    assert run.stderr.count("it ended the process") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("planer classic", "did you mean planner?"),
        ("classic", "2 to 6"),
        ("mine:absent classic", "mine has no function called absent"),
        ("mine:lazy classic", "must take two arguments"),
        ("broken:f classic", "SyntaxError"),
        ("classic classic --map gone.json", "gone.json"),
        ("classic classic --save mine.py", "mine.py"),
    ],
)
def test_bad_input_ends_with_one_line_that_names_the_cause(arena, arguments, cause):
    run = arena(arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert cause in run.stderr


def test_a_player_that_lets_a_cancellation_out_forfeits_like_any_that_raises():
    def cancelled(view, random):
        raise asyncio.CancelledError

    result = play_game(Contest(("cancelled", "classic"), rounds=5), 0, [cancelled, classic])
    assert "CancelledError" in result.faults[0].problem
