"""A review in sentences."""

from collections.abc import Iterable, Iterator
from typing import Any

from tenka_core.locales import say, words
from tenka_core.table import Table

_LEAST_FALL = 0.1


def to_text(table: Table, review: dict[str, Any], lang: str) -> str:
    """Returns what `review` gave for a game at this table, as lines to print."""
    return "\n".join(_ReviewWriter(table, review, lang).lines()) + "\n"


class _ReviewWriter:
    def __init__(self, table: Table, review: dict[str, Any], lang: str) -> None:
        self.table, self.review, self.lang = table, review, lang
        self.words = {**words(lang, "game"), **words(lang, "panels")}
        self.chances = {point["at"]: point["seats"] for point in review["chances"]}

    def say(self, key: str, **values: object) -> str:
        return say(self.words.get(f"{key}One" if values.get("n") == 1 else key, self.words[key]), **values)

    def name(self, seat: int) -> str:
        return self.table.player_name(seat, self.lang)

    def percent(self, seat: int, chance: float, step: int = 1) -> int:
        """Returns a seat's part of a chance as its whole side's, to the nearest `step` points."""
        return round(chance * len(self.table.friends[seat]) * 100 / step) * step

    def chance(self, seat: int, chance: float, step: int = 1) -> int:
        """Returns a side's chance as `percent` does, except that only a certain result is 0 or 100."""
        doubt = int(0 < chance * len(self.table.friends[seat]) < 1)
        return max(doubt, min(100 - doubt, self.percent(seat, chance, step)))

    def lines(self) -> Iterator[str]:
        seats = range(len(self.table.players))
        yield self.say("reviewChances")
        first_turns = {point["round"]: point["seats"] for point in reversed(self.review["chances"][:-1])}
        rows = [(self.say("round", n=round), chances) for round, chances in sorted(first_turns.items())]
        for label, chances in [*rows, (self.say("reviewEnd"), self.review["chances"][-1]["seats"])]:
            yield f"  {label}\t" + "  ".join(f"{self.name(s)} {self.chance(s, chances[s]):3}%" for s in seats)
        yield from ("", self.say("reviewTurning"))
        yield from (f"  {self.turning_point(point)}" for point in self.review["turningPoints"])
        yield from ("", self.say("reviewSwing"))
        yield from (f"  {self.player(seat, self.review['players'][seat])}" for seat in seats)
        if self.review["alternatives"]:
            yield from ("", self.say("reviewBetter"))
            yield from (f"  {self.alternative(one)}" for one in self.review["alternatives"])
        yield ""
        if len(self.table.friends[0]) > 1:
            yield self.say("reviewTeams")
        yield self.say("reviewCaveat")

    def turning_point(self, point: dict[str, Any]) -> str:
        seat, regions = point["seat"], [region.key for region in self.table.map.regions]
        deeds = [self.say(f"deed{key.title()}", n=point[key]) for key in ("traded", "took", "lost") if point[key]]
        for key in ("completed", "broke"):
            names = [self.table.map.region_name(regions.index(region), self.lang) for region in point[key]]
            deeds += [self.say(f"deed{key.title()}", region=self.join(names))] if names else []
        if point["knockedOut"]:
            deeds.append(self.say("deedKnockedOut", other=self.join(map(self.name, point["knockedOut"]))))
        before, after = self.chances[point["at"]], self.chances[point["until"]]

        def change(whose: int) -> dict[str, object]:
            was, became = (self.chance(whose, chances[whose], 5) for chances in (before, after))
            return {"name": self.name(whose), "before": was, "after": became}

        done = self.say("deedGap").join(deeds) or self.say("deedNone")
        told = self.say("reviewTurn", round=point["round"], deeds=done, **change(seat))
        side = self.table.friends[seat]
        falls = {other: before[other] - after[other] for other in range(len(before)) if other not in side}
        loser = max(falls, key=falls.__getitem__)
        # With two sides, one's gain is all that there is to say of the other's loss.
        if len(falls) > len(side) and falls[loser] * len(side) >= _LEAST_FALL:
            return told + self.say("sentenceGap") + self.say("reviewFell", **change(loser))
        return told

    def player(self, seat: int, player: dict[str, Any]) -> str:
        parts = {key: f"{self.percent(seat, player[key]):+}" for key in ("dice", "choices", "others")}
        rank = int(max(player["luckierThan"], 1 - player["luckierThan"]) * 100)  # Rounded down, so that it is true.
        odds = {"n": min(rank, 99), "of": 100} if rank >= 95 else {"n": rank // 10, "of": 10}
        luck = self.say("luckOrdinary" if rank < 70 else "luckGood" if player["luck"] > 0 else "luckBad", **odds)
        return self.say("reviewPlayer", name=self.name(seat), luck=luck, **parts)

    def alternative(self, one: dict[str, Any]) -> str:
        moves = one["moves"]
        lands = {"planPlace": [m[1] for m in moves if m[0] == "p"], "planAttack": [m[2] for m in moves if m[0] in "ab"]}
        steps = [self.say(key, to=self.join(map(self.territory, listed))) for key, listed in lands.items() if listed]
        steps += [
            self.say("planFortify", source=self.territory(m[1]), to=self.territory(m[2])) for m in moves if m[0] == "f"
        ]
        lead = self.percent(one["seat"], one["better"] - one["played"], 5)
        said = self.say("reviewLead", round=one["round"], name=self.name(one["seat"]), n=lead)
        return said + self.say("sentenceGap") + self.say("planSteps", steps=self.say("planGap").join(steps))

    def territory(self, territory: int) -> str:
        return self.table.map.territory_name(territory, self.lang)

    def join(self, names: Iterable[str]) -> str:
        """Returns names as a list in words, each once."""
        *others, last = dict.fromkeys(names)
        return self.say("deedGap").join(others) + self.say("deedAnd") + last if others else last
