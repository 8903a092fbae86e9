/** Fetches the parts that are not in the first load, before they are needed. */

/** @import { Table } from "./types.js" */

/** How long after opening the table fetches its battles and routes, unless it is touched sooner. */
const PREFETCH_MS = 3000;

/** Sees that a table can attack and draw routes even if the connection then goes. @param {Table} table */
export function prefetchForPlay(table) {
  function fetch() {
    if (table.options.tv) table.wantBattles();
    else table.loadUnasked(() => table.loadRoutes());
  }
  table.timers.prefetch = window.setTimeout(() => table.game?.phase === "over" || fetch(), PREFETCH_MS);
  for (const type of ["pointerdown", "keydown"]) table.parts.map.addEventListener(type, fetch, { once: true });
}

/**
 * Fetches the results, the review, the replay and what lies deepest beneath them side by side. Each would otherwise
 * be asked for only when the last had come, and a round trip later.
 * Whatever fails here is asked for again by the part that needs it.
 * @param {Table} table
 */
export function prefetchForEnding({ options }) {
  Promise.allSettled([
    options.loadPanelWords?.(),
    import("./panels/open.js"),
    import("./panels/results.js"),
    import("./record/history.js"),
    import("./record/viewer.js"),
    import("../rules/luck.js"),
    ...(options.record === false
      ? []
      : [import("./review/review.js"), import("../rules/review/index.js"), import("../rules/chances/index.js")]),
  ]);
}
