import { attackDock } from "../dock/battle.js";
import { cancelButton, namesOf, oddsBar, percent, planButton, slider } from "../dock/controls.js";
import { movingDock } from "../dock/moving.js";
import { placer } from "../dock/placing.js";
import { button, h, iconButton, PRIMARY } from "../dom.js";
import { ICONS } from "../icons.js";
import { undone } from "../undone.js";
import { canThrow, routeOdds } from "./odds.js";

/** @import { DockView, Outlook, Table } from "../types.js" */
/** @import { Routes } from "./routes.js" */

/** The last chance worked out. A large one takes a while, and most drawings don't change it. */
let cached = { key: "", chance: 0 };

/** @type {typeof routeOdds} */
function chanceOf(...route) {
  const key = JSON.stringify(route);
  if (key !== cached.key) cached = { key, chance: routeOdds(...route) };
  return cached.chance;
}

/**
 * Says what is sent before the move that is lined up, if anything is.
 * @type {(table: Table, outlook: Outlook) => string}
 */
const firstWords = ({ say }, { first: [move] }) =>
  !move ? "" : move.kind === "occupy" ? say("firstMoveIn", { n: move.armies }) : say("firstPlace");

/** @param {Routes} routes */
const undoButton = (routes) =>
  iconButton("undo", ICONS.undo, routes.table.say("routeUndo"), () => routes.undo(), { class: "tk-button tk-square" });

/**
 * The dock while a route is on show.
 * @param {Routes} routes
 * @param {Outlook} outlook
 * @returns {DockView}
 */
export function routeDock(routes, outlook) {
  const { table, route } = routes;
  const [from, to] = route.lands;
  if (outlook.watching) return watchingDock(routes, outlook);
  let view;
  if (route.fortify !== null) view = fortifyingDock(routes, outlook, route.fortify);
  else if (to === undefined) {
    const prompt = outlook.game.phase === "attack" ? "promptAttackTo" : "promptFortifyTo";
    view = { line: table.say(prompt, { from: table.place(from) }), buttons: cancelButton(table) };
  } else if (route.open) view = goingDock(routes, outlook);
  else {
    view = attackDock(table, from, to, outlook);
    if (outlook.first.length) view.line = table.say("routeAttack", { to: table.place(to) });
  }
  return { ...view, line: firstWords(table, outlook) + view.line };
}

/**
 * The dock for a fortifying move, which ends the attacks too if they are still open.
 * @type {(routes: Routes, outlook: Outlook, to: number) => DockView}
 */
function fortifyingDock(routes, { game, first }, to) {
  const { table, route } = routes;
  const from = route.lands[0];
  const attacking = game.phase === "attack";
  const { fortifyArmies = game.armies[from] - 1 } = route;
  /** @type {Outlook} */
  const outlook = { game, first: attacking ? [...first, { kind: "endAttack" }] : first };
  const set = (/** @type {number} */ armies) => routes.edit({ fortify: to, fortifyArmies: armies });
  const view = movingDock(table, { from, to }, outlook, fortifyArmies, set);
  const names = namesOf(table, { from, to });
  return attacking ? { ...view, line: table.say(undone(game) ? "endUntriedAndShift" : "endAndShift", names) } : view;
}

/**
 * The dock from which a route is played: its chance, the armies to stop at, and the button that starts it.
 * @type {(routes: Routes, outlook: Outlook) => DockView}
 */
function goingDock(routes, outlook) {
  const { table, route } = routes;
  const { say } = table;
  const [mine, ...theirs] = route.lands.map((t) => outlook.game.armies[t]);
  const most = Math.max(1, mine - Math.min(2, theirs[0]), route.keep);
  const { keep } = route;
  const n = theirs.length;
  const odds = percent(chanceOf(mine, theirs, keep), 1);
  const limit = say("routeKeep", { n: keep });
  return {
    line: say(n === 2 ? "routeOddsBoth" : "routeOdds", { n, odds }),
    detail: [
      h("span", { class: "tk-note", style: "flex:0 0 9.6em;color:inherit" }, limit),
      most > 1 && slider("keep", [1, keep, most], say("routeKeepLabel"), (armies) => routes.edit({ keep: armies })),
    ],
    buttons: [
      cancelButton(table),
      undoButton(routes),
      button("go", say("routeGo", { n }), () => routes.go(outlook), {
        ...PRIMARY,
        disabled: !canThrow(mine, theirs[0], keep),
      }),
    ],
  };
}

/**
 * The dock out of turn: the odds of an attack or a route, and the way to plan armies.
 * @type {(routes: Routes, outlook: Outlook) => DockView}
 */
function watchingDock(routes, { game }) {
  const { table, route } = routes;
  const { say } = table;
  const { lands, seat } = route;
  const mySeat = table.soleSeat();
  // My planned armies count when I attack, but they won't be there when someone attacks me first.
  const { armies } = seat === mySeat ? game : table.game;
  const [mine, ...theirs] = lands.map((t) => armies[t]);
  const n = theirs.length;
  const names = { n, from: table.place(lands[0]), to: table.place(lands[n]) };
  const words = say(n > 1 ? "oddsToTakeAll" : "oddsToTake", { mine, theirs: theirs.reduce((a, b) => a + b, 0) });
  const plan = () => {
    if (!n) routes.cancel();
    table.edit({ planning: true });
  };
  return {
    seat,
    line: say(n ? "watchOdds" : "watchOddsFrom", names),
    detail: n
      ? [
          oddsBar(table, chanceOf(mine, theirs), words, seat, game.owners[lands[n]]),
          route.open ? undoButton(routes) : planButton(table, lands),
        ]
      : h("p", "tk-note", table.messages.lastMove),
    buttons: [
      button("cancel", say("watchOn"), () => routes.cancel()),
      placer(table, true) && button("plan-armies", say("planArmies"), plan),
    ],
  };
}

/**
 * The dock while a route is played.
 * @param {Routes} routes
 * @returns {DockView}
 */
export function runningDock(routes) {
  const { table, route } = routes;
  const { game, say } = table;
  const [from, to = from] = route.lands;
  const { occupying } = game;
  const mine = occupying?.to === from ? game.armies[occupying.from] - 1 : game.armies[from];
  const theirs = route.lands.slice(1).map((t) => game.armies[t]);
  const words = say(theirs.length > 1 ? "oddsToTakeAll" : "oddsToTake", {
    mine,
    theirs: theirs.reduce((a, b) => a + b, 0),
  });
  return {
    line: say("routeRunning", { n: theirs.length, to: table.place(to) }),
    detail: oddsBar(table, chanceOf(mine, theirs, route.keep), words, route.seat, game.owners[to]),
    buttons: button("stop", say("routeStop"), () => routes.cancel(), PRIMARY),
  };
}
