import { loadMap } from "./map.js";
import { readTenkaMove } from "./moves.js";
import { playTenka, replayTenka } from "./play.js";

/** @import { TenkaGame, TenkaMove, TenkaTable } from "./types.js" */

/** @type {(table: TenkaTable) => boolean} */
export const knowsTable = (table) => ["tenka", "tenka-relay"].includes(table.game ?? "tenka");

/** @type {(table: {map?: unknown}) => Promise<void>} */
export const prepareTable = (table) => loadMap(table.map);

/** @type {(view: {table: TenkaTable, moves: readonly unknown[], sealed?: any}) => TenkaGame | null} */
export const gameFromView = ({ table, moves }) =>
  knowsTable(table) ? replayTenka(table, /** @type {TenkaMove[]} */ (moves.map(readTenkaMove))) : null;

/** @type {(game: TenkaGame, compact: unknown, reveal?: any) => TenkaGame | null} */
export const playCompact = (game, compact) => playTenka(game, /** @type {TenkaMove} */ (readTenkaMove(compact)));

/** @type {(game: TenkaGame, move: TenkaMove) => boolean} */
export const needsReveal = (_game, _move) => false;
