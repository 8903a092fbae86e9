import { positions, recordEntry } from "../../rules/record.js";

/** @import { Table, TenkaGame } from "../types.js" */
/** @import { TenkaRecordEntry } from "../../rules/types.js" */

/**
 * A game's positions after 0, 1, 2… moves, and the entry for each move. A position keeps only its last move.
 * @typedef {{games: TenkaGame[], entries: TenkaRecordEntry[]}} History
 */

/** @type {WeakMap<Table, History & {of: TenkaGame, from: number}>} */
const kept = new WeakMap();

/** The seats whose game this was, including any that resigned. @param {Table} table */
export const ownSeats = ({ state }) => state.held ?? state.mine;

/**
 * The history of the game in the table's picture. Moves that were seen being made are not played again.
 * @param {Table} table
 * @param {number} [recent] How many of the latest moves are needed. Both lists may have holes before those.
 * @returns {History}
 */
export function historyOf(table, recent = Infinity) {
  const { game } = table;
  const from = Math.max(0, game.moves.length - recent);
  let history = kept.get(table);
  /** @type {(into: History, next: TenkaGame) => void} */
  const add = ({ games, entries }, next) => {
    if (games.at(-1)) entries.push(recordEntry(games[games.length - 1], next, games.length));
    games.push({ ...next, moves: next.moves.slice(-1) });
  };

  for (const [before, after] of table.moves.undrawn) {
    // A game that a walkover or a ruling ended is shown as over, which its last position is not.
    if (history?.of !== before || (after.phase === "over" && !after.winners.length)) continue;
    add(history, after);
    history.of = after;
  }
  if (history?.of === game && history.from <= from) return history;

  history = { games: Array(from), entries: Array(from), of: game, from };
  for (const next of positions(game, from)) add(history, next);
  kept.set(table, history);
  return history;
}
