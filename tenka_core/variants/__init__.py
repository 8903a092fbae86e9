"""The rules that a table may change. Each variant is a small object that the classic rules consult."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from tenka_core.documents import excerpt
from tenka_core.errors import BadTable
from tenka_core.variants.capitals import Capitals
from tenka_core.variants.card_values import CardValues, FixedValues, NoCards
from tenka_core.variants.conquest import Conquest
from tenka_core.variants.missions import Missions

CARD_VALUES: dict[str, CardValues] = {"rising": CardValues(), "fixed": FixedValues(), "none": NoCards()}
GOALS: dict[str, Conquest] = {"world": Conquest(), "capitals": Capitals(), "missions": Missions()}
TEAM_SIZES = (0, 2, 3)


@dataclass(frozen=True, slots=True)
class Rules:
    """Which variants are in force. The defaults are the classic game. Raises BadTable for a mix with no sense."""

    cards: str = "rising"
    goal: str = "world"
    #: The size of a team, or 0 for none.
    teams: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.cards, str) or self.cards not in CARD_VALUES:
            raise BadTable("rules_cards", {"given": excerpt(self.cards)})
        if not isinstance(self.goal, str) or self.goal not in GOALS:
            raise BadTable("rules_goal", {"given": excerpt(self.goal)})
        if type(self.teams) is not int or self.teams not in TEAM_SIZES:
            raise BadTable("rules_teams", {"given": excerpt(self.teams)})
        if self.teams and self.goal == "missions":
            raise BadTable("rules_team_missions")

    @classmethod
    def from_data(cls, data: object) -> Rules:
        """Returns the rules in their wire form; None is the classic game. Raises BadTable."""
        if data is None:
            return cls()
        if not isinstance(data, dict):
            raise BadTable("rules_not_object")
        for key in data:
            if key not in [field.name for field in fields(cls)]:
                raise BadTable("rules_unknown", {"given": excerpt(key)})
        return cls(**data)

    def to_data(self) -> dict[str, Any]:
        """Returns the wire form, with the defaults left out."""
        chosen = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in chosen if value != field.default}

    @property
    def classic(self) -> bool:
        return self == _CLASSIC

    def check(self, player_count: int) -> None:
        """Raises BadTable unless that many players can play by these rules."""
        if self.teams and (player_count % self.teams or player_count < 2 * self.teams):
            raise BadTable(f"rules_teams_of_{self.teams}", {"count": player_count})


_CLASSIC = Rules()
