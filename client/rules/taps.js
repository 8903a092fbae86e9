import { mustTrade, targetsOf } from "./moves.js";
import { fortifyReach } from "./rules.js";

/** @import { TenkaChoice, TenkaGame, TenkaMapMarks, TenkaMove } from "./types.js" */

/**
 * The choice before any tap.
 * @type {TenkaChoice}
 */
export const NO_CHOICE = /* @__PURE__ */ Object.freeze({ from: null, to: null, armies: 0, placedOn: null });

/** @type {(game: TenkaGame) => boolean} */
const isPlacing = ({ phase }) => phase === "setUp" || phase === "reinforce";

/** @type {(game: TenkaGame, territory: number) => boolean} */
const canChoose = ({ phase, owners, armies, toPlay }, territory) =>
  (phase === "attack" || phase === "fortify") && owners[territory] === toPlay && armies[territory] > 1;

/** @type {(game: TenkaGame, from: number) => number[]} */
const reachOf = (game, from) => (game.phase === "attack" ? targetsOf : fortifyReach)(game, from);

/**
 * What is left of an earlier choice in this position, with `armies` brought within what may move.
 * @param {TenkaGame} game
 * @param {TenkaChoice} choice
 * @returns {TenkaChoice}
 */
export function choiceNow(game, choice) {
  /** @type {(from: number, to: number, least: number) => TenkaChoice} */
  const moving = (from, to, least) => {
    const most = game.armies[from] - 1;
    return { from, to, armies: Math.max(least, Math.min(most, choice.armies || most)), placedOn: null };
  };
  const { from, to, placedOn } = choice;
  const way = game.occupying ?? game.shifting;
  if (way) return moving(way.from, way.to, game.occupying?.least ?? 1);
  if (isPlacing(game)) {
    return placedOn !== null && game.owners[placedOn] === game.toPlay ? { ...NO_CHOICE, placedOn } : NO_CHOICE;
  }
  if (from === null || !canChoose(game, from)) return NO_CHOICE;
  if (to === null || !reachOf(game, from).includes(to)) return { ...NO_CHOICE, from };
  return game.phase === "attack" ? { ...NO_CHOICE, from, to } : moving(from, to, 1);
}

/**
 * What a tap on a territory does: the next choice, and the move to make if the tap is one.
 * @param {TenkaGame} game
 * @param {TenkaChoice} choice
 * @param {number} territory
 * @returns {{choice: TenkaChoice, move: TenkaMove | null}}
 */
export function tapTerritory(game, choice, territory) {
  if (isPlacing(game) && game.owners[territory] === game.toPlay && !mustTrade(game)) {
    return { choice: { ...NO_CHOICE, placedOn: territory }, move: { kind: "place", territory, armies: 1 } };
  }
  if (game.phase === "capital" && game.owners[territory] === game.toPlay) {
    return { choice: NO_CHOICE, move: { kind: "capital", territory } };
  }
  const now = choiceNow(game, choice);
  const { from } = now;
  let next = now;
  if (from !== null && canChoose(game, from) && reachOf(game, from).includes(territory)) {
    next = choiceNow(game, { ...NO_CHOICE, from, to: territory });
  } else if (canChoose(game, territory)) {
    next = from === territory ? NO_CHOICE : { ...NO_CHOICE, from: territory };
  }
  return { choice: next, move: null };
}

/**
 * What the map lights up for a choice.
 * @param {TenkaGame} game
 * @param {TenkaChoice} choice
 * @returns {TenkaMapMarks}
 */
export function marksFor(game, choice) {
  const { from, to, placedOn } = choiceNow(game, choice);
  const reach = from !== null && canChoose(game, from) ? reachOf(game, from) : [];
  return { chosen: from ?? placedOn, reach, target: to };
}
