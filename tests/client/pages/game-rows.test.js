import assert from "node:assert/strict";
import { test } from "node:test";
import {
  isRemovable,
  nameGame,
  rowsOf,
  sayDetails,
  sayEnding,
  sayUnread,
  sayWait,
} from "../../../client/pages/games/rows.js";
import { loadWords } from "../../../client/pages/words.js";

const HOUR = 3600000;
const words = await loadWords("en", ["pages", "games"]);
const plain = (text) => text.replace(/[\u2066-\u2069]/g, "").replaceAll("\u00a0", " ");
const PLAYING = {
  room: "K7MQ2XHD",
  status: "playing",
  players: ["Ann", "Ben", "Cho"],
  mapName: { en: "World" },
  you: 0,
  toPlay: 1,
  round: 2,
  rounds: 10,
  waitsFor: "move",
  standing: { place: 2, out: false, standIn: null },
};
const row = (...seats) =>
  rowsOf(
    seats.map((seat) => ({ ...PLAYING, ...seat })),
    0,
  )[0];
const own = (changes) => ({ standing: { ...PLAYING.standing, ...changes } });

test("each row says what its game waits for, and only one that is over for me can be removed", () => {
  const cases = [
    [{}, "Ben to play", false],
    [{ needs: "move", toPlay: 0 }, "Your turn", false],
    [{ needs: "return", waitsFor: "return", toPlay: null }, "Waiting for you to come back", false],
    [{ needs: "something newer" }, "Waiting for you", false],
    [{ waitsFor: "resume", toPlay: null }, "Paused", false],
    [{ waitsFor: "vacation" }, "Waiting for Ben, on vacation", false],
    [{ waitsFor: "vacation", toPlay: 0, vacationUntil: 9.5 * 24 * HOUR }, "Your turn waits: on vacation until", false],
    [own({ standIn: "away" }), "A computer is playing for you", false],
    [own({ standIn: "resigned" }), "You resigned", true],
    [{ ...own({ standIn: "resigned" }), results: [{ forfeited: true }] }, "You forfeited on time", true],
    [own({ out: true }), "You were knocked out", true],
    [{ ...own({ out: true }), needs: "claim" }, "Someone asks for a seat", false],
    [{ status: "lobby", waitsFor: "accept", standing: null }, "Waiting for others to accept", false],
    [{ status: "over", winners: [0] }, "You won", true],
    [{ status: "over", winners: [1, 2] }, "Ben, Cho won", true],
    [{ status: undefined, error: "lost" }, "Your seat was given a new link", true],
    [{ status: undefined }, "The relay can't be reached", false],
  ];
  for (const [seat, said, removable] of cases) {
    assert.match(plain(sayWait(words, row(seat))), new RegExp(`^${said}`));
    assert.equal(isRemovable(row(seat)), removable, said);
  }
});

test("what needs me comes first, turns before the rest and the nearest deadline first", () => {
  const games = [
    { room: "over", status: "over" },
    { room: "theirs", deadline: HOUR },
    { room: "claim", needs: "claim", deadline: HOUR },
    { room: "no clock", needs: "move" },
    { room: "later", needs: "move", deadline: 9 * HOUR },
    { room: "sooner", needs: "move", deadline: 2 * HOUR },
  ].map((game) => ({ ...PLAYING, ...game }));
  assert.deepEqual(
    rowsOf(games, 0).map(({ room }) => room),
    ["sooner", "later", "no clock", "claim", "theirs", "over"],
  );
});

test("a device with several tokens of one room gets one row, for whichever is most wanted", () => {
  const host = { you: null, standing: null, token: "host" };
  assert.equal(row({ token: "Ann" }, { you: 1, needs: "move", token: "Ben" }).token, "Ben");
  assert.equal(row({ ...host, needs: "claim" }, { token: "Ann" }).token, "host");
  assert.equal(isRemovable(row(host, own({ out: true }))), true);
  assert.equal(isRemovable(row(own({ out: true }), { you: 2 })), false);
  assert.equal(row({ status: undefined, you: undefined, error: "bad_token" }, { token: "new" }).token, "new");
});

test("a win says if it was ruled, or partly a computer's", () => {
  const over = { status: "over", winners: [1], results: [3, 2, 0].map((standInTurns) => ({ standInTurns })) };
  const said = (endedBy) => sayEnding(words, row({ ...over, endedBy })).map(plain);
  assert.deepEqual(said("board"), ["A computer played 2 turns for Ben"]);
  assert.deepEqual(said("ruling"), ["By a ruling", "A computer played 2 turns for Ben"]);
});

test("unread lines are those after the read mark", () => {
  assert.equal(row({ chatTimes: [30, 20, 10], readAt: 10 }).unread, 2);
  assert.equal(sayUnread(row({ chatTimes: Array(10).fill(5) })), "9+");
  assert.equal(row({ you: null, chatTimes: [30] }).unread, 0);
});

test("two games of the same players differ, and a clock that is stopped or another's is not shown as mine", () => {
  const named = (game) => Object.values(nameGame(words, { ...PLAYING, ...game })).map(plain);
  assert.deepEqual(named({}), ["Ann, Ben, Cho", "World · K7MQ 2XHD"]);
  assert.deepEqual(named({ title: "Spring cup" }), ["Spring cup", "Ann, Ben, Cho · World · K7MQ 2XHD"]);
  const rest = ["Round 2 of 10", "Place 2 of 3"];
  assert.deepEqual(sayDetails(words, row({ deadline: 5 * HOUR })), ["5 hours left", ...rest]);
  assert.deepEqual(sayDetails(words, row({ deadline: 5 * HOUR, waitsFor: "vacation" })), rest);
  assert.deepEqual(sayDetails(words, row({ deadline: 5 * HOUR, needs: "claim" })), rest);
});
