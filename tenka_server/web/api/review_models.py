"""The bodies of the review's calls, for the OpenAPI document only."""

from pydantic import ConfigDict, Field

from tenka_server.web.api.response_models import Move, ResponseModel
from tenka_server.web.parsing import RequestModel


class SavedGame(RequestModel):
    """A saved game, as `game.json` gives it."""

    model_config = ConfigDict(extra="allow")

    players: list[str]
    moves: list[Move]


class Chances(ResponseModel):
    at: int = Field(description="The number of moves made.")
    round: int
    seats: list[float]


class TurnSpan(ResponseModel):
    at: int
    until: int
    round: int
    seat: int


class TurningPoint(TurnSpan):
    change: float
    traded: int
    took: int
    lost: int
    completed: list[str]
    broke: list[str]
    knocked_out: list[int]


class Swing(ResponseModel):
    dice: float
    choices: float
    others: float
    luck: float
    luckier_than: float


class Alternative(TurnSpan):
    played: float
    better: float
    moves: list[Move]


class Review(ResponseModel):
    chances: list[Chances]
    turning_points: list[TurningPoint]
    players: list[Swing]
    alternatives: list[Alternative]
