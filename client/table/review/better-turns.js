import { readTenkaMove } from "../../rules/moves.js";
import { button, h, patch } from "../dom.js";
import { points, tellPlan } from "./sentences.js";
import { landsTouched, turnMap } from "./turn-map.js";

/** @import { History, TurnSpan } from "../../rules/review/index.js" */
/** @import { Table, TenkaMove } from "../types.js" */

/** @typedef {TurnSpan & {played: number, better: number, moves: unknown[]}} Alternative */

/**
 * The part of a review that a relay works out: what its strongest computer would have done in the costliest turns.
 * Nothing is sent until its button is pressed.
 * @param {Table} table @param {History} history @param {(at: number) => void} open
 */
export function betterTurns(table, history, open) {
  const { say } = table;
  const node = h("div", { class: "tk-review", "aria-live": "polite" });
  const title = () => h("h3", null, say("reviewBetter"));

  /** @param {Alternative} turn */
  function compare({ at, until, round, seat, played, better, moves }) {
    const theirs = /** @type {TenkaMove[]} */ (moves.map(readTenkaMove));
    const own = history.entries.slice(at, until).map(({ move }) => move);
    const framed = landsTouched([...own, ...theirs]);
    /** @type {(key: string, turn: TenkaMove[]) => Node} */
    const picture = (key, turn) =>
      button(
        `${key}-${at}`,
        [h("b", null, say(key)), turnMap(table, history.games[at], turn, framed)],
        () => open(at),
        {
          class: "tk-moment",
        },
      );
    return h(
      "div",
      "tk-box tk-better",
      h("p", null, say("reviewLead", { round, name: table.name(seat), n: points(table, seat, better - played, 5) })),
      h("div", "tk-review-cards", picture("reviewPlayed", own), picture("reviewComputer", theirs)),
      h("p", "tk-note", tellPlan(table, theirs)),
    );
  }

  async function ask() {
    patch(node, title(), h("p", "tk-note", say("reviewThinking")));
    try {
      const all = (await table.options.askRelayForReview?.(table.game, () => !table.destroyed))?.alternatives ?? [];
      const { mine } = table.state;
      const shown = all.filter(({ seat }) => !mine.length || mine.includes(seat));
      patch(node, title(), shown.length ? shown.map(compare) : h("p", "tk-note", say("reviewNoBetter")));
    } catch (error) {
      offer(h("p", "tk-problem", /** @type {Error} */ (error).message));
    }
  }

  /** @param {Node} [problem] */
  const offer = (problem) => patch(node, problem, button("ask-review", say("reviewAsk"), ask));
  offer();
  return node;
}
