import { adoptStyles } from "./adopt-styles.js";
import { BATTLE_CSS } from "./battle-styles.js";
import { createTray } from "./dice.js";
import { attackDock, choosingDock } from "./dock/battle.js";
import { moveInUnasked, movingDock } from "./dock/moving.js";
import { awaitedDice, isThrow, showMoves } from "./motion.js";

/**
 * Returns all that a table needs once armies have been placed: the dice, moves shown on the map, and the dock for
 * attacking and fortifying. It is not in the first load: `Table.loadBattles` fetches it.
 * @param {import("./types.js").Table} table
 */
export function createBattles(table) {
  const tray = createTray(table, table.parts.tray);
  /** A move may have been drawn before this part was fetched. */
  let missed = table.moves.last;
  /** The move whose dice were shown ahead of the rest. @type {import("./types.js").ShownMove | undefined} */
  let thrown;
  return {
    tray,
    /** The dock of a player who is attacking, moving in or fortifying. */
    dock() {
      const { game } = table;
      const { from, to } = table.draft.choice;
      const pair = game.phase === "occupy" ? game.occupying : game.phase === "shift" ? game.shifting : null;
      if (pair) return movingDock(table, pair);
      if (from === null || to === null) return choosingDock(table);
      return game.phase === "attack" ? attackDock(table, from, to) : movingDock(table, { from, to });
    },
    /** Starts the dice tumbling, and returns true, if a throw has been made or sent here since the last drawing. */
    throwDice() {
      const move = table.moves.undrawn.at(-1);
      const awaited = awaitedDice(table);
      if (awaited) return tray.draw(table.game, false, awaited);
      if (!move?.[2] || !isThrow(move[1])) return false;
      thrown = move;
      return tray.draw(move[1], true, null);
    },
    /** Shows the moves that have been made since the last drawing. */
    draw() {
      // A table that was mounted before it joined the page may be in another shadow root by now.
      adoptStyles(table.parts.root, BATTLE_CSS);
      const { undrawn, last } = table.moves;
      if (!table.viewer) showMoves(table, last && last === missed ? [last] : undrawn.slice(-3), tray, thrown);
      missed = undefined;
    },
    moveInUnasked: () => moveInUnasked(table),
  };
}
