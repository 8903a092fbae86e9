"""RFC 6455, byte by byte."""

import asyncio
import json
import socket

import pytest
from websockets.frames import Frame, Opcode

from tenka_server.web import limits
from tenka_server.web.sockets import direct_socket
from tests.support.players import PATIENCE, until

PING = b'{"type":"ping"}'
PONG = (0x81, b'{"type":"pong"}')
HEADERS = {
    "Host": "relay.test",
    "Connection": "keep-alive, Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Extensions": "permessage-deflate",
}


def frame(first, payload=b""):
    """A masked frame with any first byte, valid or not."""
    return bytes([first]) + Frame(Opcode.BINARY, payload).serialize(mask=True)[1:]


class Raw:
    def __init__(self, served):
        self.served = served

    async def open(self, path=None, **headers):
        """Returns the answer to a handshake."""
        self.table = await self.served.client.make(players=["Ann", "Ben"])
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.served.port)
        lines = [f"{name}: {value}" for name, value in (HEADERS | headers).items()]
        path = path or f"/api/rooms/{self.table.code}/socket?x=1"
        self.writer.write("\r\n".join([f"GET {path} HTTP/1.1", *lines, "", ""]).encode())
        return (await self.reader.readuntil(b"\r\n\r\n")).decode()

    async def next(self):
        async with asyncio.timeout(PATIENCE):
            first, length = await self.reader.readexactly(2)
            if length > 125:
                length = int.from_bytes(await self.reader.readexactly({126: 2, 127: 8}[length]))
            return first, await self.reader.readexactly(length)

    async def close_code(self):
        while (heard := await self.next())[0] != 0x88:
            pass
        return int.from_bytes(heard[1][:2])

    async def is_hung_up(self):
        async with asyncio.timeout(PATIENCE):
            return await self.reader.read() == b""


@pytest.fixture
async def raw(served):
    connection = Raw(served)
    yield connection
    connection.writer.close()


@pytest.mark.both_transports
async def test_the_handshake_gives_the_answer_of_the_rfc_and_no_compression(raw):
    answer = await raw.open()
    assert answer.startswith("HTTP/1.1 101") and "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in answer
    assert "deflate" not in answer


@pytest.mark.both_transports
async def test_a_wrong_path_or_handshake_is_refused(raw):
    for path, headers in [("/api/rooms", {}), (None, {"Sec-WebSocket-Key": "x"}), (None, {"Sec-WebSocket-Version": 8})]:
        assert (await raw.open(path, **headers)).startswith("HTTP/1.1 4")
        raw.writer.close()


