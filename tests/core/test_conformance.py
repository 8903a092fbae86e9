import json
import zlib
from pathlib import Path

import pytest

from tenka_core import IllegalMove, deal, load
from tenka_core.computers import classic
from tests.support.games import lcg, mulberry, play_out

DATA = Path(__file__).parents[1] / "data" / "conformance"


def lines(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def described(game):
    legal = [move.compact() for move in game.legal_moves()]
    names = ("round", "phase", "reserve", "owners", "armies", "hands", "deck", "discards", "trades", "winners")
    return json.loads(json.dumps({name: getattr(game, name) for name in names})) | {
        "after": game.move_count,
        "toPlay": game.to_play,
        "rng": game._stream,
        "legalCount": len(legal),
        "legalCrc32": zlib.crc32(json.dumps(legal, separators=(",", ":")).encode()),
    }


@pytest.mark.parametrize("case", lines("games.jsonl"))
def test_a_reference_game_passes_every_check(case):
    games = [deal(**case["table"])]
    for move in case["moves"]:
        games.append(games[-1].play(move))
    for check in case["checks"]:
        game = games[check["after"]]
        assert described(game) | {"refused": check["refused"]} == check
        for move in check["refused"]:
            with pytest.raises(IllegalMove):
                game.play(move)


@pytest.mark.parametrize("case", lines("classic-player.jsonl"))
def test_the_classic_player_makes_the_reference_moves(case):
    game = play_out(deal(**case["table"]), classic, lcg(case["lcgState"]))
    assert game.compact_moves() == case["moves"]
    assert list(game.winners) == case["winners"]


@pytest.mark.parametrize(("random", "moves"), [(lcg(1), 363), (mulberry(2026), 356)])
def test_three_classic_players_finish_in_the_published_number_of_moves(random, moves):
    assert play_out(deal(["Ann", "Ben", "Cho"], seed=2026, rounds=10), classic, random).move_count == moves


@pytest.mark.parametrize("map", ["world", "europe"])
def test_exports_match_the_reference_byte_for_byte(map):
    saved = (DATA / f"saved-{map}.json").read_bytes()
    game = load(saved)
    assert game.to_json().encode() == saved.replace(b'"tenka 2.1.2"', b'"tenka-relay"')
    assert game.to_csv().encode() == (DATA / f"saved-{map}.csv").read_bytes()


def test_the_published_opening_holds():
    game = deal(["Ann", "Ben", "Cho"], seed=2026, rounds=10)
    assert (game.to_play, game.reserve, len(game.legal_moves())) == (1, 4, 28)
    after = game.play(["p", 1, 4])
    assert (after.armies[1], game.armies[1], after.phase) == (7, 3, "attack")
    assert after.view(1).targets(1) == [0, 3, 4, 2]
    with pytest.raises(IllegalMove, match="Alaska is not yours"):
        after.play(["a", 0, 1, 3])
    assert load(after.to_json()) == after
    assert after.to_line() == (
        '{"v":2,"seed":2026,"players":["Ann","Ben","Cho"],"rounds":10,"placing":"auto","moves":[["p",1,4]]}'
    )
    assert after.to_text() == (
        "Tenka: Ann, Ben, Cho; 10 rounds; seed 2026\nRound 1\nBen places 4 on Northwest Territory.\n"
    )
