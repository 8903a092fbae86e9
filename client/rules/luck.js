import { chanceOf } from "./chance.js";
import { dealTable } from "./deal.js";
import { throwOdds } from "./odds.js";
import { advance, battleLosses } from "./play.js";

/** @import { TenkaGame } from "./types.js" */

/**
 * A seat's dice against the odds, attacking and defending together.
 * @typedef {object} TenkaLuck
 * @property {number} throws
 * @property {number} won The pairs of dice that it won. Each cost the other side an army.
 * @property {number} expected The pairs that fair dice would win on average, in the same throws.
 * @property {number} luck `won` less `expected`.
 * @property {number} spread The standard deviation of `won`: luck within twice this is ordinary.
 */

/** The mean and variance of the pairs that fair dice win for the attacker, by each side's number of dice, less one. */
const FAIR = [1, 2, 3].map((attack) =>
  [1, 2].map((defend) => {
    const odds = throwOdds(attack, defend);
    const mean = odds.reduce((sum, { chance, defenderLost }) => sum + chance * defenderLost, 0);
    const variance = odds.reduce((sum, { chance, defenderLost }) => sum + chance * (defenderLost - mean) ** 2, 0);
    return { mean, variance };
  }),
);

/**
 * Each seat's luck over a whole game, seeded or sealed.
 * @param {TenkaGame} game
 * @returns {TenkaLuck[]}
 */
export function luckOf(game) {
  const seats = game.players.map(() => ({ throws: 0, won: 0, expected: 0, variance: 0 }));

  /** @type {(owner: number, won: number, expected: number, variance: number) => void} */
  function credit(owner, won, expected, variance) {
    const seat = seats[owner];
    if (!seat) return;
    seat.throws++;
    seat.won += won;
    seat.expected += expected;
    seat.variance += variance;
  }

  /** @type {(attacker: number, defender: number, dice: number[][]) => void} */
  function count(attacker, defender, [attack, defend]) {
    const { mean, variance } = FAIR[attack.length - 1][defend.length - 1];
    const { attackerLost, defenderLost } = battleLosses(attack, defend);
    credit(attacker, defenderLost, mean, variance);
    credit(defender, attackerLost, attackerLost + defenderLost - mean, variance);
  }

  /** @type {typeof chanceOf} A game keeps only a blitz's last throw, so the dice are counted as they fall. */
  function watched(draft) {
    const chance = chanceOf(draft);
    let target = 0;
    return {
      ...chance,
      withReveal(play, index, reveal) {
        const move = game.moves[index];
        if ("to" in move) target = move.to;
        if (chance.withReveal) chance.withReveal(play, index, reveal);
        else play();
      },
      throw(attack, defend) {
        const dice = chance.throw(attack, defend);
        count(draft.toPlay, draft.owners[target], dice);
        return dice;
      },
    };
  }

  const dealt = dealTable(game, game.sealed).game;
  if (dealt) advance(dealt, game.moves, game.sealed?.reveals, watched);
  return seats.map(({ variance, ...seat }) => ({
    ...seat,
    luck: seat.won - seat.expected,
    spread: Math.sqrt(variance),
  }));
}
