import assert from "node:assert/strict";
import { test } from "node:test";
import * as t from "../../../client/rules/index.js";
import { positions, recordEntry, recorder } from "../../../client/rules/record.js";
import { lcg, ringMap } from "./reference.js";

function frozen(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function* gamesFrom(start, random = lcg(3)) {
  let game = frozen(start);
  yield game;
  while (!t.tenkaOver(game)) {
    game = frozen(t.playTenka(game, t.sensibleTenkaMove(game, random)));
    yield game;
  }
}

const TABLES = {
  classic: [10, ["Ann", "Ben", "Cho"], 9, "hand"],
  capitals: [10, ["Ann", "Ben", "Cho", "Dee"], 9, "auto", "japan", { goal: "capitals", teams: 2 }],
  missions: [10, ["Ann", "Ben", "Cho", "Dee"], 9, "auto", ringMap(12), { goal: "missions", cards: "fixed" }],
};

for (const [name, table] of Object.entries(TABLES)) {
  test(`a ${name} game is plain data that no move changes, and that plays on after a trip through JSON`, () => {
    const games = [...gamesFrom(t.startTenka(...table))];
    const last = games.at(-1);
    const middle = JSON.parse(JSON.stringify(games[games.length >> 1]));
    assert.deepEqual(last.moves.slice(middle.moves.length).reduce(t.playTenka, middle), last);
    assert.deepEqual([...positions(last)], games);
    assert.deepEqual([...positions(last, games.length - 5)], games.slice(-5));
    assert.deepEqual(t.tenkaFromJSON(t.tenkaToJSON(last)), last);
  });
}

test("a recorder follows a game move by move, and starts again after a step back or another game", () => {
  const games = [...gamesFrom(t.startTenka(...TABLES.missions))];
  const entries = games.slice(1).map((game, n) => recordEntry(games[n], game));
  const keep = recorder();
  for (const [n, game] of games.entries()) assert.deepEqual(keep(game), entries.slice(0, n));
  assert.equal(keep(games.at(-1))[0], keep(games.at(-1))[0]);
  assert.deepEqual(keep(games[5]), entries.slice(0, 5));
  assert.deepEqual(keep(t.startTenka(...TABLES.classic)), []);
  assert.deepEqual(entries.at(-1).winners, games.at(-1).winners);
});

test("a game keeps the map that it was dealt on, whatever becomes of the document", () => {
  const document = ringMap(9);
  const game = t.startTenka(10, ["Ann", "Ben"], 1, "auto", document);
  document.territories.pop();
  assert.equal(t.tenkaMapOf(t.decodeTenka(t.encodeTenka(game))).territories.length, 9);
  assert.equal(t.tenkaMapOf(game).continents[0].name, "Tout");
  assert.equal(t.startTenka(10, ["Ann", "Ben"], 1, "auto", document), null);
});

test("anything that is not a move is refused, and nothing throws", () => {
  const game = t.startTenka(10, ["Ann", "Ben", "Cho"], 2026);
  const typed = [
    null,
    undefined,
    7,
    {},
    ["p", 1, 4],
    { kind: "toString" },
    { kind: "trade" },
    { kind: "trade", cards: [] },
  ];
  typed.push(...["1", 1.5, true, null].map((territory) => ({ kind: "place", territory, armies: 1 })));
  for (const move of typed) assert.equal(t.playTenka(game, move), null);
  for (const list of [null, "e", [], ["q"], ["e", 1], ["p", 1], ["p", "1", 4], ["x", 1, 2], ["o", true]]) {
    assert.equal(t.readTenkaMove(list), null);
  }
});
