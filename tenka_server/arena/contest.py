"""Playing a contest's games."""

import signal
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from random import Random

from tenka_core import Game, Map, Rules, TenkaError, deal
from tenka_core.computers import Computer, classic
from tenka_server.arena.faults import Fault, raised, returned
from tenka_server.arena.players import find_player

_SEEDS = 2**32


@dataclass(frozen=True, slots=True)
class Contest:
    """Who plays, and at what table. Each seed is played once with the players in each rotation of the seats."""

    players: tuple[str, ...]
    first_seed: int = 1
    map: str | Map = "world"
    rounds: int = 20
    placing: str = "auto"
    rules: Rules = field(default_factory=Rules)
    keep_games: bool = False

    def seating(self, number: int) -> list[int]:
        """Returns, for each seat of that game, the index of its player."""
        return [(seat + number) % len(self.players) for seat in range(len(self.players))]

    def deal(self, number: int) -> Game:
        """Returns that game as it is dealt. Raises BadTable."""
        names = [self.players[player].rpartition(":")[2] for player in self.seating(number)]
        seed = (self.first_seed + number // len(self.players)) % _SEEDS
        return deal(names, seed=seed, rounds=self.rounds, placing=self.placing, map=self.map, rules=self.rules)


@dataclass(slots=True)
class Result:
    """One game. The lists have an item for each of the contest's players, in its order."""

    number: int
    seed: int | None
    #: 1 for a win, a fraction for a tie at the count, and 0 for a loss or after a fault.
    scores: list[float]
    moves: list[int]
    #: Processor time spent in choosing moves.
    seconds: list[float]
    faults: dict[int, Fault]
    saved: str | None = None


def play_game(contest: Contest, number: int, computers: Sequence[Computer] | None = None) -> Result:
    """Returns the result of that game, which is the same every time. `computers` replace the named players.

    A player that raises or makes an illegal move forfeits, and the classic player finishes the game in its seat.
    """
    playing = list(computers or map(find_player, contest.players))
    game, seating, count = contest.deal(number), contest.seating(number), len(playing)
    seed = game.table.seed
    result = Result(number, seed, [0.0] * count, [0] * count, [0.0] * count, {})
    randoms = [Random(f"{seed} {seat}").random for seat in range(count)]
    # What a player prints must not get into a report on standard output.
    with redirect_stdout(sys.stderr):
        while not game.over:
            seat = game.to_play
            player, view = seating[seat], game.view(seat)
            if player in result.faults:
                game = game.play(classic(view, randoms[seat]))
                continue
            began = time.process_time()
            try:
                move = playing[player](view, randoms[seat])
            except (Exception, SystemExit) as error:
                problem = raised(error)
            else:
                result.seconds[player] += time.process_time() - began
                result.moves[player] += 1
                try:
                    game = game.play(move)
                    continue
                except TenkaError as refusal:
                    problem = returned(move, refusal)
            result.faults[player] = Fault(contest.players[player], seed, seat, game.move_count + 1, problem)
    sides = len({game.table.friends[seat] for seat in game.winners})
    for seat in game.winners:
        result.scores[seating[seat]] = 0.0 if seating[seat] in result.faults else 1 / sides
    result.saved = game.to_json() if contest.keep_games else None
    return result


def play_all(contest: Contest, games: int, jobs: int = 1) -> Iterator[Result]:
    """Yields the results of a contest's first `games` games in order, played in `jobs` processes.

    Raises BrokenProcessPool if a player ends its process.
    """
    if min(jobs, games) == 1:
        yield from (play_game(contest, number) for number in range(games))
        return
    # Ctrl-C reaches every process, and only this one should answer it.
    pool = ProcessPoolExecutor(min(jobs, games), get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(partial(play_game, contest), range(games), chunksize=max(1, min(8, games // (8 * jobs))))
    finally:
        pool.shutdown(cancel_futures=True)
