/** @import { TenkaCard, TenkaGame } from "./types.js" */

/** @typedef {(n: number) => number} Below Draws a whole number under `n`. */

/**
 * Every chance event of a game. Each acts on the draft that it was made for.
 * @typedef {object} Chance
 * @property {(attack: number, defend: number) => number[][]} throw Both sides' dice, highest first.
 * @property {() => TenkaCard} draw Takes the top card, turning the discards into a deck if need be.
 */

/**
 * One draw of Mulberry32: a number in [0, 1), and the state that follows.
 * @param {number} state
 */
export function nextRandom(state) {
  const next = (state + 0x6d2b79f5) >>> 0;
  let t = Math.imul(next ^ (next >>> 15), next | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return { value: ((t ^ (t >>> 14)) >>> 0) / 2 ** 32, state: next };
}

/**
 * Draws from the stream whose state is `holder.rng`, and moves it on.
 * @type {(holder: {rng: number}) => Below}
 */
export const stream = (holder) => (n) => {
  const { value, state } = nextRandom(holder.rng);
  holder.rng = state;
  return Math.floor(value * n);
};

/**
 * @template T
 * @param {Below} below
 * @param {readonly T[]} items
 */
export function shuffle(below, items) {
  const list = [...items];
  for (let i = list.length - 1; i > 0; i--) {
    const j = below(i + 1);
    [list[i], list[j]] = [list[j], list[i]];
  }
  return list;
}

/**
 * @param {Below} below
 * @param {number} count
 */
export function roll(below, count) {
  const dice = [];
  while (dice.length < count) dice.push(below(6) + 1);
  return dice.sort((a, b) => b - a);
}

/**
 * The chance of a game with a shared seed.
 * @param {TenkaGame} draft
 * @returns {Chance}
 */
export function seededChance(draft) {
  const below = stream(draft);
  return {
    throw: (attack, defend) => [roll(below, attack), roll(below, defend)],
    draw() {
      if (!draft.deck.length) draft.deck = shuffle(below, draft.discards.splice(0));
      return /** @type {TenkaCard} */ (draft.deck.shift());
    },
  };
}
