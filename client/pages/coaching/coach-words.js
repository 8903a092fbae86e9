import { regionName } from "../../rules/map.js";
import { percent } from "../../table/dock/controls.js";
import { loadWords } from "../words.js";

/** @import { Table } from "../../table/types.js" */

/**
 * Calls `draw` with the coaching words after each drawing of a table, in whichever language the table has then.
 * @param {Table} table
 * @param {(t: import("../words.js").Words["t"]) => void} draw
 */
export function drawWithWords(table, draw) {
  /** @type {import("../words.js").Words | undefined} */
  let words;
  let asked = "";

  function watch() {
    const lang = table.options.locale ?? "en";
    if (table.destroyed) return;
    if (words) draw(words.t);
    if (asked === lang) return;
    asked = lang;
    table
      .loadUnasked(() => loadWords(lang, ["coaching"]))
      .then((loaded) => {
        if (asked === lang) words = loaded;
        watch();
      });
  }

  table.render.listeners.add(watch);
  watch();
}

/**
 * Returns what fills the braces in a sentence about a suggestion.
 * @param {Table} table
 * @param {import("./suggest.js").Suggestion} suggestion
 * @returns {Record<string, string | number>}
 */
export function factsOf(table, { move, attack }) {
  const { map, game, options } = table;
  const way = attack ?? ("to" in move ? move : (game.occupying ?? game.shifting));
  return {
    ...("armies" in move && { n: move.armies }),
    ...("territory" in move && { from: table.place(move.territory) }),
    ...(way && { from: table.place(way.from), to: table.place(way.to) }),
    ...(attack && {
      odds: percent(attack.odds, 0),
      owner: table.name(game.owners[attack.to]),
      region: regionName(map, map.territories[attack.to].continent, options.locale),
    }),
  };
}
