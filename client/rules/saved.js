import { TENKA_VERSION } from "./constants.js";
import { writeTenkaMove } from "./moves.js";

/** @import { TenkaExported, TenkaGame } from "./types.js" */

/** The `format` of the saved games that are written and read. */
export const TENKA_EXPORT_FORMAT = 2;

/** @param {TenkaGame} game */
function tableAndMoves({ seed, players, rounds, placing, map = "world", moves }) {
  return { seed, players: [...players], rounds, placing, ...(map !== "world" && { map }), moves: moves.map(writeTenkaMove) };
}

/**
 * The object that `tenkaToJSON` writes.
 * @param {TenkaGame} game
 * @returns {TenkaExported}
 */
export function tenkaExported(game) {
  const { round, phase, toPlay, winners } = game;
  return {
    format: TENKA_EXPORT_FORMAT,
    game: "tenka",
    generator: `tenka-relay ${TENKA_VERSION}`,
    ...tableAndMoves(game),
    state: { round, phase, toPlay, winners: [...winners] },
  };
}

/**
 * A game as a JSON file, with a line for each player and each move.
 * @param {TenkaGame} game
 */
export function tenkaToJSON(game) {
  const fields = Object.entries(tenkaExported(game)).map(([key, value]) => {
    const lines = Array.isArray(value) && value.map((item) => `    ${JSON.stringify(item)}`).join(",\n");
    return `  "${key}": ${lines ? `[\n${lines}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

/**
 * A game on one line, for a browser's storage.
 * @type {(game: TenkaGame) => string}
 */
export const encodeTenka = (game) => JSON.stringify({ v: TENKA_EXPORT_FORMAT, ...tableAndMoves(game) });
