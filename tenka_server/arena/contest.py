"""A contest, and playing one of its games."""

import sys
import time
from asyncio import CancelledError
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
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
    #: The longest that `play_all` lets a player take over one move.
    move_seconds: float | None = None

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


def play_game(
    contest: Contest,
    number: int,
    computers: Sequence[Computer] | None = None,
    *,
    faults: Sequence[Fault] = (),
    watch: Callable[[int | None, int], None] = lambda seat, move: None,
) -> Result:
    """Returns the result of that game, which is the same every time. `computers` replace the named players.

    A player that raises or makes an illegal move forfeits, and the classic player finishes the game in its seat.
    So does one in `faults`, from that fault's move on. `watch` is told the seat and the move's number before a player
    thinks, and None for the seat afterwards.
    """
    playing = list(computers or map(find_player, contest.players))
    game, seating, count = contest.deal(number), contest.seating(number), len(playing)
    seed = game.table.seed
    result = Result(
        number, seed, [0.0] * count, [0] * count, [0.0] * count, {seating[fault.seat]: fault for fault in faults}
    )
    randoms = [Random(f"{seed} {seat}").random for seat in range(count)]
    # What a player prints must not get into a report on standard output.
    with redirect_stdout(sys.stderr):
        while not game.over:
            seat = game.to_play
            player, view = seating[seat], game.view(seat)
            if player in result.faults and game.move_count + 1 >= result.faults[player].move:
                game = game.play(classic(view, randoms[seat]))
                continue
            watch(seat, game.move_count + 1)
            began = time.process_time()
            try:
                move = playing[player](view, randoms[seat])
            except (Exception, SystemExit, CancelledError) as error:
                problem = raised(error)
            else:
                result.seconds[player] += time.process_time() - began
                result.moves[player] += 1
                try:
                    game = game.play(move)
                    continue
                except TenkaError as refusal:
                    problem = returned(move, refusal)
            finally:
                watch(None, 0)
            result.faults[player] = Fault(contest.players[player], seed, seat, game.move_count + 1, problem)
    sides = len({game.table.friends[seat] for seat in game.winners})
    for seat in game.winners:
        result.scores[seating[seat]] = 0.0 if seating[seat] in result.faults else 1 / sides
    result.saved = game.to_json() if contest.keep_games else None
    return result
