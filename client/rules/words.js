/** @import { TenkaRefusal, TenkaSeat, TenkaStrings } from "./types.js" */

/**
 * A line with its braces filled in. A brace that has no value stays, and values are never searched for braces.
 * @type {(line: string, values?: Readonly<Record<string, string | number>>) => string}
 */
export const tenkaSay = (line, values = {}) =>
  line.replace(/\{(\w+)\}/g, (brace, key) => (Object.hasOwn(values, key) ? String(values[key]) : brace));

/** @type {(game: {players: readonly string[]}, seat: TenkaSeat, strings?: TenkaStrings) => string} */
export const playerName = (game, seat, strings) =>
  game.players[seat] || tenkaSay(strings?.player ?? "Player {n}", { n: seat + 1 });

/** @type {(strings: TenkaStrings, refusal: TenkaRefusal) => string} */
export const sayRefusal = (strings, { reason, values }) => tenkaSay(strings[reason] ?? reason, values);
