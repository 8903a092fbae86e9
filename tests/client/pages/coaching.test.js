import assert from "node:assert/strict";
import { test } from "node:test";
import words from "../../../client/locales/en/coaching.data.js";
import { guidance, isGuided, LESSONS, lessonsDone, openingGame } from "../../../client/pages/coaching/lessons.js";
import { suggest } from "../../../client/pages/coaching/suggest.js";
import { playTenka, sensibleTenkaMove, startTenka } from "../../../client/rules/index.js";

function seeded(seed) {
  return () => {
    seed = (seed * 1664525 + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** Plays until `stop`, with `choose` in the first seat and the classic computer in the others. */
function playOut(game, random, choose, stop = () => false) {
  while (game.phase !== "over" && !stop(game)) {
    const move = game.toPlay === 0 ? choose(game) : sensibleTenkaMove(game, random);
    const next = playTenka(game, move);
    assert.ok(next, JSON.stringify(move));
    game = next;
  }
  return game;
}

const hinted = (game) => suggest(game).move;
const topicOf = (game) => guidance(game, lessonsDone(game), game.toPlay === 0 ? suggest(game) : undefined);

test("following the hints wins most games against three classic computers", () => {
  const games = Array.from({ length: 20 }, (_, seed) =>
    playOut(startTenka(20, ["A", "B", "C", "D"], seed, "auto"), seeded(seed), hinted),
  );
  assert.ok(games.filter(({ winners }) => winners.includes(0)).length >= 14);
});

test("a hint is legal under every variant, and while armies are placed by hand", () => {
  const variants = [{ goal: "capitals" }, { goal: "missions" }, { fortify: "adjacent" }, { cards: "none" }];
  for (const [seed, rules] of [...variants, { teams: 2, order: "even" }].entries()) {
    const game = startTenka(5, ["A", "B", "C", "D"], seed, "hand", "europe", rules);
    assert.equal(playOut(game, seeded(seed), hinted).phase, "over");
  }
});

test("whoever does as the guide says has learnt everything at the start of their second turn", () => {
  for (let seed = 0; seed < 10; seed++) {
    const told = [];
    const obey = (game) => {
      told.push(topicOf(game));
      return told.at(-1) === "region" ? { kind: "endAttack" } : hinted(game);
    };
    playOut(openingGame(["A", "B", "C"]), seeded(seed), obey, (game) => lessonsDone(game).size === LESSONS.length);
    assert.deepEqual(told, ["place", "attack", "moveIn", "region", "fortify", "fortify", "trade"]);
  }
});

test("the guide has words for wherever a newcomer strays, and counts only what they did themselves", () => {
  const opening = openingGame(["A", "B", "C"]);
  assert.equal(lessonsDone(opening).size, 0);
  const idle = (game) => ({ attack: { kind: "endAttack" }, fortify: { kind: "endTurn" } })[game.phase] ?? hinted(game);
  const check = (game) => void assert.ok(words[`guide.${topicOf(game)}`], topicOf(game));
  const ended = playOut(opening, seeded(1), idle, check);
  assert.deepEqual([...lessonsDone(ended)], ["place"]);
  assert.equal(guidance(ended, lessonsDone(ended), undefined), "over");
  const random = seeded(2);
  playOut(opening, random, (game) => sensibleTenkaMove(game, random), check);
});

test("a game that left the guided opening is not guided", () => {
  const game = openingGame(["Ann", "Ben", "Cho"]);
  const strayed = { ...game, moves: game.moves.with(0, { ...game.moves[0], territory: 4 }) };
  assert.deepEqual([game, strayed].map(isGuided), [true, false]);
});
