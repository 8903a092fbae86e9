"""A room's webhook, signed as Standard Webhooks specifies."""

import base64
import hmac
import logging
import re
import time
from datetime import UTC, datetime
from typing import Any

import orjson

from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.notify.outbound import ForbiddenTarget, Unreachable
from tenka_server.notify.receivers import Receivers
from tenka_server.notify.wording import message_id, word
from tenka_server.rooms import play, results
from tenka_server.rooms.links import Links
from tenka_server.rooms.notices import TURN_KINDS
from tenka_server.rooms.progress import BY_STAND_IN
from tenka_server.rooms.room import Room

_log = logging.getLogger(__name__)

# Discord and Slack answer 404 for a deleted webhook, and Discord bans an address that goes on calling one. A site's 404
# may be a bad deploy, so only its 410 is final.
_GONE = {"json": (410,), "discord": (404, 410), "slack": (404, 410)}


class Gone(Exception):
    """The receiver has said that it wants no more calls."""


async def call(receivers: Receivers, links: Links, room: Room, notice: Effect, looking: bool, now: int) -> EffectResult:
    """A site hears of everything. A chat channel is spared a turn that is over, or whose player is at the table.

    Raises `Gone`.
    """
    if (hook := room.subscriptions.webhook) is None:
        return "skipped"
    if hook.format == "json":
        data = _for_a_site(links, room, notice)
    elif notice.kind in TURN_KINDS and (looking or room.awaited != notice.facts["seat"]):
        return "skipped"
    else:
        title, about = word(room, notice, hook.lang, now, _for_discord if hook.format == "discord" else _for_slack)
        message = f"{title}\n{about}\n{links.invitation(room)}"
        discord = {"content": message, "allowed_mentions": {"parse": []}}
        data = discord if hook.format == "discord" else {"text": message, "mrkdwn": False}
    # The receiver holds the timestamp against its own clock, so it is the real time of this try.
    body, call_id, sent_at = orjson.dumps(data), f"msg_{message_id(room, notice)}", str(int(time.time()))
    key = base64.b64decode(hook.secret.removeprefix("whsec_"))
    signature = base64.b64encode(hmac.digest(key, f"{call_id}.{sent_at}.".encode() + body, "sha256")).decode()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": call_id,
        "webhook-timestamp": sent_at,
        "webhook-signature": f"v1,{signature}",
    }
    try:
        status = await receivers.post(room, hook.url, body, headers)
    except ForbiddenTarget:
        _log.warning("Room %s's webhook is a private address. TENKA_ALLOW_PRIVATE_TARGETS allows those.", room.code)
        return "skipped"
    except Unreachable as error:
        _log.warning("Room %s's webhook could not be reached (%s).", room.code, error)
        return "failed"
    if 200 <= status < 300:
        return "sent"
    _log.warning("Room %s's webhook answered %d.", room.code, status)
    if status in _GONE[hook.format]:
        raise Gone
    return "failed"


def _for_a_site(links: Links, room: Room, notice: Effect) -> dict[str, Any]:
    seats = [
        {"seat": index, "id": seat.site_id, "name": seat.name, "computer": seat.computer}
        for index, seat in enumerate(room.seats)
    ]
    data = {
        "room": room.code,
        "id": room.setup.site_id,
        "rematchOf": room.setup.rematch_of,
        "url": links.invitation(room),
    }
    if room.setup.title:
        data["title"] = room.setup.title
    details: dict[str, Any] = {**notice.facts, "seats": seats}
    if notice.kind in ("over", "abandoned"):
        details |= results.describe(room)
        stood_in = {run.seat for run, _ in play.runs(room) if run.by == BY_STAND_IN}
        for seat, result in zip(seats, details["results"], strict=True):
            seat.update(result, standIn=seat["seat"] in stood_in)
    happened = datetime.fromtimestamp(notice.time / SECOND, UTC).isoformat(timespec="milliseconds")
    return {"type": f"game.{notice.kind}", "timestamp": happened.replace("+00:00", "Z"), "data": data | details}


def _for_discord(name: str) -> str:
    return re.sub(r"([^\w\s]|_)", lambda mark: f"\\{mark[0]}" if mark[0].isascii() else mark[0], _unmentioning(name))


def _for_slack(name: str) -> str:
    return _unmentioning(name).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _unmentioning(name: str) -> str:
    return name.replace("@", "@\u200b")
