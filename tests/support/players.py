"""Talking to a real relay, as a client would."""

import asyncio
import json
import ssl

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tenka_core import follow
from tenka_core.computers import classic

PATIENCE = 30
_TLS = ssl.create_default_context()


async def until(condition, seconds=PATIENCE):
    """Returns the first true value of a function, which may be async."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.02)


class Socket:
    """Keeps every frame that it is sent, in `frames`."""

    def __init__(self, connection):
        self.connection = connection
        self.frames = []

    async def send(self, frame):
        await self.connection.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    async def next(self, kind=None, where=lambda _: True):
        """Returns the next frame of a type (`moves` for a moves frame), passing over others."""
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = json.loads(await self.connection.recv())
                self.frames.append(frame)
                if kind in (None, "moves" if isinstance(frame, list) else frame["type"]) and where(frame):
                    return frame

    async def drain(self):
        """Reads all that was sent before now."""
        await self.send({"type": "ping"})
        await self.next("pong")
        return self.frames

    async def close_code(self):
        try:
            await self.next("never")
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    async def close(self):
        await self.connection.close()


class Client:
    def __init__(self, url):
        self.url = url
        self.http = httpx.AsyncClient(base_url=url, trust_env=False, timeout=PATIENCE, verify=_TLS)
        self.sockets = []

    async def call(self, method, path, body=None, token=None, **more):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return await self.http.request(method, path, json=body, headers={**headers, **more.pop("headers", {})}, **more)

    async def make(self, token=None, **body):
        answer = await self.call("POST", "/api/rooms", body, token)
        assert answer.status_code == 201, answer.text
        return Table(self, answer.json())

    async def open(self, code, **more):
        address = f"ws{self.url.removeprefix('http')}/api/rooms/{code}/socket"
        self.sockets.append(Socket(await connect(address, proxy=None, max_size=None, max_queue=None, **more)))
        return self.sockets[-1]

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        await self.http.aclose()


class Table:
    """One room, and the tokens that came with it."""

    def __init__(self, client, made):
        self.client, self.made = client, made
        self.code, self.host, self.tokens = made["room"], made["hostToken"], made["tokens"]

    def through(self, client):
        return Table(client, self.made)

    async def call(self, method, path="", body=None, token=None, **more):
        return await self.client.call(method, f"/api/rooms/{self.code}{path}", body, token, **more)

    async def ok(self, method, path="", body=None, token=None):
        answer = await self.call(method, path, body, token)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    async def refusal(self, method, path="", body=None, token=None):
        """Returns the status and the error code."""
        answer = await self.call(method, path, body, token)
        assert answer.is_error and answer.json()["message"], answer.text
        return answer.status_code, answer.json()["error"]

    async def view(self, token=None):
        return await self.ok("GET", token=token)

    async def view_when(self, condition, token=None):
        async def check():
            view = await self.view(token)
            return condition(view) and view

        return await until(check)

    async def join(self, name, token=None, **body):
        self.tokens.append((await self.ok("POST", "/seats", {"name": name, **body}, token))["token"])
        return self.tokens[-1]

    async def hello(self, token=None):
        """Returns a socket that has had its room view, as `view`."""
        socket = await self.client.open(self.code)
        await socket.send({"type": "hello", "token": token} if token else {"type": "hello"})
        socket.view = await socket.next("room")
        return socket

    async def move(self, random=lambda: 0.5):
        """Makes one move for the seat to play, over HTTP, and returns its frame."""
        seat = (await self.view(self.host))["toPlay"]
        view = await self.view(self.tokens[seat])
        game = follow(view["table"], view["moves"], view.get("sealed"))
        frame = [game.move_count, classic(game.view(seat), random).compact()]
        return await self.ok("POST", "/moves", frame, self.tokens[seat])

    async def turn(self):
        """Plays the turn of the seat to play, with no attack."""
        seat = (await self.view(self.host))["toPlay"]
        view = await self.view(self.tokens[seat])
        while (move := view["legal"][-1])[0] == "x":
            await self.ok("POST", "/moves", [len(view["moves"]), move], self.tokens[seat])
            view = await self.view(self.tokens[seat])
        return await self.ok("POST", "/moves", [len(view["moves"]), move, ["e"], ["t"]], self.tokens[seat])
