import { marksFor, NO_CHOICE } from "../rules/taps.js";
import { landsOf, sources } from "./advice.js";
import { dockView, STEPS } from "./dock/dock.js";
import { placer } from "./dock/placing.js";
import { h, iconButton, patch } from "./dom.js";
import { ICONS } from "./icons.js";
import { playersPanel, playersStrip } from "./players.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").TenkaGame} TenkaGame */

/** What each table's heading and players were last drawn from. @type {WeakMap<Table, unknown[]>} */
const standings = new WeakMap();

/**
 * @param {Table} table
 * @param {TenkaGame} game
 */
function drawBoard(table, game) {
  const { draft, viewer } = table;
  const placing = viewer ? null : placer(table);
  const acting = !viewer && table.acting();
  const fighting = ["attack", "blitz"].includes(game.moves.at(-1)?.kind ?? "") ? game.lastRoll : null;
  const armies = [...game.armies];
  /** @type {Record<number, number>} */
  const staged = {};
  for (const t of viewer ? [] : [...(game.phase === "setUp" ? table.state.queued : []), ...draft.staged.flat()]) {
    staged[t] = (staged[t] ?? 0) + 1;
    armies[t]++;
  }

  let marks = marksFor(game, acting ? draft.choice : NO_CHOICE);
  if (placing) marks = { chosen: draft.staged.flat().at(-1) ?? null, reach: [], target: null };
  else if (game.phase === "capital") marks = { chosen: acting ? draft.choice.placedOn : null, reach: [], target: null };
  else if (!acting && fighting) marks = { chosen: fighting.from, reach: [], target: fighting.to };
  let hints = placing?.left ? landsOf(game, placing.seat) : [];
  if (acting && game.phase === "capital") hints = landsOf(game, game.toPlay);
  else if (acting && marks.chosen === null && /attack|fortify/.test(game.phase)) hints = sources(game);

  table.board?.draw({
    owners: game.owners,
    armies,
    players: game.players.map((_, seat) => table.name(seat)),
    marks,
    hints,
    capitals: game.capitals,
    staged,
  });
}

/**
 * @param {Table} table
 * @param {TenkaGame} game
 */
function heading(table, game) {
  const { say } = table;
  const steps = ["Place", "Attack", "Fortify"].map((step) =>
    h("span", { "aria-current": STEPS[game.phase] === step && "step" }, say(`step${step}`)),
  );
  const round = say("roundOf", { n: game.round, of: game.rounds });
  return [
    iconButton("menu", ICONS.menu, say("menuTitle"), () => table.panel("menu"), { "aria-haspopup": "dialog" }),
    h(
      "div",
      "tk-title",
      h("b", null, /capital|setUp/.test(game.phase) ? say("settingUp") : round),
      h("span", "tk-steps", game.phase === "over" ? say("gameOver") : steps),
    ),
    iconButton("help", ICONS.help, say("helpTitle"), () => table.panel("help"), { "aria-haspopup": "dialog" }),
  ];
}

/**
 * Brings every part of the table up to date, touching only what differs.
 * @param {Table} table
 */
export function drawTable(table) {
  const { parts, viewer, state } = table;
  const game = viewer?.game() ?? table.game;
  const over = game.phase === "over";
  const queued = game.phase === "setUp" && state.queued.length > 0;
  const mine = !queued && (table.acting() || table.curtained());
  const facts = {
    phase: game.phase,
    moves: viewer?.at() ?? game.moves.length,
    toPlay: game.toPlay,
    turn: viewer ? "replay" : over ? "over" : mine ? "mine" : "theirs",
  };
  for (const [name, value] of Object.entries(facts)) {
    if (parts.root.dataset[name] !== `${value}`) parts.root.dataset[name] = `${value}`;
  }

  drawBoard(table, game);
  // A tap that only chooses or stages changes none of these.
  const standing = [game, state.seats, state.mine, table.edition, parts.root.dataset.layout];
  if (standing.some((part, i) => part !== standings.get(table)?.[i])) {
    standings.set(table, standing);
    patch(parts.heading, heading(table, game));
    if (parts.root.dataset.layout === "desk") patch(parts.players, playersPanel(table, game));
    else patch(parts.strip, playersStrip(table, game));
  }

  const view = viewer?.dock() ?? dockView(table);
  const seat = viewer?.seat() ?? (over ? game.winners[0] : game.toPlay);
  parts.dock.style.setProperty("--seat", table.colour(seat));
  parts.dock.classList.toggle("tk-quiet", !view.buttons);
  patch(parts.line, table.mark(seat), h("span", null, view.line));
  patch(parts.aside, view.aside);
  patch(parts.detail, view.detail);
  patch(parts.buttons, view.buttons);
  patch(parts.banner, state.blocked && h("p", null, state.blocked));
  patch(parts.notice, table.toasted && h("p", null, table.toasted));
}

/**
 * Shows the time left in the turn.
 * @param {Table} table
 */
export function drawClock({ parts: { clock }, state, say }) {
  const seconds = Math.max(0, Math.ceil(((state.deadline ?? 0) - Date.now()) / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  let text = `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  if (hours >= 24) text = say("clockDays", { d: Math.floor(hours / 24), h: hours % 24 });
  else if (hours) text = say("clockHours", { h: hours, m: minutes % 60 });
  patch(clock, !!state.deadline && [h("span", "tk-unseen", say("clockLeft")), text]);
  clock.classList.toggle("tk-urgent", seconds <= 15);
}
