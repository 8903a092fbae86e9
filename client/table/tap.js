import { tapTerritory } from "../rules/taps.js";
import { placer, stage } from "./dock/placing.js";

/** @import { Table } from "./types.js" */

/**
 * Answers a tap on a territory. It only edits the draft: the dock's buttons are what send a move.
 * @param {Table} table
 * @param {number} t
 */
export function tapLand(table, t) {
  const { game, draft } = table;
  if (table.viewer) return;
  const placing = placer(table);
  table.parts.tray.toggleAttribute("hidden", true);
  if (table.routes?.tap(t, false)) return;
  if (placing) {
    if (game.owners[t] === placing.seat) stage(table, t, 1);
  } else if (table.acting() && game.phase === "capital" && game.owners[t] === game.toPlay) {
    table.edit({ choice: { ...draft.choice, placedOn: t } });
    table.keys.goToButtons();
  } else if (table.acting() && /attack|fortify/.test(game.phase)) {
    const { choice } = tapTerritory(game, draft.choice, t);
    table.edit({ choice, armies: null, asking: false });
    if (choice.to === t) table.keys.goToButtons();
  } else if (!table.routes) table.load(() => table.loadRoutes()).then((routes) => routes?.tap(t, false));
}

/**
 * Answers a hold on a territory: it adds the land to a route, or stages every army that is left there. Returns false
 * if it does neither, and the press is then a tap. Like a tap, it sends nothing.
 * @param {Table} table
 * @param {number} t
 */
export function holdLand(table, t) {
  if (table.viewer) return false;
  if (table.routes?.tap(t, true)) return true;
  const placing = placer(table, true);
  if (!placing?.left || table.game.owners[t] !== placing.seat) return false;
  table.edit({ planning: !!placing.planning });
  stage(table, t, placing.left);
  return true;
}
