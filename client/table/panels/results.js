import { luckOf } from "../../rules/luck.js";
import { progress, sideOf } from "../../rules/rules.js";
import { missionSentence } from "../../rules/sentences.js";
import { armiesHeld, countOf, scoreOf, territoriesHeld } from "../../rules/turn.js";
import { caveats, verdict } from "../dock/dock.js";
import { afterPaint, h, idleAfterPaint, patch, still } from "../dom.js";
import { watchForChange } from "../draw.js";
import { hasResigned, nameTag } from "../players.js";
import { historyOf } from "../record/history.js";
import { withRuleWords } from "../rule-words.js";
import { chart } from "./chart.js";

/** @import { Strings, Table, TenkaGame } from "../types.js" */
/** @typedef {(game: TenkaGame, seat: number) => number} Count */

/** The last throw is left in view for this long before the results cover it. */
const LAST_LOOK_MS = 1200;

/** The review, once it has been fetched. @type {typeof import("../review/review.js") | undefined} */
let reviewing;
/** The games whose standings have been painted, by their moves. @type {WeakSet<TenkaGame["moves"]>} */
const painted = new WeakSet();

/** @type {Count} */
const landsHeld = (game, seat) => territoriesHeld(game.owners, seat);

/** Whether the game ended after its last round, and not by a conquest or with no winner on the board. @param {TenkaGame} game */
const wasCounted = (game) => game.winners.length > 0 && !/attack|blitz|occupy/.test(game.moves.at(-1)?.kind ?? "");

/** @type {Count[]} The lands and armies that a seat finished with, which under the even order the map may not show. */
const FINAL = [landsHeld, armiesHeld].map(
  (held, n) => (game, seat) => (wasCounted(game) ? countOf(game, seat).slice(-2)[n] : held(game, seat)),
);

/**
 * Why the board's winners won it.
 * @param {Table} table
 */
function boardReason({ game, say }) {
  const { winners, players, out, round } = game;
  const [winner] = winners;
  const rivals = [...players.keys()].filter((seat) => !winners.includes(seat));
  const standing = progress(game, winner);
  if (!wasCounted(game)) {
    if (standing?.goal === "missions" && standing.have >= standing.need) return say("wonMission", { round });
    return say(rivals.every((seat) => out[seat]) ? "wonOutright" : "wonCapitals", { round });
  }

  const score = scoreOf(game, winner);
  const [lands, armies] = score.slice(-2);
  const values = { round, lands, armies };
  if (winners.length > sideOf(game, winner).length) return say("wonShared", values);
  const level = rivals.filter((seat) => !game.capitals || scoreOf(game, seat)[0] === score[0]);
  if (!level.length) return say("wonOnCapitals", { round, n: score[0] });
  return say(level.some((seat) => scoreOf(game, seat).at(-2) === lands) ? "wonOnArmies" : "wonOnLands", values);
}

/**
 * Why the winners won, and why someone who won the board did not.
 * @param {Table} table
 */
function reason(table) {
  const { game, say } = table;
  const passedOver = game.winners.filter((seat) => hasResigned(table, seat));
  const { results } = table.state.outcome ?? {};
  const gaveUp = passedOver.every((seat) => results?.[seat].forfeited) ? "wonButForfeited" : "wonButResigned";
  const names = table.list(passedOver.map((seat) => table.name(seat)));
  return [
    passedOver.length < game.winners.length && boardReason(table),
    game.counts && wasCounted(game) && say("countedInTurn"),
    passedOver.length && say(gaveUp, { names }),
    !game.winners.length && say("endedInRound", { round: game.round }),
  ]
    .filter(Boolean)
    .join(say("sentenceGap"));
}

/**
 * The players in their final order, with their luck and, where there were any, their missions.
 * @param {Table} table
 * @param {number[]} ranked
 * @param {ReturnType<typeof luckOf>} luck
 * @param {Strings} words
 */
