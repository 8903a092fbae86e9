import { conquestOdds } from "../rules/odds.js";
import { fortifyReach } from "../rules/rules.js";
import { foesOf, sources } from "./advice.js";

/** @typedef {import("./types.js").TenkaGame} TenkaGame */

/**
 * What is plainly undone in this part of the turn: a likely conquest when none has been made, or armies that
 * stand idle behind the front.
 * @param {TenkaGame} game
 * @returns {{from: number, to: number} | undefined}
 */
export function undone(game) {
  const { armies, phase, conquered } = game;
  for (const from of sources(game).sort((a, b) => armies[b] - armies[a])) {
    const foes = foesOf(game, from);
    let to;
    if (phase === "attack") {
      if (!conquered) to = foes.find((t) => conquestOdds(armies[from], armies[t]) >= 0.75);
    } else if (armies[from] > 3 && !foes.length) to = fortifyReach(game, from).find((t) => foesOf(game, t).length);
    if (to !== undefined) return { from, to };
  }
  return undefined;
}
