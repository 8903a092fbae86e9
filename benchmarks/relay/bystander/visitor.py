"""The one address that sends a case's load, over plain connections that cost the benchmark little."""

import asyncio
import json
import struct
from collections import Counter
from typing import Any

from benchmarks.relay.bystander.inputs import Kind
from tenka_server.rooms.codes import derived_code

ADDRESS = "203.0.113.1"

_HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def code_of(kind: Kind, size: int, index: int = 0) -> str:
    """Returns the code of a room that was put in the store beforehand."""
    return derived_code("bystander", f"{kind} {size} {index}")


def frame(data: Any, opcode: int = 1) -> bytes:
    """Returns a client's WebSocket frame. Its mask is zero."""
    text = data if isinstance(data, bytes) else json.dumps(data, separators=(",", ":")).encode()
    length = struct.pack("!B", 0x80 | len(text)) if len(text) < 126 else struct.pack("!BH", 0x80 | 126, len(text))
    return bytes([0x80 | opcode]) + length + bytes(4) + text


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader = reader
        self.writer = writer

    async def response(self) -> int:
        """Reads an HTTP response, and returns its status."""
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        await self._skip(int(length or 0))
        return int(head.split()[1])

    async def receive(self) -> str:
        """Reads a WebSocket frame, and returns its type, its error code, `moves`, or `closed`."""
        first, length = await self.reader.readexactly(2)
        if length > 125:
            length = int.from_bytes(await self.reader.readexactly(2 if length == 126 else 8))
        start = await self.reader.readexactly(min(length, 60))
        await self._skip(length - len(start))
        if first == 0x89:
            self.writer.write(frame(b"", 10))
            return await self.receive()
        if first != 0x81:
            return "closed" if first == 0x88 else "pong"
        words = start.split(b'"')
        return "moves" if start.startswith(b"[") else words[7 if words[3] == b"error" else 3].decode()

    async def answer(self) -> str:
        """Reads frames up to one that is not about presence or dice, and returns what `receive` does."""
        while (kind := await self.receive()) in ("presence", "reveal"):
            pass
        return kind

    async def _skip(self, length: int) -> None:
        while length:
            if not (chunk := await self.reader.read(length)):
                raise ConnectionResetError
            length -= len(chunk)


class Visitor:
    """Sends requests to a relay on loopback, and counts the answers."""

    def __init__(self, port: int) -> None:
        self.answers: Counter[str] = Counter()
        self._port = port
        self._connections: list[Connection] = []

    async def connect(self) -> Connection:
        self._connections.append(opened := Connection(*await asyncio.open_connection("127.0.0.1", self._port)))
        return opened

    async def send(self, method: str, path: str, body: Any = None, token: str = "", **headers: str) -> Connection:
        """Sends a request on a new connection, and reads nothing."""
        text = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        lines = {"Host": "relay", "X-Forwarded-For": ADDRESS, "Accept-Encoding": "gzip", **headers}
        lines |= {"Content-Length": str(len(text))} if text else {}
        lines |= {"Authorization": f"Bearer {token}"} if token else {}
        head = f"{method} {path} HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in lines.items())
        connection = await self.connect()
        connection.writer.write(f"{head}\r\n".encode() + text)
        return connection

    async def call(self, method: str, path: str, body: Any = None, token: str = "", *, times: int = 1) -> None:
        """Makes a request so many times at once."""
        connections = await asyncio.gather(*(self.send(method, path, body, token) for _ in range(times)))
        self.answers.update(map(str, await asyncio.gather(*(connection.response() for connection in connections))))
        for connection in connections:
            connection.writer.transport.abort()

    async def make(self, path: str, body: Any, token: str = "") -> Any:
        """Posts a body, and returns the answer's JSON."""
        connection = await self.send("POST", path, body, token, Connection="close")
        return json.loads((await connection.reader.read()).partition(b"\r\n\r\n")[2])

    async def socket(self, code: str, token: str | None = None, address: str = ADDRESS) -> Connection:
        """Opens a socket and says hello. Its view is still to be read."""
        path = f"/api/rooms/{code}/socket"
        connection = await self.send("GET", path, **_HANDSHAKE, **{"X-Forwarded-For": address})
        await connection.response()
        connection.writer.write(frame({"type": "hello", "token": token}))
        return connection

    async def hear(self, *connections: Connection, times: int = 1) -> None:
        """Counts the next answers on each socket."""

        async def count(connection: Connection) -> None:
            for _ in range(times):
                self.answers.update([await connection.answer()])

        await asyncio.gather(*map(count, connections))

    def leave(self) -> None:
        for connection in self._connections:
            connection.writer.transport.abort()
