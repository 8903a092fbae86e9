import assert from "node:assert/strict";
import { test } from "node:test";
import { choiceNow, marksFor, NO_CHOICE, playTenka, startTenka, tapTerritory } from "../../../client/rules/index.js";
import { progress, rulesInForce, setWorth } from "../../../client/rules/rules.js";
import { ringMap } from "./reference.js";

const dealt = startTenka(10, ["Ann", "Ben", "Cho"], 2026);
const attacking = playTenka(dealt, { kind: "place", territory: 1, armies: 4 });
const tap = (game, ...territories) =>
  territories.reduce((choice, at) => tapTerritory(game, choice, at).choice, NO_CHOICE);

/** Eight territories in a ring. Seats 0 and 2 are a team if the rules have teams. */
const ring = (phase, rules) => ({
  ...startTenka(10, ["Ann", "Ben", "Cho", "Dee"], 1, "auto", ringMap(8), rules),
  phase,
  toPlay: 0,
  owners: [0, 0, 2, 0, 1, 0, 3, 1],
  armies: [5, 3, 2, 1, 2, 2, 2, 2],
});

test("a tap on my territory places one army and lights it, unless I must trade", () => {
  const { choice, move } = tapTerritory(dealt, NO_CHOICE, 1);
  assert.deepEqual(move, { kind: "place", territory: 1, armies: 1 });
  assert.deepEqual(marksFor(dealt, choice), { chosen: 1, reach: [], target: null });
  assert.deepEqual(tapTerritory(dealt, choice, 0), { choice, move: null });
  assert.equal(tapTerritory({ ...dealt, hands: [[], [0, 1, 2, 3, 4], []] }, NO_CHOICE, 1).move, null);
});

test("in attack, taps choose, aim and let go", () => {
  assert.deepEqual(marksFor(attacking, tap(attacking, 1)), { chosen: 1, reach: [0, 3, 4, 2], target: null });
  assert.equal(marksFor(attacking, tap(attacking, 1, 3)).target, 3);
  assert.deepEqual(tap(attacking, 1, 3, 1), NO_CHOICE);
  assert.deepEqual(tap(attacking, 0), NO_CHOICE);
  assert.deepEqual(tap(ring("attack"), 0, 7, 1), { ...NO_CHOICE, from: 1 });
  assert.deepEqual(tap(ring("attack"), 0, 7, 3, 4), { ...NO_CHOICE, from: 0, to: 7 });
});

test("in fortify, a joined territory becomes the target with all but one army, and another is chosen anew", () => {
  assert.deepEqual(tap(ring("fortify"), 0, 1), { ...NO_CHOICE, from: 0, to: 1, armies: 4 });
  assert.deepEqual(tap(ring("fortify"), 0, 1, 5), { ...NO_CHOICE, from: 5 });
  assert.deepEqual(tap(ring("fortify"), 0, 0), NO_CHOICE);
});

test("while moving in, taps do nothing and the two territories are lit", () => {
  const game = { ...ring("occupy"), occupying: { from: 0, to: 1, least: 2 } };
  assert.deepEqual(marksFor(game, tap(game, 5, 0)), { chosen: 0, reach: [], target: 1 });
  assert.deepEqual(
    [0, 1, 3, 9].map((armies) => choiceNow(game, { ...NO_CHOICE, armies }).armies),
    [4, 2, 3, 4],
  );
});

test("a choice that the position has overtaken is dropped", () => {
  assert.deepEqual(choiceNow(ring("attack"), { ...NO_CHOICE, from: 3, to: 4 }), NO_CHOICE);
  assert.deepEqual(choiceNow(ring("attack"), { ...NO_CHOICE, from: 0, to: 1 }), { ...NO_CHOICE, from: 0 });
});

test("a teammate's land is no target, and armies fortify through it but not to it", () => {
  const reach = (game, from) => marksFor(game, tap(game, from)).reach;
  assert.deepEqual([reach(ring("attack"), 1), reach(ring("attack", { teams: 2 }), 1)], [[2], []]);
  assert.deepEqual([reach(ring("fortify"), 0), reach(ring("fortify", { teams: 2 }), 0)], [[1], [1, 3]]);
});

test("a tap picks a capital among my own territories", () => {
  const game = ring("capital", { goal: "capitals" });
  assert.deepEqual(
    [3, 4].map((at) => tapTerritory(game, NO_CHOICE, at).move),
    [{ kind: "capital", territory: 3 }, null],
  );
});

test("progress counts what the goal asks of my side", () => {
  assert.deepEqual(progress(ring("attack", { teams: 2 }), 0), { goal: "world", have: 5, need: 8 });
  const capitals = { ...ring("attack", { goal: "capitals", teams: 2 }), capitals: [0, 5, 2, 6] };
  assert.deepEqual(progress(capitals, 2), { goal: "capitals", have: 3, need: 4 });

  const mission = { kind: "knockOut", seat: 1, count: 5 };
  const game = { ...ring("attack", { goal: "missions" }), missions: [mission, null, null, null] };
  assert.deepEqual(progress(game, 0), { goal: "missions", mission, have: 0, need: 1, left: 2 });
  assert.deepEqual(progress({ ...game, knockOuts: [{ seat: 1, by: 3 }] }, 0), {
    goal: "missions",
    mission: { kind: "territories", count: 5 },
    have: 4,
    need: 5,
  });
  assert.equal(progress(game, 1), null);
});

test("the rules in force leave out the classic choices, and set the worth of a set", () => {
  const fixed = ring("reinforce", { teams: 2, goal: "world", cards: "fixed" });
  assert.deepEqual(rulesInForce(fixed), ["cards_fixed", "teams_2"]);
  assert.equal("rules" in ring("reinforce", { cards: "rising", teams: 0 }), false);
  const sets = ["036", "147", "258", "012", "018", "089"].map((cards) => [...cards].map(Number));
  assert.deepEqual(
    sets.map((cards) => setWorth(fixed, cards)),
    [4, 6, 8, 10, 10, 10],
  );
});
