import { loadMap } from "./map.js";
import { readTenkaMove } from "./moves.js";
import { advance, replayView } from "./play.js";
import { extras } from "./rules.js";
import { earnedCard } from "./turn.js";

/** @import { TenkaGame, TenkaLog, TenkaMove, TenkaReveal, TenkaTable } from "./types.js" */

/**
 * Whether a room's table is one that these rules may replay.
 * @type {(table: {game?: string}) => boolean}
 */
export const knowsTable = ({ game = "tenka" }) => game === "tenka" || game === "tenka-relay";

/**
 * Fetches whatever a table needs beyond the classic game: another built-in map, variants, sealed chance.
 * @param {Partial<TenkaTable>} table
 */
export async function prepareTable(table) {
  const beyond = table.game === "tenka-relay" || table.rules;
  const [, loaded] = await Promise.all([loadMap(table.map), beyond ? import("./extras.js") : undefined]);
  extras.loaded ??= loaded;
}

/**
 * The game of a room view, as its viewer knows it, or null if it can't be replayed. Call `prepareTable` first.
 * @type {(view: TenkaLog) => TenkaGame | null}
 */
export const gameFromView = (view) => (knowsTable(view.table) && replayView(view).game) || null;

/**
 * The game after a compact move, with its reveal in a sealed game. Returns null if either is refused.
 * @type {(game: TenkaGame, compact: unknown, reveal?: TenkaReveal | null) => TenkaGame | null}
 */
export const playCompact = (game, compact, reveal) =>
  advance(game, [/** @type {TenkaMove} */ (readTenkaMove(compact))], [reveal]).game ?? null;

/**
 * Whether the mover must wait for the relay's reveal to know what a move does. Never so with a shared seed.
 * @param {TenkaGame} game
 * @param {TenkaMove} move
 */
export function needsReveal(game, { kind }) {
  if (!game.sealed) return false;
  if (kind !== "shift" && kind !== "endTurn") return kind === "attack" || kind === "blitz";
  // The move that ends a game shows every mission.
  return earnedCard(game) || (!!game.missions && game.round === game.rounds);
}
