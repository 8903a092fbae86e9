import { h, patch } from "../dom.js";
import { playersPanel } from "../players.js";

/**
 * The whole players' panel, for a table too small to keep it in view.
 * @param {import("../types.js").Table} table
 * @returns {import("./open.js").Panel}
 */
export function standingsPanel(table) {
  const box = h("div", "tk-box");
  const draw = () => patch(box, playersPanel(table, table.viewer?.game() ?? table.game));
  return { title: "playersTitle", parts: [box], draw };
}
