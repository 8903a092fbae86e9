import { chancesByTurn, swings, turningPoints } from "../../rules/review/index.js";
import { sideOf } from "../../rules/rules.js";
import { adoptStyles } from "../adopt-styles.js";
import { button, h, idleAfterPaint, patch } from "../dom.js";
import { focusedIn } from "../modal.js";
import { nameTag } from "../players.js";
import { historyOf, ownSeats } from "../record/history.js";
import { betterTurns } from "./better-turns.js";
import { chancesChart } from "./chances-chart.js";
import { points, tellLuck, tellTurn } from "./sentences.js";
import { REVIEW_CSS } from "./styles.js";
import { turnMap } from "./turn-map.js";

/** @import { Chances, History, Swing, TurningPoint } from "../../rules/review/index.js" */
/** @import { Table } from "../types.js" */

/**
 * What has been worked out about one game.
 * @typedef {object} Figures
 * @property {string} key Tells this game from any other.
 * @property {History} history
 * @property {Chances[]} chances
 * @property {Promise<Swing[] | undefined>} swings
 * @property {() => boolean} wanted Whether work on this game should go on.
 * @property {ReturnType<NonNullable<Table["options"]["askRelayForReview"]>>} [asked] The relay's part, once asked for.
 * @property {{look: string, node: HTMLElement}} [drawn]
 */

const SLICE_MS = 12;

/** Each table's latest review, which outlasts its dialog. @type {WeakMap<Table, Figures>} */
const kept = new WeakMap();

/**
 * Runs a generator to its end in slices, between which the page answers taps. It begins after the next painting.
 * @template T
 * @param {Generator<undefined, T>} work @param {() => boolean} wanted
 */
async function inSlices(work, wanted) {
  await idleAfterPaint();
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

/** @param {Table} table @param {Figures} figures */
function drawReview(table, figures) {
  const { game, say } = table;
  const { history, chances } = figures;
  const moments = turningPoints(history, chances);
  const seats = [...new Set([...ownSeats(table), ...game.players.keys()])];
  const players = h("div", "tk-review-cards", h("p", "tk-note", say("reviewWeighing")));

  /** Opens the replay, and comes back to the same place in the review afterwards. @param {number} at */
  function open(at) {
    const { scrollTop = 0 } = node.closest(".tk-sheet-body") ?? {};
    const opener = focusedIn(node);
    async function onClose() {
      await table.panel("results");
      figures.drawn?.node.closest(".tk-sheet-body")?.scrollTo(0, scrollTop);
      opener?.focus({ preventScroll: true });
    }
    table.replay({ at, onClose });
  }

  /** @type {(turn: TurningPoint, index: number) => Node} */
  const card = (turn, index) => {
    const moves = history.entries.slice(turn.at, turn.until).map(({ move }) => move);
    const sentence = h("span", null, h("i", null, index + 1), tellTurn(table, turn, chances));
    const picture = turnMap(table, history.games[turn.at], moves);
    return button(`moment-${index}`, [picture, sentence], () => open(turn.at), { class: "tk-moment" });
  };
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
  );
  // The chart doesn't wait for what is below it.
  idleAfterPaint().then(() => {
    if (!figures.wanted() || table.game.phase !== "over") return;
    const below = [
      ...(moments.length ? [h("h3", null, say("reviewTurning")), h("div", "tk-review-cards", moments.map(card))] : []),
      h("h3", null, say("reviewSwing")),
      players,
      table.options.askRelayForReview && !table.options.tv && betterTurns(table, figures, open),
      sideOf(game, 0).length > 1 && h("p", "tk-note", say("reviewTeams")),
      h("p", "tk-note", say("reviewCaveat")),
    ];
    node.append(...below.filter((part) => !!part));
  });
  figures.swings.then((found) => found && patch(players, ...seats.map((seat) => swingCard(table, seat, found))));
  return node;
}

/** @type {(table: Table, key: string) => Figures} */
function workOut(table, key) {
  const history = historyOf(table);
  const chances = chancesByTurn(history);
  const wanted = () => !table.destroyed && kept.get(table)?.key === key;
  return { key, history, chances, wanted, swings: inSlices(swings(table.game, history, chances), wanted) };
}

/**
 * Returns the review of the finished game on a table, unless it ended before its first turn. The figures are worked out
 * in the browser, once for each game, and are drawn again if the words, the colours or the names change.
 * @param {Table} table
 */
export function reviewOf(table) {
  const { game } = table;
  const key = JSON.stringify([game.seed, game.moves.length, game.armies]);
  const earlier = kept.get(table);
  const figures = earlier?.key === key ? earlier : workOut(table, key);
  kept.set(table, figures);
  if (figures.chances.length < 2) return undefined;
  const look = JSON.stringify([table.render.optionsVersion, table.names(), ownSeats(table)]);
  if (figures.drawn?.look !== look) figures.drawn = { look, node: drawReview(table, figures) };
  adoptStyles(table.parts.root, REVIEW_CSS);
  return figures.drawn.node;
}
