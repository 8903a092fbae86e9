import { chanceOf } from "../chance.js";
import { winChances } from "../chances/index.js";
import { throwOdds } from "../odds.js";
import { advance, battleLosses } from "../play.js";

/** @import { TenkaGame, TenkaMove } from "../types.js" */

/**
 * Every throw of an attack or a blitz, as both sides' dice. A game keeps only the last, so the move is played again.
 * @type {(before: TenkaGame, move: TenkaMove, reveal: unknown) => number[][][]}
 */
function throwsOf(before, move, reveal) {
  /** @type {number[][][]} */
  const throws = [];
  advance(before, [move], [reveal], (draft) => {
    const chance = chanceOf(draft);
    return { ...chance, throw: (attack, defend) => throws[throws.push(chance.throw(attack, defend)) - 1] };
  });
  return throws;
}

/**
 * The position after one throw in which the defender loses `kills` armies.
 * @type {(before: TenkaGame, move: TenkaMove, kills: number) => TenkaGame}
 */
function afterThrow(before, move, kills) {
  /** @type {(attack: number, defend: number) => number[][]} */
  const chosen = (attack, defend) => [
    Array(attack).fill(3),
    Array.from({ length: defend }, (_, n) => (n < Math.min(attack, defend) - kills ? 6 : 1)),
  ];
  const { game } = advance({ ...before, moves: [] }, [move], {}, (draft) => ({
    ...chanceOf(draft),
    withReveal: undefined,
    throw: chosen,
  }));
  return /** @type {TenkaGame} */ (game);
}

/**
 * Yields, for each throw of a battle, what it added to each seat's chance beyond the average of its possible results.
 * @param {TenkaGame} before
 * @param {TenkaMove & {from: number, to: number}} battle
 * @param {unknown} reveal What a viewer of a sealed game was told of the move.
 * @returns {Generator<number[]>}
 */
export function* throwWorths(before, battle, reveal) {
  const { from, to } = battle;
  for (const [attack, defend] of throwsOf(before, battle, reveal)) {
    const results = throwOdds(attack.length, defend.length).map(({ defenderLost, chance }) => {
      const game = afterThrow(before, { kind: "attack", from, to, dice: attack.length }, defenderLost);
      return { chance, game, seats: winChances(game) };
    });
    const actual = results[battleLosses(attack, defend).defenderLost];
    yield actual.seats.map((own, seat) =>
      results.reduce((rest, { chance, seats }) => rest - chance * seats[seat], own),
    );
    before = actual.game;
  }
}
