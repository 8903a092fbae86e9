import { defendDice, mostAttackDice } from "../rules/moves.js";
import { placer } from "./dock/placing.js";

/** @import { Table, TenkaGame } from "./types.js" */

/** Whether a game's last move threw dice. @param {TenkaGame} game */
export const isThrow = (game) => /attack|blitz/.test(game.moves.at(-1)?.kind ?? "");

/** How many dice each side is waiting for the relay to throw, if any. @param {Table} table */
export function awaitedDice({ game, state, moves: { sent } }) {
  if (!state.waiting || (sent?.kind !== "attack" && sent?.kind !== "blitz")) return null;
  return ["dice" in sent ? sent.dice : mostAttackDice(game.armies[sent.from]), defendDice(game.armies[sent.to])];
}

/**
 * Shows on the map what the move from `before` to `after` did.
 * @param {Table} table
 * @param {TenkaGame} before
 * @param {TenkaGame} after
 * @param {boolean} mine The player made it here, so has the place in view and has seen the armies staged.
 */
export function animateMove(table, before, after, mine) {
  const { board } = table;
  const move = after.moves.at(-1);
  const way = before.occupying ?? before.shifting;
  const roll = after.lastRoll;
  if (!board || !move) return;
  // The map stays put under a player who is staging armies of their own, or looking at odds.
  const follows = !mine && (table.viewer || !(placer(table) || table.routes?.shown()));
  if (move.kind === "capital") {
    if (follows) board.follow([move.territory]);
    board.flash(move.territory, after.armies[move.territory] - before.armies[move.territory]);
  } else if (move.kind === "place" && !mine) {
    if (follows) board.follow([move.territory]);
    board.flash(move.territory, move.armies);
  } else if (move.kind === "trade") {
    const t = after.lastTrade?.bonusTerritory ?? null;
    if (t !== null) board.flash(t, after.armies[t] - before.armies[t]);
  } else if (roll && (move.kind === "attack" || move.kind === "blitz")) {
    board.flash(roll.from, -roll.attackerLost);
    board.flash(roll.to, -roll.defenderLost);
  } else if (way && "armies" in move) {
    if (follows) board.follow([way.from, way.to]);
    board.march(way.from, way.to, { seat: before.toPlay, armies: move.armies });
  }
}

/**
 * Animates moves, and shows their dice.
 * @param {Table} table
 * @param {import("./types.js").ShownMove[]} shown
 * @param {ReturnType<typeof import("./dice.js").createTray>} tray
 * @param {import("./types.js").ShownMove} [tumbling] A move whose dice are already in the tray.
 */
export function showMoves(table, shown, tray, tumbling) {
  for (const [before, after, mine] of shown) animateMove(table, before, after, mine);

  const thrown = shown.slice(tumbling ? shown.indexOf(tumbling) + 1 : 0).some(([, after]) => isThrow(after));
  tray.draw(table.game, thrown, awaitedDice(table));
}