function standings(table, ranked, luck, words) {
  const { game, say, options } = table;
  const rows = ranked.map((seat) => {
    // A knock-out that was never the holder's to make has become a count of lands.
    const mission = game.missions && progress(game, seat)?.mission;
    const winner = table.winners(game).includes(seat);
    const { place, standInTurns: n } = table.state.outcome?.results[seat] ?? {};
    const notes = [hasResigned(table, seat) && table.state.seats[seat].note, n && say("standInTurns", { n })];
    const { luck: gain, won, expected } = luck[seat];
    return h(
      "tr",
      { class: "tk-player", "data-moving": winner, "data-out": game.out[seat] && !winner },
      h(
        "th",
        { scope: "row" },
        h(
          "div",
          "tk-placed",
          place && h("b", { role: "img", "aria-label": say("placeLabel", { place }) }, place),
          nameTag(table, seat),
        ),
        notes.map((note) => !!note && h("small", null, note)),
        mission &&
          h("small", null, missionSentence({ ...game, players: table.names() }, mission, words, options.locale)),
      ),
      FINAL.map((count) => h("td", null, count(game, seat))),
      h(
        "td",
        { title: say("luckOf", { won, expected: expected.toFixed(1) }) },
        `${gain < -0.05 ? "−" : "+"}${Math.abs(gain).toFixed(1)}`,
      ),
    );
  });
  const columns = ["playersTitle", "columnLands", "columnArmies", "columnLuck"];
  const head = h(
    "tr",
    null,
    columns.map((key) => h("th", { scope: "col" }, say(key))),
  );
  return h(
    "div",
    "tk-box",
    h("table", "tk-players", h("thead", null, head), h("tbody", null, rows)),
    h("p", "tk-note tk-legend", say("luckNote")),
  );
}

/**
 * Who won and why, the final standings, and how the game went round by round.
 * @param {Table} table
 * @returns {Promise<import("./open.js").Panel | undefined>}
 */
export async function resultsPanel(table) {
  const { say, options } = table;
  const words = (table.game.missions && (await table.load(() => withRuleWords(options.strings, options.locale)))) || {};
  const { game } = table;
  if (game.phase !== "over") return undefined;
  const [top, places, rest] = [h("div", "tk-verdict"), h("div", "tk-panel"), h("div", "tk-charts")];
  const review = h("div");
  const { games } = historyOf(table);
  const luck = luckOf(game);
  const dealt = games.find(({ phase }) => phase === "reinforce") ?? game;
  const byRound = [dealt, ...games.filter((now, n) => now.round > (games[n - 1]?.round ?? 1)), game];
  const seats = [...game.players.keys()];
  /** @type {Count[]} */
  const order = [
    (_, seat) => -(table.state.outcome?.results[seat].place ?? 0),
    (_, seat) => Number(table.winners(game).includes(seat)),
    (_, seat) => Number(!hasResigned(table, seat)),
    (_, seat) => Number(game.winners.includes(seat)),
    ...FINAL,
    (_, seat) => games.filter(({ out }) => !out[seat]).length,
  ];
  const ranked = [...seats].sort((a, b) => order.map((count) => count(game, b) - count(game, a)).find(Boolean) ?? 0);
  const series = (/** @type {Count} */ count) => seats.map((seat) => byRound.map((now) => count(now, seat)));
  const newLook = watchForChange();
  /** Whether the charts at the bottom are due. A dialog that is opened again is scrolled, and needs its whole height. */
  let settled = painted.has(game.moves);

  function draw() {
    // A rematch or a new deal leaves nothing to show.
    if (table.game.phase !== "over") return table.modal?.close();
    patch(
      top,
      h("div", "tk-winners", table.winners(game).map(table.mark)),
      h("h3", null, verdict(table, game)),
      caveats(table).map((caveat) => h("p", "tk-caveat", caveat)),
      h("p", "tk-note", reason(table)),
    );
    patch(places, standings(table, ranked, luck, words));
    if (settled && newLook(table.render.optionsVersion, table.names())) {
      patch(
        rest,
        chart(table, say("chartLands"), series(landsHeld)),
        chart(table, say("chartArmies"), series(armiesHeld)),
      );
    }
    const node = painted.has(game.moves) && reviewing?.reviewOf(table);
    if (node && node.parentNode !== review) review.replaceChildren(node);
  }

  // The standings wait for neither the review's code nor its figures. It leads into the replay, so it needs the record.
  afterPaint(async () => {
    if (options.record === false) return;
    reviewing ??= await table.loadUnasked(() => import("../review/review.js"));
    painted.add(game.moves);
    table.redraw();
  });

  idleAfterPaint().then(() => {
    settled = true;
    table.redraw();
  });

  const { end, smallPrint } = table.parts.slots;
  return { title: "resultsTitle", parts: [top, places, end, review, rest, smallPrint], draw };
}

/**
 * The results as they open by themselves, unless the player is by then looking at something else.
 * @param {Table} table
 */
export async function endingPanel(table) {
  if (table.messages.lastMove && !still()) {
    await new Promise((resolve) => {
      table.timers.ending = window.setTimeout(resolve, LAST_LOOK_MS);
    });
  }
  // An offer to catch up that was never answered must not keep the results away.
  if (table.parts.root.querySelector("[data-panel=missed]")) table.modal?.close();
  return table.viewer || table.modal ? undefined : resultsPanel(table);
}
