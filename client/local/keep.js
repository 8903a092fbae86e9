import { decodeTenka } from "../rules/load.js";
import { encodeTenka } from "../rules/saved.js";

/** @typedef {{game: import("../rules/types.js").TenkaGame, computers: boolean[]}} Kept */

/**
 * The game kept in this browser under `key`. Null if there is none, it is damaged, or storage is withheld.
 * @param {string} key
 * @returns {Kept | null}
 */
export function readKept(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key) ?? "");
    const game = decodeTenka(kept.game);
    return game && { game, computers: game.players.map((_, seat) => kept.computers[seat] === true) };
  } catch {
    return null;
  }
}

/**
 * Keeps a game under `key`, if the browser allows it.
 * @param {string} key
 * @param {Kept} kept
 */
export function keepGame(key, { game, computers }) {
  try {
    localStorage.setItem(key, JSON.stringify({ game: encodeTenka(game), computers }));
  } catch {
    // The game goes on without being kept.
  }
}
