import pickle
from itertools import pairwise, permutations
from random import Random

import pytest

from tenka_core import NEUTRAL, IllegalMove, Map, Rules, Trade, deal, load, record
from tests.support.games import NAMES, erratic, play_out, ring_map, seal_for

MIXES = [
    (cards, goal, teams)
    for cards in ("rising", "fixed", "none")
    for goal in ("world", "capitals", "missions")
    for teams in (0, 2, 3)
    if not (teams and goal == "missions")
]


@pytest.fixture(scope="module", params=list(enumerate(MIXES + MIXES[:1] * 9)), ids=str)
def games(request):
    """Every position of one game. Over the cases, each mix of variants meets various tables."""
    number, mix = request.param
    random = Random(number)
    rules = Rules(*mix)
    seats = {0: 2 + number % 5, 2: random.choice([4, 6]), 3: 6}[rules.teams]
    chance = {"seal": seal_for(seats, number)} if number % 4 == 1 else {"seed": number}
    map = random.choice(["world", "world", "europe", "japan", Map.from_data(ring_map(random.choice([6, 13])))])
    game = deal(NAMES[:seats], placing=random.choice(["auto", "hand"]), map=map, rules=rules, rounds=10, **chance)
    return list(play_out(game, erratic, random.random).history())


def test_every_card_is_in_one_place(games):
    table = games[0].table
    deck = [] if table.rules.cards == "none" else list(range(table.map.size + 2))
    for game in games:
        assert sorted(sum(game.hands, game.deck + game.discards)) == deck


def test_armies_change_only_by_placing_trading_and_dice(games):
    for entry, (before, after) in zip(record(games[-1]), pairwise(games), strict=True):
        expected = 0
        if entry.move.kind == "place":
            expected = entry.move.armies
        elif entry.move.kind == "capital":
            expected = 5
        elif entry.trade:
            expected = 2 * (entry.trade.bonus_territory is not None)
        elif entry.roll:
            expected = -sum(min(map(len, throw)) for throw in entry.roll.throws)
        assert sum(after.armies) - sum(before.armies) == expected


def test_only_a_territory_being_occupied_is_empty_and_only_the_landless_are_out(games):
    for game in games:
        empty = [territory for territory, armies in enumerate(game.armies) if armies < 1]
        assert empty == ([game.occupying[1]] if game.phase == "occupy" else [])
        assert list(game.out) == [seat not in game.owners for seat in range(len(game.hands))]
        assert not game.out[game.to_play]
        assert NEUTRAL not in game.winners


def candidates(game, random):
    """Moves near to the legal ones, among which both kinds are common."""
    size = game.table.map.size
    yield from (["e"], ["t"])
    for n in {*range(-1, 5), game.reserve, max(game.armies)}:
        yield from (["o", n], ["s", n])
    for source in (-1, size, *random.sample(range(size), 5), *random.choices(game.view(game.to_play).own(), k=3)):
        yield from (["c", source], *(["p", source, n] for n in (0, 1, 2, game.reserve, game.reserve + 1)))
        for target in (-1, size, source, random.randrange(size), *game.table.map.neighbours[source % size]):
            yield from (["b", source, target], ["f", source, target], *(["a", source, target, n] for n in range(5)))
    cards = [*game.hands[game.to_play], -1, random.randrange(size + 3)]
    for _ in range(20):
        yield ["x", *random.choices(cards, k=3)]


def test_a_move_is_accepted_exactly_when_it_is_legal(games):
    random = Random(0)
    rare = [game for game in games if len(game.hands[game.to_play]) >= 5][:4]
    for game in (games[0], games[-1], *rare, *random.sample(games, min(14, len(games)))):
        legal = {tuple(move.compact()) for move in game.legal_moves()}
        assert bool(legal) != game.over
        for move in game.legal_moves():
            if isinstance(move, Trade):
                legal |= {("x", *cards) for cards in permutations(move.cards)}
        for move in (*legal, *candidates(game, random)):
            try:
                game.play(move)
            except IllegalMove as refusal:
                assert tuple(move) not in legal
                assert "{" not in refusal.say("en") + refusal.say("ja")
            else:
                assert tuple(move) in legal


def test_a_save_loads_equal(games):
    for game in (games[0], games[len(games) // 2], games[-1]):
        assert load(game.to_json(), read_only=True) == load(game.to_line(), read_only=True) == game
    assert load(games[-1].to_json()).owners == games[-1].owners
    assert pickle.loads(pickle.dumps(games[-1])) == games[-1] != games[-2]


def test_the_text_and_the_sheet_have_a_line_to_a_move(games):
    game = games[-1]
    told = sum(move.kind != "fortify" for move in game.moves)
    for lang in ("en", "ja"):
        text = game.to_text(lang)
        assert text.count("\n") == 1 + game.round + told
        assert "{" not in text
    assert game.to_csv().count("\r\n") == 1 + game.move_count


def test_the_winners_and_nobody_else_take_first_place(games):
    game = games[-1]
    assert tuple(seat for seat, place in enumerate(game.places()) if place == 1) == game.winners
