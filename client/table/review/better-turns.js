import { readTenkaMove } from "../../rules/moves.js";
import { button, h, patch } from "../dom.js";
import { ownSeats } from "../record/history.js";
import { points, tellPlan } from "./sentences.js";
import { landsTouched, turnMap } from "./turn-map.js";

/** @import { TurnSpan } from "../../rules/review/index.js" */
/** @import { Table, TenkaMove } from "../types.js" */

/** @typedef {TurnSpan & {played: number, better: number, moves: unknown[]}} Alternative */

/**
 * The part of a review that a relay works out: what its strongest computer would have done in the costliest turns.
 * Nothing is sent until its button is pressed.
 * @param {Table} table @param {import("./review.js").Figures} figures @param {(at: number) => void} open
 */
export function betterTurns(table, figures, open) {
  const { say } = table;
  const { history } = figures;
  const node = h("div", { class: "tk-review", "aria-live": "polite", tabindex: -1 });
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
    // The button is about to go, and would take the keyboard's place in the dialog with it.
    if (node.matches(":focus-within")) node.focus({ preventScroll: true });
    patch(node, title(), h("p", "tk-note", say("reviewThinking")));
    try {
      figures.asked ??= table.options.askRelayForReview?.(table.game, figures.wanted);
      const all = (await figures.asked)?.alternatives ?? [];
      const own = ownSeats(table);
      const shown = all.filter(({ seat }) => !own.length || own.includes(seat));
      patch(node, title(), shown.length ? shown.map(compare) : h("p", "tk-note", say("reviewNoBetter")));
    } catch (error) {
      figures.asked = undefined;
      offer(h("p", "tk-problem", /** @type {Error} */ (error).message));
    }
  }

  /** @param {Node} [problem] */
  const offer = (problem) => patch(node, problem, button("ask-review", say("reviewAsk"), ask));
  if (figures.asked) ask();
  else offer();
  return node;
}
