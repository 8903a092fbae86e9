import { h } from "../dom.js";
import { historyOf } from "./history.js";
import { tell } from "./tell.js";

/**
 * The record as a list of sentences under their rounds, newest last. New moves are added to what is there.
 * @param {import("../types.js").Table} table
 * @param {number} most How many of the latest moves to list.
 */
export function createLog(table, most) {
  const lines = h("div");
  // The outer box is a reversed column, so it stays scrolled to its end without being measured.
  const element = h("div", { class: "tk-log", tabindex: 0, role: "group" }, lines);
  /** @type {unknown[]} */
  let source = [];
  let listed = 0;

  function draw() {
    const { game, say } = table;
    const { entries } = historyOf(table);
    if (source[0] !== entries || source[1] !== table.edition) {
      source = [entries, table.edition];
      listed = Math.max(0, entries.length - most);
      element.setAttribute("aria-label", say("recordTitle"));
      lines.replaceChildren(entries.length ? "" : h("p", "tk-note", say("recordEmpty")));
    }
    if (!listed && entries.length) lines.replaceChildren();
    for (const entry of entries.slice(listed)) {
      const sentence = tell(table, entry);
      if (entry.round !== entries[entry.n - 2]?.round) {
        lines.append(h("p", "tk-log-round", say("roundOf", { n: entry.round, of: game.rounds })));
      }
      if (sentence) lines.append(h("p", null, table.mark(entry.seat), h("span", null, sentence)));
    }
    listed = entries.length;
    while (lines.childElementCount > most) lines.firstElementChild?.remove();
  }

  return { element, draw };
}
