import assert from "node:assert/strict";
import { test } from "node:test";
import { newToken, newValue, readRoomCode } from "../../../client/relay/index.js";
import { relayUrl } from "../../../client/relay/request.js";

test("a room code is read however it was typed", () => {
  const typed = [
    "K7MQ2XHD",
    " k7mq 2xhd\n",
    "k7mq-2xhd",
    "K7MQ–2XHD.",
    "Ｋ７ＭＱー２ＸＨＤ",
    "\u200bK7MQ2XHD",
    "http://192.168.1.4:8000/r/K7MQ2XHD",
    "Join us: https://example.org/games/r/k7mq2xhd/?lang=ja, now!",
  ];
  for (const text of typed) assert.deepEqual(readRoomCode(text), { room: "K7MQ2XHD", token: null }, text);
});

test("a personal link gives its token too", () => {
  const token = newToken();
  assert.deepEqual(readRoomCode(`<http://a.test/r/K7MQ2XHD?move=3#${token}>`), { room: "K7MQ2XHD", token });
});

test("what is no code is refused", () => {
  for (const text of ["", "K7MQ2XH", "K7MQ2XHDD", "K7MQ2XH0", "http://a.test/"]) assert.equal(readRoomCode(text), null);
});

test("tokens and values have the shapes that the relay takes, and differ", () => {
  assert.match(newToken(), /^[\w-]{32}$/);
  assert.match(newValue(), /^[0-9a-f]{64}$/);
  assert.notEqual(newToken(), newToken());
  assert.notEqual(newValue(), newValue());
});

test("a relay's path prefix is kept with or without its closing slash", () => {
  for (const base of ["https://a.test/x", "https://a.test/x/", "https://a.test/x?y#z"]) {
    assert.equal(relayUrl(base, "api/rooms"), "https://a.test/x/api/rooms");
  }
});
