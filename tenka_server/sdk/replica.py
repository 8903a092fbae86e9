"""A client's copy of a room, built from the relay's frames. No I/O."""

from typing import Any

from tenka_core import BadSave, Game, follow
from tenka_server.sdk.errors import BrokenSeal, RelayError


class OutOfSync(Exception):
    """A frame doesn't follow from what the replica holds, so it needs a new room view."""


class Replica:
    """The last room view, and the moves since. In a sealed room, it checks that the relay never contradicts itself."""

    def __init__(self, commitment: str | None = None, value: str | None = None) -> None:
        self.view: dict[str, Any] = {}
        self.moves: list[Any] = []
        self.game: Game | None = None
        #: The random value that this client added to a sealed room, once the relay has accepted it.
        self.value = value
        self._commitment = commitment
        self._deal: object = None
        self._reveals: dict[str, Any] = {}

    @property
    def status(self) -> str:
        # A sealed game is not over until the room view with its secret has come.
        return "over" if self.game and self.game.over and not self._commitment else str(self.view["status"])

    def apply_view(self, view: dict[str, Any]) -> None:
        """Replaces all that is known. Raises BrokenSeal, or RelayError for a game that can't be replayed."""
        sealed = view.get("sealed")
        if sealed or self._commitment:
            self._check_seal(view)
        dealt = sealed["deal"] is not None if sealed else view["table"]["seed"] is not None
        try:
            self.game = follow(view["table"], view["moves"], sealed) if dealt else None
        except BadSave as error:
            if sealed:
                raise BrokenSeal(f"The sealed game does not hold. {error}") from error
            raise RelayError(f"The room's game can't be replayed. {error}") from error
        self.view, self.moves = view, list(view["moves"])
        if sealed:
            self._commitment, self._reveals = sealed["commitment"], dict(sealed["reveals"])
            self._deal = (sealed["values"], sealed["deal"]) if dealt else None

    def apply_reveals(self, reveals: dict[str, Any]) -> None:
        """Keeps the dice and cards of the moves to come. Those of a move already played stay as first told."""
        self._reveals |= {at: reveal for at, reveal in reveals.items() if int(at) >= len(self.moves)}

    def apply_moves(self, frame: list[Any]) -> list[Game]:
        """Returns the game after each of the frame's moves that is new. Raises OutOfSync."""
        at, *moves = frame
        known = self.moves[at : at + len(moves)]
        if self.game is None or at > len(self.moves) or known != moves[: len(known)]:
            raise OutOfSync
        games = []
        for move in moves[len(known) :]:
            try:
                self.game = self.game.play(move, self._reveals.get(str(len(self.moves))))
            except ValueError as error:
                raise OutOfSync from error
            self.moves.append(move)
            games.append(self.game)
        return games

    def _check_seal(self, view: dict[str, Any]) -> None:
        sealed = view.get("sealed")
        if not sealed or self._commitment not in (None, sealed["commitment"]):
            raise BrokenSeal("The relay changed its commitment.")
        if self.value and sealed["deal"] is not None and self.value not in sealed["values"]:
            raise BrokenSeal("The relay dealt without this seat's random value.")
        if self._deal and self._deal != (sealed["values"], sealed["deal"]):
            raise BrokenSeal("The relay changed the deal.")
        # A store that went back to a backup has other moves from some point on. Up to there, nothing may differ.
        for at, (held, told) in enumerate(zip(self.moves, view["moves"], strict=False)):
            if held != told:
                break
            if self._reveals.get(str(at)) != sealed["reveals"].get(str(at)):
                raise BrokenSeal(f"The relay changed the dice or cards of move {at + 1}.")
        if view["status"] in ("over", "abandoned") and not sealed["secret"]:
            raise BrokenSeal("The game has ended, but the relay withholds its secret.")
