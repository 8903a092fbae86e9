import { tradeValue } from "./cards.js";
import { reachable, tenkaMapOf } from "./map.js";

/** @import { Chance } from "./chance.js" */
/** @import { TenkaCard, TenkaGame, TenkaOwner, TenkaProgress, TenkaRules, TenkaSeat } from "./types.js" */

/**
 * The seams of the rules. A variant is an object that replaces some of them.
 * @typedef {object} Seams
 * @property {(draft: TenkaGame, chance: Chance) => void} [dealCards] Changes the deck as dealt.
 * @property {(draft: TenkaGame, chance: Chance) => void} [dealGoal] Adds to the deal, and may open a phase of its own.
 * @property {(draft: TenkaGame, territory: number) => void} [pickCapital]
 * @property {(game: TenkaGame, cards: readonly TenkaCard[]) => number} worth
 * @property {(game: TenkaGame, owner: TenkaOwner) => number} side The same number for friends, and only for them.
 * @property {(game: TenkaGame) => TenkaSeat | undefined} [winner] Who has won by the goal, after a conquest.
 * @property {(game: TenkaGame, seat: TenkaSeat) => number} [score] What outranks territories at the count.
 * @property {(game: TenkaGame, seat: TenkaSeat) => TenkaProgress | null} progress
 */

/** @type {Seams} */
export const CLASSIC = {
  worth: (game) => tradeValue(game.trades),
  side: (_, owner) => owner,
  progress: (game, seat) => ({
    goal: "world",
    have: game.owners.filter((owner) => areFriends(game, seat, owner)).length,
    need: game.owners.length,
  }),
};

/**
 * Variants and sealed games, which a classic room never downloads. `prepareTable` and `complete.js` bring them.
 * @type {{loaded?: typeof import("./extras.js")}}
 */
export const extras = {};

/** @throws {Error} If the extras are not loaded yet. */
export function loadedExtras() {
  if (!extras.loaded) throw new Error("This table needs `await prepareTable(table)` first.");
  return extras.loaded;
}

/** @type {(game: {rules?: TenkaRules}) => Seams} */
export const seamsOf = ({ rules }) => (rules ? loadedExtras().seamsFor(rules) : CLASSIC);

/**
 * The armies that a set would bring if it were traded now.
 * @type {(game: TenkaGame, cards: readonly TenkaCard[]) => number}
 */
export const setWorth = (game, cards) => seamsOf(game).worth(game, cards);

/**
 * Whether two owners are the same one, or teammates.
 * @param {TenkaGame} game
 * @param {TenkaOwner} a
 * @param {TenkaOwner} b
 */
export function areFriends(game, a, b) {
  const { side } = seamsOf(game);
  return side(game, a) === side(game, b);
}

/**
 * A seat and its teammates, in rising order.
 * @type {(game: TenkaGame, seat: TenkaSeat) => TenkaSeat[]}
 */
export const sideOf = (game, seat) => [...game.players.keys()].filter((other) => areFriends(game, seat, other));

/**
 * Where a territory's armies may fortify: its owner's other territories, reached through friendly land.
 * @param {TenkaGame} game
 * @param {number} from
 */
export function fortifyReach(game, from) {
  const { owners } = game;
  const reached = reachable(tenkaMapOf(game), from, (territory) => areFriends(game, owners[from], owners[territory]));
  return reached.filter((territory) => owners[territory] === owners[from]);
}

/**
 * How near a seat's side is to winning. Returns null if its mission is hidden from this viewer.
 * @type {(game: TenkaGame, seat: TenkaSeat) => TenkaProgress | null}
 */
export const progress = (game, seat) => seamsOf(game).progress(game, seat);

/**
 * The variants in force, as keys of the locale part `rules`. Adding `_about` to one gives its explanation.
 * @type {(game: {rules?: TenkaRules | null}) => string[]}
 */
export const rulesInForce = ({ rules }) => Object.entries(rules ?? {}).map((rule) => rule.join("_"));
