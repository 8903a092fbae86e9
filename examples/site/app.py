"""A club whose members post tables and challenge each other, and which keeps the score.

../README.md says how to run it.
"""

import json
import os
import secrets
import sqlite3
from html import escape
from typing import Any
from urllib.parse import parse_qs, quote

import httpx
from standardwebhooks import Webhook, WebhookVerificationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

RELAY = os.environ.get("CLUB_RELAY", "http://127.0.0.1:8642")
RELAY_FOR_BROWSERS = os.environ.get("CLUB_RELAY_FOR_BROWSERS", RELAY)
CLUB = os.environ.get("CLUB_URL", "http://127.0.0.1:8000")
SITE_KEY = os.environ["TENKA_SITE_KEY"]

# Back brings the forms out of the browser's cache, with ids that may have been used.
FRESH_IDS = """<script>
onpageshow = () => {
  for (const id of document.getElementsByName("game")) id.value = crypto.getRandomValues(new Uint32Array(2)).join("");
};
</script>"""
# The relay adds #TOKEN to this site's address for a personal link, and ?move=N for a link to a move.
FOLLOW_LINKS = r"""<script>
const tag = document.querySelector("tenka-room");
tag.setAttribute("move", new URLSearchParams(location.search).get("move") ?? "");
onhashchange = () => {
  const token = /^#([\w-]{22,64})/.exec(location.hash)?.[1];
  if (token) tag.setAttribute("token", token);
};
onhashchange();
</script>"""

db = sqlite3.connect(os.environ.get("CLUB_DB", "club.db"), check_same_thread=False)
db.executescript("""
    create table if not exists members (id text primary key, name text, session text unique);
    create table if not exists games (id text primary key, room text, secret text, title text, result text);
    create table if not exists wins (game text, member text, unique (game, member));
""")


def page(body: str) -> Response:
    head = '<meta name="viewport" content="width=device-width, initial-scale=1"><title>The Tenka club</title>'
    return HTMLResponse(f'<!doctype html><html lang="en">{head}<h1><a href="/">The Tenka club</a></h1>{body}')


def member(request: Request) -> tuple[str, str] | None:
    session = request.cookies.get("session")
    found: tuple[str, str] | None = db.execute("select id, name from members where session = ?", [session]).fetchone()
    return found


async def posted(request: Request, field: str) -> str:
    if value := parse_qs((await request.body()).decode(errors="replace")).get(field, [""])[0].strip():
        return value
    raise HTTPException(400, f"The form has no {field}.")


def signed_in(request: Request) -> tuple[str, str]:
    if me := member(request):
        return me
    raise HTTPException(303, headers={"Location": "/"})


async def call_relay(method: str, path: str, body: dict[str, Any] | None = None) -> Any:
    """Returns the answer to a call made with the site key. A refusal, such as a table's being full, is shown."""
    try:
        async with httpx.AsyncClient(headers={"Authorization": f"Bearer {SITE_KEY}"}, trust_env=False) as relay:
            answer = await relay.request(method, f"{RELAY}/api/rooms{path}", json=body)
    except httpx.TransportError:
        raise HTTPException(502, "The relay did not answer.") from None
    if answer.status_code in (400, 404, 409):
        raise HTTPException(answer.status_code, answer.json()["message"])
    if not answer.is_success:
        raise HTTPException(502, f"The relay refused: {answer.text}")
    return answer.json()


async def list_rooms(query: str) -> list[dict[str, Any]]:
    """Returns this club's rooms among those that the relay's index has for a query, through all its pages."""
    rooms, after = [], ""
    while True:
        listed = await call_relay("GET", f"?{query}{after}")
        rooms += [room for room in listed["rooms"] if (room.get("id") or "").startswith(("table-", "duel-"))]
        if listed["next"] is None:
            return rooms
        after = f"&after={quote(listed['next'])}"


