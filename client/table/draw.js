import { marksFor, NO_CHOICE } from "../rules/taps.js";
import { landsOf, sources } from "./advice.js";
import { createBoard } from "./board/board.js";
import { drawClock } from "./clock.js";
import { dockView, STEPS } from "./dock/dock.js";
import { placer } from "./dock/placing.js";
import { afterPaint, h, iconButton, patch } from "./dom.js";
import { ICONS } from "./icons.js";
import { playersStrip } from "./players.js";
import { prefetchForEnding } from "./prefetch.js";
import { holdLand, tapLand } from "./tap.js";
import { threatened } from "./threats.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").TenkaGame} TenkaGame */

const TRAY_HEIGHT = 50;

/** Returns a function that says whether its arguments differ from those of its last call. */
export function watchForChange() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...now) => {
    const changed = now.some((part, i) => part !== last[i]);
    last = now;
    return changed;
  };
}

/**
 * Returns a function that calls `draw` at once or, if a move is being shown, when that has been painted. The eye is on the
 * board and the dice then, and they shouldn't wait for figures elsewhere.
 * @type {(table: Table, draw: () => void) => () => void}
 */
export function behindMoves(table, draw) {
  let due = false;
  return () => {
    if (due) return;
    if (!table.moves.undrawn.length) return draw();
    due = true;
    afterPaint(() => {
      due = false;
      if (!table.destroyed) draw();
    });
  };
}

/**
 * @param {Table} table
 * @param {TenkaGame} game
 * @param {boolean} [hurried] Whether a full drawing is to follow.
 */
