import { tradeValue } from "./cards.js";
import { reachable, tenkaMapOf } from "./map.js";

/** @import { TenkaCard, TenkaGame, TenkaOwner } from "./types.js" */

/** @type {(game: TenkaGame, cards: readonly TenkaCard[]) => number} */
export const setWorth = (game, _cards) => tradeValue(game.trades);

/** @type {(game: TenkaGame, a: TenkaOwner, b: TenkaOwner) => boolean} */
export const areFriends = (_game, a, b) => a === b;

/** @type {(game: TenkaGame, from: number) => number[]} */
export const fortifyReach = (game, from) =>
  reachable(tenkaMapOf(game), from, (territory) => areFriends(game, game.owners[from], game.owners[territory]));
