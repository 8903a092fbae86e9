import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openDevice } from "../../../client/pages/device.js";
import { acceptOnDevice, keepLink, keepReserved } from "../../../client/pages/forms/reserved.js";
import { acceptSeat, createRoom, readRoom } from "../../../client/relay/index.js";
import { startRelay } from "./relay.js";

const relay = await startRelay();
after(() => relay.stop());
const NOTES = readFileSync(new URL("../../data/browser-storage/reserved-seats.json", import.meta.url), "utf8");
const TABLE = { players: [{ name: "Ann", host: true }, "Ben"], start: "ready", sealed: true };

function deviceWith(notes) {
  const kept = new Map([[`tenka ${relay.url}/ rooms`, notes]]);
  const storage = { getItem: (key) => kept.get(key) ?? null, setItem: (key, value) => kept.set(key, value) };
  return openDevice({ relay: relay.url, storage });
}

test("the maker's device accepts its own seat and keeps the other's link, which starts the game", async () => {
  const made = await createRoom(relay.url, TABLE);
  const device = deviceWith(null);
  const token = await keepReserved(relay.url, device, made, 0);
  const { links, values } = device.notes(made.room);
  assert.deepEqual(links, [{ name: "Ben", token: made.tokens[1] }]);
  const view = await acceptSeat(relay.url, made.room, 1, {}, { token: links[0].token });
  assert.deepEqual([view.status, view.sealed.values], ["playing", [values[token], null]]);
});

test("an acceptance that was saved earlier is sent with the same token, however often", async () => {
  const { room, tokens } = await createRoom(relay.url, TABLE);
  const [token] = tokens;
  const device = deviceWith(NOTES.replace("K7MQ2XHD", room).replace("link-sent-to-ann-000000", token));
  const seat = { view: await readRoom(relay.url, room, { token }), token, replace: true };
  await Promise.all([acceptOnDevice(relay.url, device, seat), acceptOnDevice(relay.url, device, seat)]);
  assert.equal((await readRoom(relay.url, room, { token: "chosen-by-anns-device-0" })).you, 0);
  await assert.rejects(readRoom(relay.url, room, { token }), { error: "bad_token" });
  keepLink(device, room, "Cho", "another");
  assert.equal(device.notes(room).links[0].token, "link-made-for-ben-00000");
});
