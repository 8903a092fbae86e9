import { NO_CHOICE } from "../../rules/taps.js";

/**
 * Returns the lands that a suggestion is about.
 * @param {import("./suggest.js").Suggestion} suggestion
 */
export function landsIn({ move, attack }) {
  if (attack) return [attack.from, attack.to];
  return "to" in move ? [move.from, move.to] : "territory" in move ? [move.territory] : [];
}

/**
 * Sets a move up on the map and in the dock, as the player's taps would. It sends nothing: that is still up to them.
 * @param {import("../../table/types.js").Table} table
 * @param {import("./suggest.js").Suggestion} suggestion
 */
export function lineUp(table, suggestion) {
  const { move } = suggestion;
  table.letGo();
  table.edit({ staged: [], armies: null });
  if (move.kind === "place") table.edit({ staged: [Array(move.armies).fill(move.territory)] });
  else if (move.kind === "capital") table.edit({ choice: { ...NO_CHOICE, placedOn: move.territory } });
  else if ("to" in move) table.edit({ choice: { ...NO_CHOICE, from: move.from, to: move.to } });
  else if ("armies" in move) table.edit({ armies: move.armies });
  table.board?.follow(landsIn(suggestion));
  table.keys.goToButtons();
}
