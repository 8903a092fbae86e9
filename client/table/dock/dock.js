import { offers } from "../advice.js";
import { button, h, icon, PRIMARY } from "../dom.js";
import { ICONS } from "../icons.js";
import { nextRoundOf } from "../turn-order.js";
import { capitalDock, placer, placingDock, tradingDock } from "./placing.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").DockView} DockView */

/** The part of a turn that each phase belongs to. @type {Record<string, string>} */
export const STEPS = {
  setUp: "Place",
  reinforce: "Place",
  attack: "Attack",
  occupy: "Attack",
  fortify: "Fortify",
  shift: "Fortify",
};

/**
 * Who has won, as a sentence.
 * @param {Table} table
 * @param {import("../types.js").TenkaGame} game
 */
export function verdict(table, game) {
  const winners = table.winners(game);
  if (!winners.length) return table.say("verdictNobody");
  if (table.state.mine.length === 1 && winners.join() === table.state.mine.join()) return table.say("verdictYou");
  return table.say("verdict", { n: winners.length, names: table.list(winners.map((seat) => table.name(seat))) });
}

/**
 * What must be said wherever the verdict is: that the board did not decide it, and that a computer played for a winner.
 * @param {Table} table
 */
export function caveats({ state: { outcome, winners }, say, name }) {
  if (!outcome) return [];
  const { endedBy, results, ruling } = outcome;
  const by = ruling && say(`ruler.${ruling.by}`);
  const how = by ? say(ruling.name ? "ruledByNamed" : "ruledBy", { by, name: ruling.name }) : say("walkover");
  const helped = (winners ?? []).filter((seat) => results[seat].standInTurns);
  const turns = helped.map((seat) => say("wonWithStandIn", { name: name(seat), n: results[seat].standInTurns }));
  return endedBy === "board" ? turns : [how, ...turns];
}

/**
 * Tells a waiting player which mark is theirs, how soon they play, and that they can plan.
 * @param {Table} table
 * @param {number} seat
 */
function standing(table, seat) {
  const { game, say, mark } = table;
  const { out, toPlay } = game;
  const order = out.map((_, n) => (toPlay + n) % out.length).filter((other) => !out[other]);
  const line = say(out[seat] ? "youAreOut" : nextRoundOf(game, seat) > game.rounds ? "youAreDone" : "youAre", {
    n: order.indexOf(seat),
  });
  const planned = table.draft.staged.flat().length;
  const plan = placer(table, true)?.planning && say(planned ? "planCount" : "planHint", { n: planned });
  return h("p", "tk-standing", mark(seat), line, plan && ` ${plan}`);
}

/**
 * The key of the words for what another player is doing.
 * @param {Table} table
 */
function doing({ game, state, pacer }) {
  const { connected, standIn, note } = state.seats[game.toPlay] ?? {};
  const at = game.moves.length;
  if (standIn === "late") return "watchLate";
  // The paced picture may still be in a turn that the stand-in has finished.
  if (standIn || state.standIns?.some(([from, to]) => from <= at && at < to)) return "watchStandIn";
  return connected === false && !note && !pacer.behind() ? "watchAway" : `watch${STEPS[game.phase] ?? "Capital"}`;
}

/**
 * @param {Table} table
 * @returns {DockView}
 */
function myDock(table) {
  const { game } = table;
  if (game.phase === "capital") return capitalDock(table);
  if (game.phase === "reinforce") return tradingDock(table);
  if (table.battles) return table.battles.dock();
  const { say } = table;
  if (table.battlesFetch !== "failing") return { line: say("promptHeld") };
  // A player who lost the connection just after opening the page can still finish the turn.
  const kind = game.phase === "attack" ? "endAttack" : "endTurn";
  return {
    line: say("promptHeld"),
    detail: h("p", "tk-note", say("partMissing")),
    buttons:
      /attack|fortify/.test(game.phase) &&
      button(kind, say(kind === "endAttack" ? "stopAttacking" : kind), () => table.send({ kind })),
  };
}

/**
 * What the dock says and offers now.
 * @param {Table} table
 * @returns {DockView}
 */
export function dockView(table) {
  const { game, say, state, options } = table;
  const name = table.name(game.toPlay);
  const news = h("p", "tk-note tk-news", table.messages.lastMove);

  if (game.phase === "over") {
    return {
      line: verdict(table, game),
      detail: caveats(table).length ? h("p", "tk-note", caveats(table).join(say("sentenceGap"))) : news,
      buttons: [
        options.record !== false && button("replay", say("replayTitle"), () => table.replay({ play: true })),
        button("results", say("resultsTitle"), () => table.panel("results"), PRIMARY),
      ],
    };
  }
  // A game that was given up has an empty list of winners, and nobody is to play.
  if (state.winners?.length === 0) return { line: say("verdictNobody"), detail: news };
  if (table.needsHandover()) {
    return {
      line: say("passTo", { name }),
      detail: h("p", "tk-note", say("notePass")),
      buttons: button("seat", say("takeDevice", { name }), () => table.takeDevice(), PRIMARY),
    };
  }

  const placing = (table.acting() || !state.status) && placer(table);
  const offer = state.offer && button("offer", state.offer, () => options.onOffer?.());
  /** @type {DockView} */
  let view;
  const route = table.routes?.dock();
  if (route) view = route;
  else if (placing) view = placingDock(table, placing);
  else if (table.acting()) view = myDock(table);
  else if (state.status) {
    const { line, note } = state.status;
    view = {
      line: line ?? say(doing(table), { name }),
      detail: [!line && news, note && h("p", line ? "tk-note" : "tk-standing", note)],
      buttons: !state.mine.length && offer,
    };
  } else {
    const mine = state.mine.includes(game.toPlay);
    const skippable = table.pacer.behind() || !!(options.onSkip && state.seats[game.toPlay]?.computer);
    const buttons = skippable
      ? button("skip", [say("skipAhead"), icon(ICONS.next)], () => table.skip())
      : !mine && offer;
    view = {
      line: say(mine ? (state.waiting ? "promptWaiting" : "promptHeld") : doing(table), { name }),
      detail: [news, !mine && !buttons && state.mine.length === 1 && standing(table, state.mine[0])],
      buttons,
    };
  }
  if (
    table.acting() &&
    !route &&
    !(game.phase === "setUp" && state.queued.length) &&
    (state.mine.length > 1 || /capital|setUp|reinforce/.test(game.phase))
  ) {
    view.line = say(state.mine.length > 1 ? "turnOf" : "turnYours", { name, prompt: view.line });
  }

  const holder = table.holder();
  if (holder !== null && table.hasCards()) {
    const n = game.hands[holder].length;
    view.aside ||= button("cards", [icon(ICONS.cards), n], () => table.panel("cards"), {
      class: "tk-button tk-hand-button",
      "aria-label": say("cardsHeld", { n }),
      "data-set": offers(game, holder).length > 0,
    });
  }
  return view;
}
