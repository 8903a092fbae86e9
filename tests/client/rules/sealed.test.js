import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { roll, shuffle } from "../../../client/rules/chance.js";
import { encodeTenka, playTenka, readTenkaMove, tenkaRecord } from "../../../client/rules/index.js";
import { readSaved } from "../../../client/rules/load.js";
import { luckOf } from "../../../client/rules/luck.js";
import { gameFromView, needsReveal, playCompact } from "../../../client/rules/room.js";
import { commitmentOf, gameKey, unbiased, words } from "../../../client/rules/sealed/seal.js";
import { hmacSha256, sha256, toHex } from "../../../client/rules/sealed/sha256.js";
import { verifySealed } from "../../../client/rules/sealed/verify.js";
import { dataFile } from "./reference.js";

const vectors = JSON.parse(dataFile("sealed-vectors.json"));
const viewOf = ({ moves, sealed, ...table }, block = sealed) => structuredClone({ table, moves, sealed: block });
const [{ save, views }] = vectors.games;
const firstWith = (key) => Number(Object.keys(save.sealed.reveals).find((index) => key in save.sealed.reveals[index]));
const failure = ({ reason, values }) => [reason, values.move, values.cause?.reason];

test("SHA-256 and HMAC equal Node's at every length across three blocks", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Uint8Array.from({ length }, (_, n) => n * 37 + length);
    assert.equal(toHex(sha256(bytes)), createHash("sha256").update(bytes).digest("hex"));
    assert.equal(toHex(hmacSha256(bytes, bytes)), createHmac("sha256", bytes).update(bytes).digest("hex"));
  }
});

for (const vector of vectors.keys) {
  test(`the secret ${vector.secret.slice(0, 8)}… gives the published key, words, draws, throws and shuffles`, () => {
    const key = gameKey(vector.secret, vector.values);
    const below = (label) => unbiased(words(key, label));
    assert.deepEqual([commitmentOf(vector.secret), toHex(key)], [vector.commitment, vector.key]);
    for (const { label, words: expected } of vector.words) {
      const stream = words(key, label);
      assert.deepEqual(
        expected.map(() => stream.next().value),
        expected,
      );
    }
    for (const { label, n, results } of vector.below) {
      const draw = below(label);
      assert.deepEqual(
        results.map(() => draw(n)),
        results,
      );
    }
    for (const { number, dice } of vector.throws) {
      const draw = below(`throw ${number}`);
      assert.deepEqual(
        dice.map((side) => roll(draw, side.length)),
        dice,
      );
    }
    for (const { number, size, order } of vector.shuffles) {
      assert.deepEqual(shuffle(below(`shuffle ${number}`), [...Array(size).keys()]), order);
    }
  });
}

for (const { covers, save, end, views } of vectors.games) {
  test(`the published game with ${covers} is proved, and each viewer follows it`, () => {
    const { game } = readSaved(JSON.stringify(save));
    for (const [field, value] of Object.entries(end)) assert.deepEqual(game[field], value);
    assert.equal(encodeTenka(game), JSON.stringify(save));
    for (const { sealed, hands } of views) {
      const seen = gameFromView(viewOf(save, sealed));
      assert.deepEqual([seen.hands, seen.armies, seen.winners], [hands, end.armies, end.winners]);
      assert.deepEqual([tenkaRecord(seen), luckOf(seen)], [tenkaRecord(game), luckOf(game)]);
      assert.equal(verifySealed(viewOf(save, { ...sealed, secret: save.sealed.secret }), { game: seen }), null);
    }
  });

  test(`in the game with ${covers}, a move that needs no reveal has none`, () => {
    let game = gameFromView({ ...viewOf(save), moves: [] });
    for (const [index, compact] of save.moves.entries()) {
      const [move, reveal] = [readTenkaMove(compact), save.sealed.reveals[index]];
      if (!game.missions || game.round < game.rounds) assert.equal(needsReveal(game, move), !!reveal);
      else assert.ok(needsReveal(game, move) || !reveal);
      if (reveal?.dice) assert.equal(playTenka(game, move), null);
      const before = JSON.stringify(game.sealed.reveals[index]);
      const next = playCompact(game, compact, reveal);
      assert.equal(JSON.stringify(game.sealed.reveals[index]), before);
      assert.equal(next.lastDraw?.card, reveal?.card ?? next.lastDraw?.card);
      game = next;
    }
  });
}

