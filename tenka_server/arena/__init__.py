"""Computer players against each other, many games at a time. docs/bots.md is the manual."""

from tenka_server.arena.contest import Contest, Result, play_game
from tenka_server.arena.faults import Fault, raised, returned
from tenka_server.arena.players import UnknownPlayer, find_player
from tenka_server.arena.processes import play_all
from tenka_server.arena.standings import Standing, standings, wilson

__all__ = [
    "Contest",
    "Fault",
    "Result",
    "Standing",
    "UnknownPlayer",
    "find_player",
    "play_all",
    "play_game",
    "raised",
    "returned",
    "standings",
    "wilson",
]