function drawBoard(table, game, hurried) {
  const { draft, viewer } = table;
  const placing = viewer ? null : placer(table);
  const acting = !viewer && table.acting();
  const fighting = ["attack", "blitz"].includes(game.moves.at(-1)?.kind ?? "") ? game.lastRoll : null;
  const armies = [...game.armies];
  /** @type {Record<number, number>} */
  const staged = {};
  for (const t of viewer ? [] : [...(game.phase === "setUp" ? table.state.queued : []), ...draft.staged.flat()]) {
    staged[t] = (staged[t] ?? 0) + 1;
    // Armies planned out of turn are not there for the battles on show.
    if (game.phase === "setUp" || table.state.mine.includes(game.toPlay)) armies[t]++;
  }

  let marks = marksFor(game, acting ? draft.choice : NO_CHOICE);
  if (placing) marks = { chosen: draft.staged.flat().at(-1) ?? null, reach: [], target: null };
  else if (game.phase === "capital") marks = { chosen: acting ? draft.choice.placedOn : null, reach: [], target: null };
  else if (!acting && fighting) marks = { chosen: fighting.from, reach: [], target: fighting.to };
  let hints = placing?.left ? landsOf(game, placing.seat) : [];
  if (acting && game.phase === "capital") hints = landsOf(game, game.toPlay);
  else if (acting && marks.chosen === null && /attack|fortify/.test(game.phase)) hints = sources(game);

  const seat = viewer ? null : (table.holder() ?? (acting ? game.toPlay : null));
  const own = seat === null || game.phase === "over" ? [] : landsOf(game, seat);

  const position = {
    owners: game.owners,
    armies,
    players: table.names(),
    marks,
    hints,
    own,
    // In the player's own battles the threats change with every throw, and nothing can be done about them yet.
    threatened: seat === game.toPlay && STEPS[game.phase] === "Attack" ? [] : threatened(game, own, armies),
    capitals: game.capitals,
    staged,
    ...(viewer ? null : table.routes?.picture()),
  };
  table.board?.draw(position, hurried);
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
 * Says on the root element how the game stands, for styles and for the page around it.
 * @param {Table} table
 * @param {TenkaGame} game
 */
function drawFacts(table, game) {
  const { parts, viewer, state } = table;
  const over = game.phase === "over";
  const queued = game.phase === "setUp" && state.queued.length > 0;
  const mine = !queued && (table.acting() || table.needsHandover());
  const facts = {
    phase: game.phase,
    moves: viewer?.at() ?? game.moves.length,
    toPlay: game.toPlay,
    turn: viewer ? "replay" : over ? "over" : mine ? "mine" : "theirs",
  };
  for (const [name, value] of Object.entries(facts)) {
    if (parts.root.dataset[name] !== `${value}`) parts.root.dataset[name] = `${value}`;
  }
}

/**
 * @param {Table} table
 * @param {TenkaGame} game
 */
function drawHeading(table, game) {
  const { parts } = table;
  patch(parts.heading, heading(table, game));
  // The goal's words come late. Its room is kept from the start, or the map would move under a finger.
  parts.goal.hidden = !game.rules;
}

/**
 * @param {Table} table
 * @param {TenkaGame} game
 */
function drawDock(table, game) {
  const { parts, viewer, state } = table;
  const view = viewer?.dock() ?? dockView(table);
  const seat =
    viewer?.seat() ?? view.seat ?? (game.phase === "over" ? (table.winners(game)[0] ?? game.toPlay) : game.toPlay);
  parts.dock.style.setProperty("--seat", table.colour(seat));
  parts.dock.classList.toggle("tk-quiet", !view.buttons);
  patch(parts.line, table.mark(seat), h("span", null, view.line));
  patch(parts.aside, view.aside);
  patch(parts.detail, view.detail);
  patch(parts.buttons, view.buttons);
  patch(parts.banner, state.blocked && h("p", null, state.blocked));
  patch(parts.notice, table.messages.toast && h("p", null, table.messages.toast));
}

/**
 * Brings the player's strongest land into view when their turn comes.
 * @param {Table} table
 */
function turnToMyLands(table) {
  const { game, turn } = table;
  const mine = table.state.mine.includes(game.toPlay) && !table.needsHandover();
  if (mine && !turn.wasMine && game.phase === "reinforce") {
    const lands = landsOf(game, game.toPlay).sort((a, b) => game.armies[b] - game.armies[a]);
    table.board?.follow(lands.slice(0, 1));
  }
  turn.wasMine = mine;
}

/**
 * Returns the functions that bring a table up to date, touching only what differs.
 * @param {Table} table
 */
export function createDrawing(table) {
  const [newBoard, newLayout, newStandings] = Array.from({ length: 3 }, watchForChange);
  let latePartsAsked = false;
  const drawStrip = behindMoves(table, () => {
    patch(table.parts.strip, playersStrip(table, table.viewer?.game() ?? table.game));
  });
  /** @type {import("./board/input.js").Gestures} */
  const gestures = {
    hold: (t) => holdLand(table, t),
    miss: () => table.routes?.runner.running && table.routes.cancel(),
    grab: (board, pixel) => table.routes?.grab(board, pixel),
  };

  /** The game that was last drawn in full. @type {TenkaGame | undefined} */
  let drawn;

  function all() {
    const { options, parts, game, state, map } = table;
    const { shapes, colours, locale, strings: words, tv } = options;
    const { layout } = parts.root.dataset;
    if (shapes.labels.length !== game.owners.length) return;
    if (newBoard(map, shapes, !!tv)) {
      table.board?.destroy();
      const onTerritory = tv ? undefined : (/** @type {number} */ t) => tapLand(table, t);
      table.board = createBoard(parts.map, { map, shapes, colours, locale, words, onTerritory, gestures });
    }
    if (newLayout(table.board, layout)) table.board?.setInsets({ bottom: layout === "tall" ? TRAY_HEIGHT : 0 });

    const restoreFocus = table.keys.hold();
    const shown = table.viewer?.game() ?? game;
    drawFacts(table, shown);
    drawBoard(table, shown);
    // A tap that only chooses or stages changes none of these.
    if (newStandings(shown, state.seats, state.mine, table.render.optionsVersion, layout)) {
      drawHeading(table, shown);
      if (layout !== "desk") drawStrip();
    }
    drawDock(table, shown);
    drawClock(table);
    restoreFocus();

    table.battles?.draw();
    if (!table.viewer) turnToMyLands(table);
    for (const listener of table.render.listeners) listener();
    table.moves.undrawn = [];
    if (!latePartsAsked && (table.moves.last || game.rules || game.phase === "over" || layout === "desk")) {
      latePartsAsked = true;
      table.loadUnasked(() => import("./late-parts.js")).then((late) => late?.startLateParts(table));
    }
    if (game.phase === "over" && drawn?.phase !== "over") prefetchForEnding(table);
    // A game that was already over when it was opened has no battle to show.
    const showsBattles = game.phase === "over" ? table.moves.last : game.moves.length || STEPS[game.phase] !== "Place";
    if (showsBattles) table.wantBattles();
    const isNew = game !== drawn;
    drawn = game;
    if (isNew) options.onShown?.(game);
  }

  return {
    all,
    /** Draws the map alone, unless the game has moved on since the last drawing. Returns whether it did. */
    map() {
      if (table.game === drawn) drawBoard(table, drawn, true);
      return table.game === drawn;
    },
  };
}
