import { chanceOf } from "./chance.js";
import { closeTurn, draftOf, endGame, leaders, openTurn } from "./turn.js";

/** @import { TenkaGame, TenkaSeat } from "./types.js" */

/**
 * @param {TenkaGame} game
 * @param {(draft: TenkaGame) => void} step
 */
function after(game, step) {
  const draft = draftOf(game);
  step(draft);
  return draft;
}

/**
 * The game at the start of a seat's turn in a round, with its reserve worked out.
 * @type {(game: TenkaGame, seat: TenkaSeat, round: number) => TenkaGame}
 */
export const beginTurn = (game, seat, round) => after(game, (draft) => openTurn(draft, seat, round));

/**
 * The game once the turn is closed: a card if it was earned, then the next turn or the count.
 * @type {(game: TenkaGame) => TenkaGame}
 */
export const endOfTurn = (game) => after(game, (draft) => closeTurn(draft, chanceOf(draft)));

/**
 * The game over, and won by these seats.
 * @type {(game: TenkaGame, winners: readonly TenkaSeat[]) => TenkaGame}
 */
export const finished = (game, winners) => after(game, (draft) => endGame(draft, winners));

/**
 * The game over, and decided by most territories, then most armies.
 * @type {(game: TenkaGame) => TenkaGame}
 */
export const counted = (game) => finished(game, leaders(game));
