"""What a viewer of a sealed game is told, and how a claim is held against it."""

from collections.abc import Sequence
from typing import Any

from tenka_core.cards import UNKNOWN
from tenka_core.chance import Chance
from tenka_core.errors import BadReveal
from tenka_core.position import Position, Reveal

_REASONS = {"dice": "reveal_dice", "card": "reveal_card", "captured": "reveal_card", "missions": "reveal_missions"}


class Revealing(Chance):
    """Chance that viewers can't work out, and so must be told."""

    def reveal(self, p: Position, seats: Sequence[int | None]) -> Reveal | None:
        if not p.move_count:
            deal: Reveal = {"first": p.first, "owners": list(p.owners), "armies": list(p.armies)}
            return {**deal, "missions": _missions(p, seats)} if p.missions else deal
        told: Reveal = {}
        if p.throws:
            told["dice"] = [[list(mine), list(theirs)] for mine, theirs in p.throws]
        if p._gained and p._gained[0] in seats and UNKNOWN not in p._gained[2]:
            _, how, cards = p._gained
            told[how] = cards[0] if how == "card" else list(cards)
        if p.missions and p.phase == "over":
            told["missions"] = _missions(p, range(len(p.missions)))
        return told or None

    def private_to(self, p: Position) -> int | None:
        return p._gained[0] if p._gained else None

    def expect(self, p: Position, reveal: Reveal) -> None:
        if not isinstance(reveal, dict):
            raise BadReveal("reveal_shape")

    def confirm(self, p: Position, reveal: Reveal) -> None:
        # A claim may leave out what its viewer wasn't shown. The dice are shown to everyone.
        if not reveal and not p.throws:
            return
        truth = self.reveal(p, range(len(p.hands))) or {}
        for key, reason in _REASONS.items():
            if (key in reveal or key == "dice") and not agrees(reveal.get(key), truth.get(key)):
                raise BadReveal(reason)


def confirm_deal(p: Position, claim: object) -> None:
    """Raises BadReveal unless the claim is this deal, as some viewer would be told it."""
    truth = p._chance.reveal(p, range(len(p.hands))) or {}
    if not isinstance(claim, dict) or not all(agrees(claim.get(k), truth[k]) for k in ("first", "owners", "armies")):
        raise BadReveal("reveal_deal")
    dealt = truth.get("missions", [])
    told = claim.get("missions", dealt)
    if not isinstance(told, list) or len(told) != len(dealt):
        raise BadReveal("reveal_missions")
    if any(mission is not None and not agrees(mission, real) for mission, real in zip(told, dealt, strict=True)):
        raise BadReveal("reveal_missions")


def agrees(claim: object, truth: object) -> bool:
    """Returns whether a claim from outside equals a value of ours. Python alone would take `true` for 1."""
    if claim != truth:
        return False
    parts: list[Any] = [claim]
    for part in parts:
        if type(part) is list:
            parts += part
        elif type(part) is dict:
            parts += part.values()
        elif type(part) is bool:
            return False
    return True


def _missions(p: Position, seats: Sequence[int | None]) -> list[dict[str, Any] | None]:
    return [mission.to_data() if mission and seat in seats else None for seat, mission in enumerate(p.missions)]
