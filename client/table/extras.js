import { recordEntry } from "../rules/record.js";
import { entrySentence } from "../rules/sentences.js";
import { h } from "./dom.js";

/** @import { Table } from "./types.js" */

/** A live region that keeps growing slows a screen reader down. */
const SPOKEN_MOST = 8;

/**
 * Starts what can wait until the table has been drawn: each move as a sentence, the side column, and the ending.
 * @param {Table} table
 */
export function startExtras(table) {
  const { spoken, root } = table.parts;
  /** @type {Table["fresh"][number] | undefined} */
  let told;
  let [sideBegun, ended] = [false, false];

  /** @param {Table["fresh"][number]} step */
  function sentence([before, after]) {
    const { strings, locale = "en" } = table.options;
    return entrySentence(after, recordEntry(before, after), strings, locale);
  }

  async function announceCard() {
    const { lastDraw } = table.game;
    const cards = await table.load(() => import("./cards.js"));
    if (cards && lastDraw) table.toast(table.say("cardDrawn", { card: cards.faceOf(table, lastDraw.card).label }));
  }

  function watch() {
    if (table.destroyed) return;
    const { game, fresh } = table;
    for (const step of fresh.slice(-SPOKEN_MOST)) {
      const line = sentence(step);
      if (!line) continue;
      told = step;
      spoken.append(h("p", null, line));
      if (spoken.childElementCount > SPOKEN_MOST) spoken.firstElementChild?.remove();
    }
    const [before, , mine] = fresh.at(-1) ?? [];
    const drew = before && before.toPlay !== game.toPlay && before.conquered && game.lastDraw?.seat === before.toPlay;
    if (drew && mine && table.holder() === before.toPlay) announceCard();

    const current = told && told[1].moves.length >= game.moves.length - 1 && told[1].moves.length <= game.moves.length;
    const news = told && current ? sentence(told) : "";
    if (news !== table.news) {
      table.news = news;
      // The dock shows the news only while it has nothing to offer.
      if (!table.acting()) table.redraw();
    }

    if (!sideBegun && root.dataset.layout === "desk") {
      sideBegun = true;
      table.load(() => import("./side.js")).then((side) => side?.startSide(table));
    }
    const over = game.phase === "over";
    if (over && !ended && !table.viewer) table.panel("ending");
    ended = over;
  }

  table.watchers.add(watch);
  watch();
}
