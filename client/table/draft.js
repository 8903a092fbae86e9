import { choiceNow, NO_CHOICE } from "../rules/taps.js";

/** @import { Draft, TenkaGame } from "./types.js" */

/** @type {Draft} */
export const NO_DRAFT = { choice: NO_CHOICE, staged: [], armies: null, asking: false };

/**
 * What is left of a draft once the game has gone on from `old`.
 * @param {Draft} draft
 * @param {TenkaGame} old
 * @param {TenkaGame} game
 * @returns {Draft}
 */
export function draftAfter({ staged, choice }, old, game) {
  // An advance goes on from the land just taken.
  if (old.occupying) return { ...NO_DRAFT, choice: choiceNow(game, { ...NO_CHOICE, from: old.occupying.to }) };
  if (old.phase !== game.phase) return NO_DRAFT;
  // Staged armies outlast a trade of mine, and others' starting armies.
  const keep = game.phase === "setUp" || game.moves.at(-1)?.kind === "trade";
  return { ...NO_DRAFT, staged: keep ? staged : [], choice: choiceNow(game, choice) };
}
