"""The chance of a sealed game, for a viewer who knows only what the relay has told them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tenka_core.cards import UNKNOWN, WILD_CARDS
from tenka_core.chance import SORTED_DICE, Throw
from tenka_core.dealing import dealing_order, starting_armies
from tenka_core.errors import BadReveal, BadTable
from tenka_core.position import NEUTRAL, Position, Reveal
from tenka_core.sealed.reveals import Revealing, agrees
from tenka_core.variants.missions import Mission, mission_pool


@dataclass(frozen=True)
class Hearsay(Revealing):
    """Takes dice and cards from reveals, and refuses any that no secret could have given."""

    commitment: str
    values: tuple[str | None, ...]
    dealt: Any = field(hash=False, repr=False)

    def deal(self, p: Position) -> None:
        seats, size = len(p.hands), p.table.map.size
        if len(self.values) != seats:
            raise BadTable("seal_values")
        if not isinstance(self.dealt, dict):
            raise BadReveal("reveal_deal")
        first, owners, armies = (self.dealt.get(key) for key in ("first", "owners", "armies"))
        if type(first) is not int or not 0 <= first < seats:
            raise BadReveal("reveal_deal")
        p.first = first
        p.owners, p.armies = _numbers(owners, size, "reveal_deal"), _numbers(armies, size, "reveal_deal")
        if not _could_be_dealt(p):
            raise BadReveal("reveal_deal")
        p.deck = self.shuffle(p, range(size + WILD_CARDS))

    def throw(self, p: Position, nth: int, attackers: int, defenders: int) -> Throw:
        reveal = p._log[2] if p._log else None
        if not reveal or "dice" not in reveal:
            raise BadReveal("reveal_missing")
        throws = reveal["dice"]
        throw = throws[nth] if isinstance(throws, list) and nth < len(throws) else None
        if not isinstance(throw, list) or len(throw) != 2:
            raise BadReveal("reveal_dice")
        mine, theirs = _numbers(throw[0], attackers, "reveal_dice"), _numbers(throw[1], defenders, "reveal_dice")
        if SORTED_DICE.get(mine) != mine or SORTED_DICE.get(theirs) != theirs:
            raise BadReveal("reveal_dice")
        p._stream += 1
        return mine, theirs

    def shuffle(self, p: Position, cards: Sequence[int]) -> tuple[int, ...]:
        p._shuffles += 1
        return (UNKNOWN,) * len(cards)

    def missions(self, p: Position, pool: Sequence[Mission]) -> tuple[Mission | None, ...]:
        return _missions(self.dealt.get("missions"), pool, len(p.hands))

    def expect(self, p: Position, reveal: Reveal) -> None:
        super().expect(p, reveal)
        if p.missions and "missions" in reveal:
            # The move may win by a mission that was hidden until now, so the missions go in before it.
            told = _missions(reveal["missions"], mission_pool(p.table.map, len(p.hands)), len(p.hands))
            if any(known and known != mission for known, mission in zip(p.missions, told, strict=True)):
                raise BadReveal("reveal_missions")
            p.missions = told

    def confirm(self, p: Position, reveal: Reveal) -> None:
        if p._gained and p._gained[1] in reveal:
            seat, how, held = p._gained
            cards = _numbers([reveal[how]] if how == "card" else reveal[how], len(held), "reveal_card")
            fits = (
                p._could_be_hidden(new) if old == UNKNOWN else old == new for old, new in zip(held, cards, strict=True)
            )
            if not all(fits) or len(set(cards)) < len(cards):
                raise BadReveal("reveal_card")
            p._set_hand(seat, p.hands[seat][: -len(cards)] + cards)
            p._gained = (seat, how, cards)
        super().confirm(p, reveal)

    def proof(self) -> dict[str, Any]:
        return {"commitment": self.commitment, "values": list(self.values), "secret": None}


def _numbers(told: object, count: int, reason: str) -> tuple[int, ...]:
    if not isinstance(told, list) or len(told) != count or any(type(number) is not int for number in told):
        raise BadReveal(reason)
    return tuple(told)


def _missions(told: object, pool: Sequence[Mission], seats: int) -> tuple[Mission | None, ...]:
    possible = [mission.to_data() for mission in pool]
    if not isinstance(told, list) or len(told) != seats:
        raise BadReveal("reveal_missions")
    if not all(any(agrees(data, one) for one in (None, *possible)) for data in told):
        raise BadReveal("reveal_missions")
    return tuple(None if data is None else pool[possible.index(data)] for data in told)


def _could_be_dealt(p: Position) -> bool:
    seats, size = len(p.hands), len(p.owners)
    order = dealing_order(p.first, seats)
    shares = Counter(order[turn % len(order)] for turn in range(size))
    if Counter(p.owners) != shares or min(p.armies) < 1:
        return False
    return all(
        sum(armies for holder, armies in zip(p.owners, p.armies, strict=True) if holder == owner)
        == (starting_armies(seats, size) if p.table.placing == "auto" or owner == NEUTRAL else shares[owner])
        for owner in order
    )
