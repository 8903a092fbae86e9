"""The relay itself."""

from typing import Any

from tenka_server.settings import clubs_need_site_key
from tenka_server.web import limits
from tenka_server.web.api import response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations

operations = Operations()


@operations("GET", "/api/relay", response=response_models.AboutRelay)
async def describe_relay(call: ApiCall) -> dict[str, Any]:
    """Says what this relay offers."""
    relay = call.relay
    return {
        "url": call.links.base,
        "version": relay.files.version,
        "maps": [{"key": key, "name": offered.to_data().get("name", key)} for key, offered in relay.maps.items()],
        "email": relay.notifier.mail is not None,
        "pushKey": relay.notifier.push and relay.notifier.push.public_key,
        "siteKeyRequired": relay.settings.require_site_key,
        "clubsNeedSiteKey": clubs_need_site_key(relay.settings),
        "limits": {
            "frameBytes": limits.FRAME_BYTES,
            "newRoomBytes": limits.NEW_ROOM_BYTES,
            "savedMoves": limits.SAVED_MOVES,
            "chatCharacters": limits.CHAT_CHARACTERS,
        },
    }


@operations("GET", "/healthz", response=response_models.Health, rate_limited=False)
async def check_health(call: ApiCall) -> dict[str, Any]:
    """Answers 200 while the store does, else 503."""
    await call.relay.check_health()
    return {"status": "ok"}
