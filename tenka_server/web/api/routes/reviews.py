"""The review of a finished game: a room's, or one that was played on a device."""

import hashlib

from starlette.responses import Response

from tenka_core import Game, TenkaError, load
from tenka_core.review import MAX_MOVES
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.reviews import Place
from tenka_server.store import log_scope
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.review_models import Review, SavedGame
from tenka_server.web.responses import encoded_response
from tenka_server.web.storage_budgets import RECORD_BYTES

operations = Operations()

# Room for the longest game that is reviewed, on the largest map.
_SAVE_BYTES = 2 * 1024 * 1024
_REVIEW_BYTES_A_MOVE = 20
# A game with no room has its review kept only until whoever sent it has had time to fetch it.
_KEPT_SECONDS = 600


@operations("GET", "/api/rooms/{room}/review", right="watch", response=Review, other_statuses=(202,))
async def review_room(call: ApiCall) -> Response:
    """Gives the review of a game that has ended. The answer is 202 until it has been worked out."""
    game = call.room.progress.game
    if call.room.status == "playing":
        raise Refusal("conflict", "reviewUnfinished", round=game.round)
    if game.move_count > MAX_MOVES:
        raise Refusal("too_large", "reviewTooLong", count=MAX_MOVES)

    async def admit() -> Game:
        return await _paid_for(call, game)

    return _answer(await call.relay.reviews.get(Place(log_scope(call.room.code), "review"), call.payer, admit))


@operations(
    "POST",
    "/api/reviews",
    body=SavedGame,
    before_body=ApiCall.require_right_to_create,
    reads_own_body=True,
    max_bytes=_SAVE_BYTES,
    response=Review,
    other_statuses=(202,),
)
async def review_saved_game(call: ApiCall) -> Response:
    """Gives the review of a finished saved game. The answer is 202 until it has been worked out: send it again."""
    raw = call.raw

    async def admit() -> Game:
        await call.spend("rooms")
        return await _paid_for(call, await call.in_worker(_finished_game, raw))

    place = Place(f"review:{hashlib.sha256(raw).hexdigest()}", "review", _KEPT_SECONDS)
    return _answer(await call.relay.reviews.get(place, call.payer, admit))


def _finished_game(raw: bytes) -> Game:
    try:
        game = load(raw, read_only=True, max_moves=MAX_MOVES)
    except TenkaError as error:
        raise Refusal.by_the_rules("bad_request", error) from None
    if not game.over:
        raise Refusal("conflict", "reviewUnfinished", round=game.round)
    return game.packed()


async def _paid_for(call: ApiCall, game: Game) -> Game:
    await call.spend_bytes(RECORD_BYTES + game.move_count * _REVIEW_BYTES_A_MOVE)
    return game


def _answer(review: str | None) -> Response:
    response = encoded_response((review or "{}").encode(), 200 if review else 202)
    if not review:
        response.headers["Retry-After"] = "1"
    return response
