import { chancesByTurn, swings, turningPoints } from "../../rules/review/index.js";
import { adoptStyles } from "../adopt-styles.js";
import { button, h, patch } from "../dom.js";
import { nameTag } from "../players.js";
import { historyOf } from "../record/history.js";
import { betterTurns } from "./better-turns.js";
import { chancesChart } from "./chances-chart.js";
import { points, tellLuck, tellTurn } from "./sentences.js";
import { REVIEW_CSS } from "./styles.js";
import { turnMap } from "./turn-map.js";

/** @import { Swing } from "../../rules/review/index.js" */
/** @import { Table } from "../types.js" */

const SLICE_MS = 12;

/** Each table's latest review, which outlasts its dialog. @type {WeakMap<Table, {key: string, node: HTMLElement}>} */
const kept = new WeakMap();

/**
 * Runs a generator to its end in slices, between which the page answers taps.
 * @template T
 * @param {Generator<undefined, T>} work @param {() => boolean} wanted
 */
async function inSlices(work, wanted) {
  while (wanted()) {
    for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  return undefined;
}

/**
 * One player's swing as three bars from a common zero, and their luck in words.
 * @type {(table: Table, seat: number, players: Swing[]) => Node}
 */
function swingCard(table, seat, players) {
  const parts = /** @type {const} */ (["dice", "choices", "others"]);
  const longest = Math.max(...players.flatMap((player) => parts.map((part) => Math.abs(player[part]))), 0.1);
  const bars = parts.map((part) => {
    const [value, n] = [players[seat][part], points(table, seat, players[seat][part])];
    const [from, to] = [Math.min(value, 0), Math.max(value, 0)].map((end) => 50 + (50 * end) / longest);
    const style = `--from:${from}%;--to:${to}%;--bar:var(--tk-${value < 0 ? "attack" : "accent"})`;
    const figure = h("b", null, `${n < 0 ? "−" : n ? "+" : ""}${Math.abs(n)}`);
    return h(
      "p",
      null,
      h("span", null, table.say(`swing${part[0].toUpperCase()}${part.slice(1)}`)),
      h("i", { style }),
      figure,
    );
  });
  return h("div", "tk-box tk-swing", nameTag(table, seat), bars, h("p", "tk-note", tellLuck(table, players[seat])));
}

/** @param {Table} table */
function buildReview(table) {
  const { game, say } = table;
  const history = historyOf(table);
  const chances = chancesByTurn(history);
  const moments = turningPoints(history, chances);
  const seats = [...new Set([...table.state.mine, ...game.players.keys()])];
  const players = h("div", "tk-review-cards", h("p", "tk-note", say("reviewWeighing")));

  /** Opens the replay, and comes back to the same place in the review afterwards. @param {number} at */
  function open(at) {
    const { scrollTop = 0 } = node.closest(".tk-sheet-body") ?? {};
    const onClose = () => table.panel("results").then(() => node.closest(".tk-sheet-body")?.scrollTo(0, scrollTop));
    table.replay({ at, onClose });
  }

  const cards = moments.map((turn, index) => {
    const moves = history.entries.slice(turn.at, turn.until).map(({ move }) => move);
    const sentence = h("span", null, h("i", null, index + 1), tellTurn(table, turn, chances));
    const picture = turnMap(table, history.games[turn.at], moves);
    return button(`moment-${index}`, [picture, sentence], () => open(turn.at), { class: "tk-moment" });
  });
  const key = seats.map((seat) => nameTag(table, seat));
  const node = h(
    "div",
    "tk-review",
    h("h3", null, say("reviewChances")),
    h(
      "div",
      "tk-box",
      chancesChart(table, chances, moments, open),
      h("div", "tk-key", key),
      h("p", "tk-note", say("reviewTap")),
    ),
    cards.length > 0 && [h("h3", null, say("reviewTurning")), h("div", "tk-review-cards", cards)],
    h("h3", null, say("reviewSwing")),
    players,
    table.options.askRelayForReview && !table.options.tv && betterTurns(table, history, open),
    h("p", "tk-note", say("reviewCaveat")),
  );
  const wanted = () => !table.destroyed && kept.get(table)?.node === node;
  setTimeout(async () => {
    const found = await inSlices(swings(game, history, chances), wanted);
    if (found) patch(players, ...seats.map((seat) => swingCard(table, seat, found)));
  });
  return node;
}

/**
 * Returns the review of the finished game on a table. It is worked out in the browser, once for each game and language.
 * @param {Table} table
 */
export function reviewOf(table) {
  const { game, options } = table;
  const key = JSON.stringify([
    game.seed,
    game.moves.length,
    game.armies,
    table.names(),
    options.locale,
    !options.askRelayForReview,
  ]);
  const earlier = kept.get(table);
  const node = earlier?.key === key ? earlier.node : buildReview(table);
  adoptStyles(table.parts.root, REVIEW_CSS);
  kept.set(table, { key, node });
  return node;
}
