import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gameFromView, prepareTable } from "../../../client/rules/room.js";

// This file must not import the main entry, which would load every map and variant at once.

const RULES = new URL("../../../client/rules/", import.meta.url);
const table = { game: "tenka", seed: 1, players: ["Ann", "Ben"], rounds: 10, placing: "auto", map: "world" };

test("playing a classic game imports no words, exports, variants, hashes or other map", () => {
  const files = new Set(["room.js", "taps.js", "odds.js"].map((name) => new URL(name, RULES).href));
  for (const file of files) {
    for (const [, path] of readFileSync(new URL(file), "utf8").matchAll(/^(?:import|export|\}) .*from "(.+)";$/gm)) {
      files.add(new URL(path, file).href);
    }
  }
  const names = [...files].map((file) => file.slice(RULES.href.length).replace(/\..*/, ""));
  const light = "cards chance deal map maps/world moves odds play room rules taps turn words";
  assert.equal(names.sort().join(" "), light);
});

test("a table beyond the classic game plays once it is prepared", async () => {
  const beyond = { ...table, game: "tenka-relay", map: "japan", rules: { goal: "capitals" } };
  await prepareTable(table);
  assert.equal(gameFromView({ table, moves: [] }).phase, "reinforce");
  assert.throws(() => gameFromView({ table: { ...beyond, map: "world" }, moves: [] }), /prepareTable/);
  await prepareTable({ ...table, map: "europe" });
  assert.equal(gameFromView({ table: { ...table, map: "europe" }, moves: [] }).owners.length, 49);
  await prepareTable(beyond);
  assert.equal(gameFromView({ table: beyond, moves: [] }).phase, "capital");
});

test("a view of an unknown game, of a lobby, or with an illegal move gives no game", () => {
  assert.equal(gameFromView({ table: { ...table, game: "chess" }, moves: [] }), null);
  assert.equal(gameFromView({ table: { ...table, seed: null }, moves: [] }), null);
  assert.equal(gameFromView({ table, moves: [["t"]] }), null);
});
