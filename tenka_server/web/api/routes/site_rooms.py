"""A site's own rooms, by its id for one, or listed from the index."""

import itertools
from typing import Any, get_args

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import access, index_terms
from tenka_server.rooms.codes import derived_code
from tenka_server.rooms.room import Room, Status
from tenka_server.rooms.summary import summary
from tenka_server.web.api import response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations

operations = Operations()

_PAGE = 100
_LONGEST_ID = 200


@operations("GET", "/api/rooms", right="site", response=response_models.Rooms, query=("id", "after", "status", "user"))
async def find_rooms(call: ApiCall) -> dict[str, Any]:
    """Finds the room with the site's `?id=`, or lists rooms a page at a time, from `?after=`.

    `?status=` keeps those with that status, and `?user=` those in which that user of the site has a seat.
    """
    query, term = call.request.query_params, _term(call)
    codes: list[str] = []
    if (site_id := query.get("id")) is not None:
        rooms = await _with_id(call, site_id)
    else:
        codes = await call.relay.hub.index(call.relay.rooms.kind.name).find(term, query.get("after", ""), _PAGE + 1)
        rooms = dict(zip(codes, await call.relay.hub.look(codes[:_PAGE]), strict=False))
    rows: list[dict[str, Any]] = []
    for code, room in rooms.items():
        await call.take_turn()
        if isinstance(room, Refusal):
            if room.error == "unreadable":  # Any other has gone since it was found.
                rows.append({"room": code, "error": room.error})
        elif term is None or term in index_terms.terms_of(room):
            rows.append(summary(room, access.identify(room, call.caller), call.relay.clock()))
    return {"rooms": rows, "next": codes[_PAGE - 1] if len(codes) > _PAGE else None}


async def _with_id(call: ApiCall, site_id: str) -> dict[str, Room | Refusal]:
    for attempt in itertools.count():
        code = derived_code(call.relay.key, f"{attempt} {site_id}")
        (room,) = await call.relay.hub.look([code])
        if isinstance(room, Refusal) or room.setup.site_id == site_id:
            break
    return {} if isinstance(room, Refusal) else {code: room}


def _term(call: ApiCall) -> str | None:
    """Returns the index term that the filters ask for. Refuses a wrong one."""
    query = call.request.query_params
    for field in ("status", "user"):
        if len(query.getlist(field)) > 1:
            raise Refusal("bad_request", "badField", field=field, why="it may be given only once")
    status, user = query.get("status"), query.get("user")
    if status is not None and status not in (statuses := get_args(Status)):
        why = f"it should be {', '.join(statuses[:-1])} or {statuses[-1]}"
        raise Refusal("bad_request", "badField", field="status", why=why)
    if user is not None and not 1 <= len(user) <= _LONGEST_ID:
        why = f"it should be the site's id for a seat, of 1 to {_LONGEST_ID} characters"
        raise Refusal("bad_request", "badField", field="user", why=why)
    return index_terms.term(status, user)