def link_to(room: dict[str, Any]) -> str:
    return f'<a href="/games/{room["room"]}"><bdi>{escape(room.get("title", room["room"]))}</bdi></a>'


async def home(request: Request) -> Response:
    if (me := member(request)) is None:
        form = '<label>Your name <input name="name" maxlength="20" required></label> <button>Join the club</button>'
        return page(f'<form method="post" action="/members">{form}</form>')
    # Each form carries its game's id, so sending it twice makes one room.
    game_id = f'<input type="hidden" name="game" value="{secrets.token_hex(8)}">'
    mine = await list_rooms(f"user={me[0]}&status=lobby") + await list_rooms(f"user={me[0]}&status=playing")
    tables = "".join(
        f'<li><form method="post" action="/games/{room["room"]}/seats">{link_to(room)}, with '
        f"{', '.join(f'<bdi>{escape(name)}</bdi>' for name in room['players']) or 'nobody yet'} "
        f"({len(room['players'])} of {room['capacity']} seats) <button>Sit down</button></form>"
        for room in await list_rooms("status=lobby")
        if room["id"].startswith("table-") and me[0] not in room["users"]
    )
    posting = (
        f'<form method="post" action="/tables">{game_id}<label>Title <input name="title" maxlength="60" required>'
        '</label> <label>Seats <select name="seats"><option>2<option>3<option>4<option>5<option>6</select></label> '
        "<button>Post a table</button></form>"
    )
    wins = "select id, name, (select count(*) from wins where member = id) as n from members order by n desc"
    members = "".join(
        f'<li><form method="post" action="/games"><bdi>{escape(name)}</bdi>, wins: {won} {game_id}'
        + ("" if rival == me[0] else f'<button name="rival" value="{rival}">Play {escape(name)}</button>')
        + "</form>"
        for rival, name, won in db.execute(wins)
    )
    results = "".join(
        f"<li>{link_to({'room': room, 'title': title})}: {escape(result)}"
        for room, title, result in db.execute("select room, title, result from games where result not null")
    )
    lists = {
        "Your games": "".join(f"<li>{link_to(room)}" for room in mine),
        "Open tables": f"{tables}<li>{posting}",
        "Members": members,
        "Results": results,
    }
    return page("".join(f"<h2>{name}</h2><ul>{items}</ul>" for name, items in lists.items() if items) + FRESH_IDS)


async def sign_up(request: Request) -> Response:
    """Stands in for a real site's accounts."""
    name, session = await posted(request, "name"), secrets.token_urlsafe()
    if len(name) > 20:
        raise HTTPException(400, "A name has at most 20 characters.")
    with db:
        db.execute("insert into members values (?, ?, ?)", [secrets.token_hex(8), name, session])
    response = RedirectResponse("/", 303)
    response.set_cookie("session", session, httponly=True)
    return response


async def make_room(game: str, title: str, **fields: Any) -> str:
    """Returns the code of a game's room, which is made unless it exists already."""
    rules = {"rounds": 10, "sealed": True, "walkover": True, "turnSeconds": 86_400, "forfeitAfter": 3}
    ours = {"rematches": False, "notices": False, "page": CLUB + "/games/{room}", "webhook": {"url": f"{CLUB}/webhook"}}
    made = await call_relay("POST", "", {"id": game, "title": title, **rules, **ours, **fields})
    with db:
        row = [game, made["room"], made["webhookSecret"], title]
        db.execute("insert or ignore into games values (?, ?, ?, ?, null)", row)
    return str(made["room"])


async def seat(room: str, me: tuple[str, str]) -> str:
    """Returns the token of a member's seat, and seats them if they have none. So the club need keep no tokens."""
    return str((await call_relay("POST", f"/{room}/seats", {"id": me[0], "name": me[1]}))["token"])


def known_room(request: Request, kind: str = "") -> str:
    """The site key opens every room of the relay, so it is used only on those that this club made."""
    room: str = request.path_params["room"]
    if db.execute("select 1 from games where room = ? and id like ?", [room, f"{kind}%"]).fetchone() is None:
        raise HTTPException(404, "The club has no such game.")
    return room


