import assert from "node:assert/strict";
import { test } from "node:test";
import { battleLosses, playTenka, startTenka } from "../../../client/rules/index.js";
import { luckOf } from "../../../client/rules/luck.js";
import { conquestOdds, throwOdds } from "../../../client/rules/odds.js";

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-12, `${actual} is not ${expected}`);

test("one throw's odds are those of counting every fall of the dice", () => {
  for (const attack of [1, 2, 3]) {
    for (const defend of [1, 2]) {
      const falls = 6 ** (attack + defend);
      const counts = Array(Math.min(attack, defend) + 1).fill(0);
      for (let fall = 0; fall < falls; fall++) {
        const dice = [...fall.toString(6).padStart(attack + defend, "0")].map(Number);
        counts[battleLosses(dice.slice(0, attack), dice.slice(attack)).defenderLost]++;
      }
      const expected = counts.map((ways, n) => ({
        attackerLost: counts.length - 1 - n,
        defenderLost: n,
        chance: ways / falls,
      }));
      assert.deepEqual(throwOdds(attack, defend), expected);
    }
  }
});

test("a blitz's odds are those of following every throw", () => {
  const follow = (ours, theirs) => {
    if (!theirs || ours < 2) return theirs ? 0 : 1;
    return throwOdds(Math.min(3, ours - 1), Math.min(2, theirs)).reduce(
      (sum, { chance, attackerLost, defenderLost }) =>
        sum + chance * follow(ours - attackerLost, theirs - defenderLost),
      0,
    );
  };
  for (let ours = 1; ours < 9; ours++)
    for (let theirs = 1; theirs < 8; theirs++) near(conquestOdds(ours, theirs), follow(ours, theirs));
  near(conquestOdds(2, 1), 15 / 36);
});

test("with hundreds of armies the odds still rise with the attacker's", () => {
  const odds = [300, 430, 600].map((ours) => conquestOdds(ours, 500));
  assert.ok(odds[0] < 0.001 && Math.abs(odds[1] - 0.5) < 0.1 && odds[2] > 0.999 && odds[2] <= 1, String(odds));
});

test("luck counts every throw of a blitz, for the attacker and against the defender", () => {
  const placed = playTenka(startTenka(10, ["Ann", "Ben", "Cho"], 2026), { kind: "place", territory: 1, armies: 4 });
  let [stepped, expected] = [placed, 0];
  while (stepped.phase === "attack" && stepped.armies[1] > 1) {
    const dice = Math.min(3, stepped.armies[1] - 1);
    for (const one of throwOdds(dice, Math.min(2, stepped.armies[3]))) expected += one.chance * one.defenderLost;
    stepped = playTenka(stepped, { kind: "attack", from: 1, to: 3, dice });
  }
  const game = playTenka(placed, { kind: "blitz", from: 1, to: 3 });
  const { attacker, defender, throws, attackerLost, defenderLost } = game.lastRoll;
  const luck = luckOf(game);
  assert.ok(throws > 1);
  assert.deepEqual(
    [luck[attacker].throws, luck[attacker].won, luck[defender].won],
    [throws, defenderLost, attackerLost],
  );
  near(luck[attacker].luck, defenderLost - expected);
  near(luck[defender].luck, -luck[attacker].luck);
  assert.deepEqual(luck[3 - attacker - defender], { throws: 0, won: 0, expected: 0, luck: 0, spread: 0 });
});
