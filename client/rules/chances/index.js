// The twin of Python's `tenka_core.computers.win_chances`. No room needs it at once, so import it late.
import { leaders } from "../turn.js";
import { features } from "./features.js";
import { forcesOf } from "./forces.js";
import network from "./weights.data.js";

/** @import { TenkaGame } from "../types.js" */

/** @type {(weights: number[], row: number[]) => number} */
function dot(weights, row) {
  let sum = 0;
  for (let n = 0; n < row.length; n++) sum += weights[n] * row[n];
  return sum;
}

/** @type {(row: number[]) => number} */
function scoreOf(row) {
  let score = network.bias + dot(network.direct, row);
  for (const { weights, bias, output } of network.units) score += output * Math.max(0, bias + dot(weights, row));
  return score;
}

/** @type {(game: TenkaGame, winners: number[]) => number[]} */
const certain = (game, winners) => game.players.map((_, seat) => (winners.includes(seat) ? 1 / winners.length : 0));

/**
 * Each seat's chance of winning, as estimated from games between computer players. They add up to 1, so the seats of a
 * team share its chance equally. It reads only what is public, so any viewer's copy of a game gives the same answer.
 * @param {TenkaGame} game
 * @returns {number[]}
 */
export function winChances(game) {
  if (game.phase === "over") return certain(game, game.winners);
  const forces = forcesOf(game);
  if (forces.roundsLeft < 0) return certain(game, leaders(game));
  const scores = features(forces).map(scoreOf);
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = odds.reduce((sum, one) => sum + one);
  const chances = game.players.map(() => 0);
  for (const [n, { seats }] of forces.sides.entries()) {
    for (const seat of seats) chances[seat] = odds[n] / total / seats.length;
  }
  return chances;
}
