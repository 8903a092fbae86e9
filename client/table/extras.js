import { recordEntry } from "../rules/record.js";
import { h } from "./dom.js";
import { tell } from "./record/tell.js";

/** @import { Table } from "./types.js" */

/** A live region that keeps growing slows a screen reader down. */
const SPOKEN_MOST = 8;

/**
 * Starts what can wait until the table has been drawn: each move as a sentence, the side column, and the ending.
 * @param {Table} table
 */
export function startExtras(table) {
  const { spoken, root } = table.parts;
  /** @type {Table["latest"]} */
  let told;
  let [sideBegun, goalBegun, ended] = [false, false, false];

  const sentence = (/** @type {Table["fresh"][number]} */ [before, after]) => tell(table, recordEntry(before, after));

  function watch() {
    if (table.destroyed) return;
    const { game, fresh, latest } = table;
    // A move may have been drawn before this part was fetched.
    const untold = fresh.length || told || !latest ? fresh : [latest];
    for (const step of untold.slice(-SPOKEN_MOST)) {
      const line = sentence(step);
      if (!line) continue;
      told = step;
      spoken.append(h("p", null, line));
      if (spoken.childElementCount > SPOKEN_MOST) spoken.firstElementChild?.remove();
    }
    const [before, , mine] = fresh.at(-1) ?? [];
    const { card = -1, seat } = game.lastDraw ?? {};
    if (mine && before?.conquered && before.toPlay !== game.toPlay && card >= 0 && seat === table.holder()) {
      table.load(() => import("./cards.js")).then((cards) => cards?.showDrawn(table, card));
    }

    const news = told && latest ? sentence(told) : "";
    if (news !== table.news) {
      table.news = news;
      // The dock shows the news only while it has nothing to offer.
      if (!table.acting()) table.redraw();
    }

    if (!sideBegun && root.dataset.layout === "desk") {
      sideBegun = true;
      table.load(() => import("./side.js")).then((side) => side?.startSide(table));
    }
    if (!goalBegun && game.rules) {
      goalBegun = true;
      table.load(() => import("./goal.js")).then((goal) => goal?.startGoal(table));
    }
    const over = game.phase === "over";
    if (over && !ended && !table.viewer) table.panel("ending");
    ended = over;
  }

  table.watchers.add(watch);
  watch();
}
