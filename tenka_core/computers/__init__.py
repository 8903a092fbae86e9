"""Computer players. What a seat may see goes in, with a random source of the player's own, and a move comes out."""

from collections.abc import Callable

from tenka_core.computers.chances import win_chances
from tenka_core.computers.classic import classic
from tenka_core.computers.greedy import greedy
from tenka_core.computers.master import master
from tenka_core.computers.planner import planner
from tenka_core.moves import Move
from tenka_core.view import SeatView

__all__ = ["LEVELS", "Computer", "classic", "greedy", "master", "planner", "win_chances"]

Computer = Callable[[SeatView, Callable[[], float]], Move]

LEVELS: dict[str, Computer] = {"classic": classic, "greedy": greedy, "planner": planner, "master": master}