test("a million dice pass a chi-squared test", () => {
  const draw = unbiased(words(gameKey(vectors.keys[0].secret, []), "throw 0"));
  const counts = Array(6).fill(0);
  for (let n = 0; n < 1e6; n++) counts[draw(6)]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - 1e6 / 6) ** 2 / (1e6 / 6), 0);
  assert.ok(chiSquared < 20.5, `${chiSquared} is past the 0.1% point for five degrees of freedom`);
});

test("a viewer refuses dice that no secret could give", () => {
  const index = firstWith("dice");
  const game = gameFromView({ ...viewOf(save), moves: save.moves.slice(0, index) });
  const { dice } = save.sealed.reveals[index];
  const [[ours, theirs], ...rest] = dice;
  const wrong = [
    [],
    [...dice, dice[0]],
    [[[7, ...ours.slice(1)], theirs], ...rest],
    [[[...ours, 1], theirs], ...rest],
    "66",
  ];
  for (const claim of wrong) assert.equal(playCompact(game, save.moves[index], { dice: claim }), null);
  assert.notEqual(playCompact(game, save.moves[index], { dice, later: "ignored" }), null);
});

test("the proof names the move whose die or card was changed", () => {
  const [thrown, drawn] = [firstWith("dice"), firstWith("card")];
  const view = viewOf(save);
  view.sealed.reveals[drawn].card ^= 1;
  assert.deepEqual(failure(verifySealed(view)), ["save_move", drawn + 1, "reveal_card"]);
  view.sealed.reveals[thrown].dice[0][0][0] %= 6;
  view.sealed.reveals[thrown].dice[0][0][0]++;
  assert.deepEqual(failure(verifySealed(view)), ["save_move", thrown + 1, "reveal_dice"]);
});

test("the proof catches a card shown live that the last view no longer shows", () => {
  const drawn = firstWith("card");
  const live = viewOf(save);
  live.sealed.reveals[drawn].card ^= 1;
  const game = gameFromView({ ...live, moves: live.moves.slice(0, drawn + 1) });
  assert.deepEqual(failure(verifySealed(viewOf(save), { game })), ["save_move", drawn + 1, "reveal_card"]);
});

test("the proof holds the relay to the hash first seen and to this device's value", () => {
  const { commitment, values } = save.sealed;
  const reason = (seen, view = viewOf(save)) => verifySealed(view, seen)?.reason;
  assert.equal(reason({ commitment, value: values[1], seat: 1 }), undefined);
  assert.equal(reason({ commitment: "0".repeat(64) }), "sealed_commitment_changed");
  assert.equal(reason({ value: "0".repeat(64) }), "sealed_value_unused");
  assert.equal(reason({ value: values[1], seat: 0 }), "sealed_value_unused");
  assert.equal(reason({}, viewOf(save, { ...save.sealed, secret: "0".repeat(64) })), "sealed_commitment");
  assert.equal(reason({}, viewOf(save, views[0].sealed)), "sealed_no_secret");
});

test("an unfinished sealed save opens only to be looked at", () => {
  const text = encodeTenka(gameFromView({ ...viewOf(save, views[0].sealed), moves: save.moves.slice(0, 30) }));
  assert.equal(readSaved(text).refusal.reason, "sealed_unfinished");
  assert.equal(readSaved(text, { readOnly: true }).game.moves.length, 30);
});
