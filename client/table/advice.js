import { cardTerritory, isWild, setsIn } from "../rules/cards.js";
import { tenkaMapOf } from "../rules/map.js";
import { areFriends, fortifyReach, setWorth } from "../rules/rules.js";

/** @typedef {import("./types.js").TenkaGame} TenkaGame */

/**
 * @param {TenkaGame} game
 * @param {number} seat
 */
export const landsOf = (game, seat) => game.owners.flatMap((owner, t) => (owner === seat ? [t] : []));

/**
 * The neighbours that a territory could attack.
 * @param {TenkaGame} game
 * @param {number} t
 */
export const foesOf = (game, t) =>
  tenkaMapOf(game).neighbours[t].filter((other) => !areFriends(game, game.owners[t], game.owners[other]));

/**
 * The territories that an attack or a fortifying move could start from now.
 * @param {TenkaGame} game
 */
export const sources = (game) =>
  landsOf(game, game.toPlay).filter(
    (t) => game.armies[t] > 1 && (game.phase === "attack" ? foesOf(game, t) : fortifyReach(game, t)).length,
  );

/**
 * A seat's sets, the most valuable first; among equals, those that spend fewer wild cards.
 * @param {TenkaGame} game
 * @param {number} seat
 */
export function offers(game, seat) {
  const map = tenkaMapOf(game);
  return setsIn(game.hands[seat], map)
    .map((cards) => ({
      cards,
      worth: setWorth(game, cards, seat),
      wilds: cards.filter((card) => isWild(card, map)).length,
      bonus: cards.map((card) => cardTerritory(card, map)).find((t) => t !== null && game.owners[t] === seat) ?? null,
    }))
    .sort((a, b) => b.worth - a.worth || a.wilds - b.wilds || Number(b.bonus !== null) - Number(a.bonus !== null));
}

/**
 * How many armies to propose moving into a conquest: all that can go, unless only the land behind faces a foe.
 * @param {TenkaGame} game
 * @param {{from: number, to: number, least: number}} occupying
 */
export const armiesToMoveIn = (game, { from, to, least }) =>
  foesOf(game, from).length && !foesOf(game, to).length ? least : game.armies[from] - 1;

/**
 * Whether only one of the two lands of a conquest still faces a foe, so that the armies plainly belong there.
 * @type {(game: TenkaGame, way: {from: number, to: number}) => boolean}
 */
export const isPlainMoveIn = (game, { from, to }) => !foesOf(game, from).length !== !foesOf(game, to).length;
