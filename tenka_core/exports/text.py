"""The record in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tenka_core.locales import say, words
from tenka_core.moves import Capital, EndAttack, EndTurn, Occupy, Place
from tenka_core.records import Entry, record
from tenka_core.variants.missions import mission_done

if TYPE_CHECKING:
    from tenka_core.game import Game


def to_text(game: Game, lang: str) -> str:
    teller = _Teller(game, lang)
    lines, round = [teller.title()], 0
    for entry in record(game):
        if entry.round != round:
            round = entry.round
            lines.append(teller.say("round", n=round))
        if sentences := list(teller.sentences(entry)):
            lines.append(teller.say("sentenceGap").join(sentences))
    return "\n".join(lines) + "\n"


class _Teller:
    def __init__(self, game: Game, lang: str) -> None:
        self.game, self.table, self.lang = game, game.table, lang
        self.words = words(lang, "game")

    def say(self, key: str, **values: object) -> str:
        return say(self.words[key], **values)

    def names(self, seats: Iterable[int]) -> str:
        return self.say("listGap").join(self.table.player_name(seat, self.lang) for seat in seats)

    def land(self, territory: int) -> str:
        return self.table.map.territory_name(territory, self.lang)

    def title(self) -> str:
        table = self.table
        players = self.names(range(len(table.players)))
        title = self.say(
            "titleSealed" if table.sealed else "title", players=players, rounds=table.rounds, seed=table.seed
        )
        variants = [words(self.lang, "rules")[f"{key}_{value}"] for key, value in table.rules.to_data().items()]
        return self.say("titleGap").join([title, *variants])

    def sentences(self, entry: Entry) -> Iterator[str]:
        move, name = entry.move, self.names([entry.seat])
        if isinstance(move, Place):
            yield self.say("place", name=name, n=move.armies, territory=self.land(move.territory))
        elif isinstance(move, Capital):
            yield self.say("capital", name=name, territory=self.land(move.territory))
        elif isinstance(move, EndAttack | EndTurn):
            yield self.say("endAttack" if isinstance(move, EndAttack) else "endsTurn", name=name)
        elif trade := entry.trade:
            yield self.say("trade", name=name, n=trade.armies)
            if trade.bonus_territory is not None:
                yield self.say("tradeBonus", territory=self.land(trade.bonus_territory))
        elif moved := entry.moved:
            route = {"from": self.land(moved.source), "to": self.land(moved.target)}
            yield self.say("occupy" if isinstance(move, Occupy) else "shift", name=name, n=moved.armies, **route)
        elif roll := entry.roll:
            route = {"from": self.land(roll.source), "to": self.land(roll.target)}
            mine, theirs = (" ".join(map(str, dice)) for dice in roll.throws[-1])
            key = "attack" if len(roll.throws) == 1 else "blitz"
            yield self.say(key, name=name, attack=mine, defend=theirs, throws=len(roll.throws), **route)
            yield self.say("losses", attackerLost=roll.attacker_lost, defenderLost=roll.defender_lost)
            if roll.took:
                yield self.say("took", name=name, **route)
        if entry.out is not None:
            yield self.say("out", name=self.names([entry.out]))
        if entry.drew:
            yield self.say("drew", name=name)
        if entry.winners:
            yield from self.ending(entry)

    def ending(self, entry: Entry) -> Iterator[str]:
        game, winner = self.game, entry.winners[0]
        if entry.counted:
            yield self.say("counted")
        elif mission_done(game, winner):
            yield self.say("missionDone", name=self.names([winner]))
        elif game.capitals and all(t is not None and game.owners[t] in entry.winners for t in game.capitals):
            yield self.say("capitalsHeld")
        if len(entry.winners) == 1:
            yield self.say("wins", name=self.names(entry.winners))
        else:
            yield self.say("shareWin", names=self.names(entry.winners))