async def challenge(request: Request) -> Response:
    """Reserves a seat for each of two members. The game starts when both have accepted."""
    me = signed_in(request)
    rival = db.execute("select id, name from members where id = ?", [await posted(request, "rival")]).fetchone()
    if rival in (None, me):
        raise HTTPException(400, "A game needs two members.")
    game = f"duel-{me[0]}-{rival[0]}-{await posted(request, 'game')}"
    players = [{"id": player, "name": name} for player, name in (me, rival)]
    room = await make_room(game, f"{me[1]} against {rival[1]}", players=players, start="ready")
    return RedirectResponse(f"/games/{room}", 303)


async def post_table(request: Request) -> Response:
    """Opens a table that starts when it is full. It is locked, so that only the club can seat anyone.

    It waits for the last member's browser to add to the seal, so that everyone can be shown that the dice were fair.
    """
    me, seats, title = signed_in(request), await posted(request, "seats"), await posted(request, "title")
    if seats not in ("2", "3", "4", "5", "6"):
        raise HTTPException(400, "A table has two to six seats.")
    game = f"table-{me[0]}-{await posted(request, 'game')}"
    room = await make_room(game, title, seats=int(seats), start="full", locked=True, waitForValues=True)
    await seat(room, me)
    return RedirectResponse(f"/games/{room}", 303)


async def sit_down(request: Request) -> Response:
    await seat(room := known_room(request, "table-"), signed_in(request))
    return RedirectResponse(f"/games/{room}", 303)


async def table(request: Request) -> Response:
    """Gives a player their own token, and anyone else none, so that they watch."""
    room, me = known_room(request), member(request)
    seated = [taken["id"] for taken in (await call_relay("GET", f"/{room}"))["seats"]]
    token = await seat(room, me) if me and me[0] in seated else ""
    return page(
        f'<script type="module" src="{RELAY_FOR_BROWSERS}/embed.js"></script>'
        f'<tenka-room room="{room}" token="{token}"></tenka-room>{FOLLOW_LINKS}'
    )


def describe_win(winners: list[dict[str, Any]], ended_by: str) -> str:
    how = {"walkover": " by walkover", "ruling": " by a ruling"}.get(ended_by, "")
    helped = sum(seat["standInTurns"] for seat in winners)
    caveat = f" (turns played by a computer: {helped})" if helped else ""
    return f"{' and '.join(seat['name'] for seat in winners)} won{how}{caveat}"


async def webhook(request: Request) -> Response:
    """Believes nothing in a call until its signature holds. A repeat writes the same result again."""
    body = await request.body()
    try:
        game = str(json.loads(body)["data"]["id"])
        # A call about a game that is not saved yet is refused too, and the relay sends it again.
        (secret,) = db.execute("select secret from games where id = ?", [game]).fetchone()
        event = Webhook(secret).verify(body, dict(request.headers))
    except (ValueError, KeyError, TypeError, WebhookVerificationError):
        return Response(status_code=401)
    if event["type"] in ("game.over", "game.abandoned"):
        winners = [seat for seat in event["data"]["seats"] if seat["won"]]
        result = describe_win(winners, event["data"]["endedBy"]) if winners else "called off"
        with db:
            db.execute("update games set result = ? where id = ?", [result, game])
            db.executemany("insert or ignore into wins values (?, ?)", [(game, seat["id"]) for seat in winners])
    return Response(status_code=204)


app = Starlette(
    routes=[
        Route("/", home),
        Route("/members", sign_up, methods=["POST"]),
        Route("/games", challenge, methods=["POST"]),
        Route("/tables", post_table, methods=["POST"]),
        Route("/games/{room}", table),
        Route("/games/{room}/seats", sit_down, methods=["POST"]),
        Route("/webhook", webhook, methods=["POST"]),
    ]
)