@pytest.mark.both_transports
async def test_a_handshake_takes_as_many_headers_as_any_request(raw):
    many = {f"X-{number}": "x" * 50 for number in range(900)}
    for headers in ({"Cookie": "x" * 9000}, {"Cookie": "é" * (limits.HEADER_BYTES // 2 - 200)}, many):
        assert (await raw.open(**headers)).startswith("HTTP/1.1 101")
        raw.writer.write(frame(0x81, PING))
        assert await raw.next() == PONG
        raw.writer.close()
    too_many = {f"X-{number}": "" for number in range(limits.HANDSHAKE_HEADERS)}
    assert (await raw.open(**too_many)).startswith("HTTP/1.1 431")


async def test_a_wrong_version_is_told_the_right_one(raw):
    for version in (8, 14, "13, 8", ""):
        answer = await raw.open(**{"Sec-WebSocket-Version": version})
        assert answer.startswith("HTTP/1.1 426") and "\r\nSec-WebSocket-Version: 13\r\n" in answer
        raw.writer.close()


@pytest.mark.both_transports
async def test_a_message_that_arrives_together_with_a_close_is_not_lost(raw):
    await raw.open()
    token = raw.table.tokens[(await raw.table.view())["toPlay"]]
    raw.writer.write(frame(0x81, json.dumps({"type": "hello", "token": token}).encode()))
    await raw.next()
    move = (await raw.table.view(token))["legal"][0]
    raw.writer.write(frame(0x81, json.dumps([0, move]).encode()) + frame(0x88, (1000).to_bytes(2)))
    assert await raw.close_code() == 1000
    await raw.table.view_when(lambda view: view["moves"] == [move])


@pytest.mark.both_transports
async def test_frames_may_be_joined_split_and_fragmented_around_a_ping(raw):
    await raw.open()
    raw.writer.write(frame(0x81, PING) + frame(0x8A, b"unasked") + frame(0x81, PING.ljust(limits.FRAME_BYTES)))
    assert [await raw.next(), await raw.next()] == [PONG, PONG]
    text = '{"type":"hello","token":"天"}'.encode()
    cut = text.index("天".encode()) + 1
    for byte in frame(0x01, text[:cut]) + frame(0x89, b"hi") + frame(0x00) + frame(0x80, text[cut:].ljust(126)):
        raw.writer.write(bytes([byte]))
        await asyncio.sleep(0)
    assert await raw.next() == (0x8A, b"hi")
    assert json.loads((await raw.next())[1])["error"] == "bad_token"
    assert await raw.close_code() == 4401


@pytest.mark.both_transports
async def test_a_binary_message_is_refused_and_the_socket_stays_open(raw):
    await raw.open()
    raw.writer.write(frame(0x02, b"\xff") + frame(0x80, b"\xfe") + frame(0x81, PING))
    assert json.loads((await raw.next())[1])["reason"] == "notText"
    assert await raw.next() == PONG


@pytest.mark.both_transports
async def test_a_close_is_answered_with_its_code_and_then_the_connection_ends(raw, served):
    await raw.open()
    raw.writer.write(frame(0x88, (4000).to_bytes(2) + "またね".encode()))
    assert await raw.close_code() == 4000
    assert await raw.is_hung_up()
    await until(lambda: served.relay.rates.sockets == 0)


VIOLATIONS = {
    "no mask": (b"\x81\x02[]", 1002),
    "a reserved bit": (frame(0xC1, PING), 1002),
    "a reserved opcode": (frame(0x83), 1002),
    "a reserved control opcode": (frame(0x8B), 1002),
    "a continuation of nothing": (frame(0x80, PING), 1002),
    "a message inside another": (frame(0x01, b"[") + frame(0x81, PING), 1002),
    "a fragmented ping": (frame(0x09), 1002),
    "a long ping": (frame(0x89, bytes(126)), 1002),
    "half a close code": (frame(0x88, b"\x03"), 1002),
    "a close code that is never sent": (frame(0x88, (1005).to_bytes(2)), 1002),
    "text that is not UTF-8": (frame(0x81, b'"\xed\xa0\x80"'), 1007),
    "a reason that is not UTF-8": (frame(0x88, b"\x03\xe8\xff"), 1007),
    "a length past the limit": (b"\x81\xff" + (2**40).to_bytes(8) + b"mask", 1009),
    "fragments past the limit": (frame(0x01, bytes(limits.FRAME_BYTES)) + frame(0x00, b" "), 1009),
}


@pytest.mark.both_transports
async def test_each_violation_closes_with_its_code(raw, served, caplog):
    for name, (data, code) in VIOLATIONS.items():
        await raw.open()
        raw.writer.write(data)
        assert await raw.close_code() == code, name
        raw.writer.close()
    await until(lambda: served.relay.rates.sockets == 0)
    # uvicorn's own protocol logs a traceback for bad UTF-8.
    caplog.records[:] = [record for record in caplog.records if record.name != "uvicorn.error"]


@pytest.mark.both_transports
async def test_a_peer_that_answers_pings_stays_and_one_that_stops_is_dropped(raw, served):
    served._server.config.ws_ping_interval = served._server.config.ws_ping_timeout = 0.5
    await raw.open()
    for _ in range(2):
        first, payload = await raw.next()
        assert first == 0x89
        raw.writer.write(frame(0x8A, payload))
    assert served.relay.rates.sockets == 1
    await until(lambda: served.relay.rates.sockets == 0, 8)


@pytest.mark.both_transports
async def test_a_frame_of_any_size_goes_whole_but_a_peer_that_stops_reading_is_closed(raw, served, monkeypatch):
    monkeypatch.setattr(direct_socket, "CLOSE_SECONDS", PATIENCE)
    await raw.open()
    raw.writer.write(frame(0x81, b'{"type":"hello"}'))
    await raw.next()
    (member,) = served.relay.room(raw.table.code).audience.members
    for size in (125, 126, 65_535, 65_536, 8 * limits.BACKLOG_BYTES):
        member.send((b" " * size, b"[]"))
        assert [await raw.next(), await raw.next()] == [(0x81, b" " * size), (0x81, b"[]")]
    raw.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    for _ in range(1000):
        member.send((b" " * 50_000,))
    heard = 0
    while (last := await raw.next())[0] == 0x81:
        heard += 1
    assert heard < 500 and (last[0], last[1][:2]) == (0x88, (1013).to_bytes(2))
