import { NO_CHOICE } from "../rules/taps.js";
import { drawClock } from "./clock.js";
import { afterPaint, still } from "./dom.js";
import { draftAfter, NO_DRAFT } from "./draft.js";
import { createDrawing } from "./draw.js";
import { buildFrame } from "./frame.js";
import { keepTrying } from "./keep-trying.js";
import { watchKeys } from "./keyboard.js";
import { openModal } from "./modal.js";
import { createPacer, movesAhead } from "./pacer.js";
import { prefetchForPlay } from "./prefetch.js";
import { readingTime } from "./reading-time.js";
import { TableModel } from "./state.js";

/** @import { Draft, TableOptions, TableState, TenkaGame, TenkaMove } from "./types.js" */

const LONGEST_FRAME_MS = 250;
/** Setting any of these styles the whole table again, and lays its map out afresh. */
const LOOK_OPTIONS = ["colours", "locale", "strings", "theme", "scheme"];

/** One table on a page: its parts, and every action that changes its state. `createTable` is its public face. */
export class Table extends TableModel {
  /** @type {ReturnType<typeof import("./board/board.js").createBoard> | undefined} */
  board;
  /** Unset until `loadBattles` has fetched it. @type {ReturnType<typeof import("./battles.js").createBattles> | undefined} */
  battles;
  /** @type {"unwanted" | "wanted" | "failing"} */
  battlesFetch = "unwanted";
  /** Unset until `loadRoutes` has fetched it. @type {import("./route/routes.js").Routes | undefined} */
  routes;
  /** Likewise. @type {typeof import("./dock/shortcuts.js") | undefined} */
  shortcuts;
  /** @type {{close: () => void} | undefined} */
  modal;
  render = {
    /** Whether a drawing has been requested and not yet made. */
    pending: false,
    /** Whether it is for a change of the draft that shows on the map. */
    onMap: false,
    /** Rises whenever the options change. A part that caches what it drew puts this in its key. */
    optionsVersion: 0,
    /** Called after each drawing, and once more when the table is destroyed. @type {Set<() => void>} */
    listeners: new Set(),
  };
  timers = { clock: 0, toast: 0, ending: 0, prefetch: 0, drawing: 0 };
  destroyed = false;

  /**
   * @param {HTMLElement} element
   * @param {TableOptions} options
   */
  constructor(element, options) {
    super(options);
    this.parts = buildFrame(element, () => this.redraw());
    this.keys = watchKeys(this);
    this.drawing = createDrawing(this);
    this.pacer = createPacer(
      (game, before) => this.present(game, before),
      (before) => this.paceOf(before.toPlay),
    );
    this.set(options);
    prefetchForPlay(this);
  }

  /** Whether the player may move now. */
  acting() {
    const { game, state } = this;
    const held = state.blocked || state.waiting || this.pacer.behind() || this.needsHandover();
    return !held && game.phase !== "over" && state.mine.includes(game.toPlay);
  }

  /** @param {Partial<TableOptions>} changes */
  set(changes) {
    const { root } = this.parts;
    for (const name in this.options.theme) root.style.removeProperty(name);
    const { theme, scheme, tv, locale, colours, strings } = Object.assign(this.options, changes);
    for (const name in theme) root.style.setProperty(name, theme[name]);
    root.toggleAttribute("data-tv", !!tv);
    if (!this.render.optionsVersion || LOOK_OPTIONS.some((name) => name in changes)) {
      root.dataset.scheme = scheme ?? "";
      root.lang = locale ?? "en";
      this.board?.configure({ colours, locale, words: strings });
    }
    this.render.optionsVersion++;
    this.redraw();
  }

  /** Takes the newest game, and whatever else has changed, from the page. @param {Partial<TableState>} changes */
  show(changes) {
    if (this.destroyed) return;
    const { state, timers } = this;
    const first = !state.game;
    for (const [name, value] of Object.entries(changes))
      if (value !== undefined) Object.assign(state, { [name]: value });
    if (changes.seats || changes.mine) [state.seats, state.mine] = [[...state.seats], [...state.mine]];
    if (!state.game) return;
    this.pacer.push(state.game);
    if (!state.deadline !== !timers.clock) {
      clearInterval(timers.clock);
      timers.clock = state.deadline ? window.setInterval(() => drawClock(this), 500) : 0;
    }
    if (first) this.draw();
    else this.redraw();
  }

  /**
   * Puts a game in the picture.
   * @param {TenkaGame} game
   * @param {TenkaGame | null} before Null unless it is one move on.
   */
  present(game, before) {
    const old = this.game;
    const ahead = old ? movesAhead(old, game) : -1;
    this.game = game;
    if (ahead < 0) {
      this.viewer?.close();
      this.moves.undrawn = [];
      this.draft = NO_DRAFT;
      this.routes?.reset();
      const takenBack = old?.toPlay === game.toPlay && movesAhead(game, old) > 0;
      // Nobody has to hand the device over while there is nothing to hide.
      if (!takenBack) this.turn.deviceHolder = game.moves.length || game.missions ? -1 : game.toPlay;
    } else if (ahead) {
      this.draft = draftAfter(this.draft, old, game, this.soleSeat());
      if (this.draft.trimmed && game.toPlay === this.soleSeat()) this.toast(this.say("planTrimmed"));
      if (old.toPlay !== game.toPlay) this.turn.deviceHolder = -1;
    }
    if (ahead) this.moves.last = before ? [before, game, this.state.mine.includes(before.toPlay)] : undefined;
    if (ahead && this.moves.last) this.moves.undrawn.push(this.moves.last);
    this.redraw();
  }

  /** Draws once, however many changes are made in this task. */
  redraw() {
    if (this.render.pending) return;
    this.render.pending = true;
    queueMicrotask(() => this.render.pending && !this.drawAnswer() && this.draw());
  }

  /**
   * Draws only what answers a tap, if that is on the map or in the dice tray, and all else once it has been painted.
   * Returns whether it did. Nothing is staggered for a player who asks for reduced motion, or who uses the keyboard.
   */
  drawAnswer() {
    const { onMap } = this.render;
    this.render.onMap = false;
    if (!this.game || this.destroyed || this.viewer || still() || this.keys.typing() || document.hidden) return false;
    if (!this.battles?.throwDice() && !(onMap && this.drawing.map())) return false;
    const drawRest = () => this.render.pending && this.draw();
    afterPaint(drawRest);
    // A page that has just been hidden paints nothing.
    this.timers.drawing = window.setTimeout(drawRest, LONGEST_FRAME_MS);
    return true;
  }

  draw() {
    this.render.pending = false;
    clearTimeout(this.timers.drawing);
    if (!this.game || this.destroyed) return;
    this.drawing.all();
    this.battles?.moveInUnasked();
  }

  /** Changes what the player has begun and not yet sent. @param {Partial<Draft>} changes */
  edit(changes) {
    this.draft = { ...this.draft, ...changes };
    this.render.onMap ||= "staged" in changes || "choice" in changes;
    this.redraw();
  }

  /** Lets go of the chosen lands, and stops or drops any route. */
  letGo() {
    this.routes?.cancel();
    this.edit({ choice: NO_CHOICE, asking: false });
  }

  /** Hands moves to the page, if the player may move now. @param {...TenkaMove} moves */
  send(...moves) {
    if (!this.acting()) return;
    this.modal?.close();
    this.moves.sent = moves.at(-1);
    this.options.onMoves?.(moves);
    this.redraw();
  }

  /**
   * Hands the page every starting army that a seat has queued.
   * @param {number[]} territories
   * @param {number} seat
   */
  queue(territories, seat) {
    this.options.onQueue?.(territories, seat);
    this.redraw();
  }

  /** Notes that the player whose turn it is now holds the shared device. */
  takeDevice() {
    this.turn.deviceHolder = this.game.toPlay;
    this.redraw();
  }

  /** Jumps past the moves that are waiting to be shown. */
  skip() {
    this.pacer.skip();
    this.options.onSkip?.();
  }

  /** Shows a sentence for a few seconds. @param {string} sentence */
  toast(sentence) {
    clearTimeout(this.timers.toast);
    this.messages.toast = sentence;
    if (sentence && !this.destroyed) this.timers.toast = window.setTimeout(() => this.toast(""), readingTime(sentence));
    this.redraw();
  }

  /**
   * Opens a dialog, in place of any that is open.
   * @param {string} title
   * @param {Node} content
   * @param {() => void} [then]
   */
  open(title, content, then) {
    this.modal?.close();
    const onClose = () => {
      this.modal = undefined;
      then?.();
    };
    this.modal = openModal(this.parts, { title, closeLabel: this.say("closeSheet"), content, onClose });
    return this.modal;
  }

  /**
   * Fetches a part that is not in the first load. Resolves to nothing if that fails or the table is gone.
   * @template T
   * @param {() => Promise<T>} fetch
   */
  async load(fetch) {
    const part = await fetch().catch(() => this.toast(this.say("partMissing")));
    return (!this.destroyed && this.game && part) || undefined;
  }

  /**
   * Fetches a part as `load` does, and with it the words of the panels and the replay.
   * @template T
   * @param {() => Promise<T>} fetch
   */
  loadWithWords(fetch) {
    return this.load(async () => (await Promise.all([fetch(), this.options.loadPanelWords?.()]))[0]);
  }

  /**
   * Fetches a part that the table wants by itself, trying again through an outage.
   * @template T
   * @param {() => Promise<T>} fetch
   * @param {() => void} [onFailure]
   */
  loadUnasked(fetch, onFailure) {
    return keepTrying(fetch, () => !this.destroyed, onFailure);
  }

  /** Fetches the dice and the dock for attacking and fortifying, which are not in the first load. May reject. */
  async loadBattles() {
    const { createBattles } = await import("./battles.js");
    if (this.destroyed || this.battles) return;
    this.battles = createBattles(this);
    this.redraw();
  }

  /** Starts to fetch them, unless that has been begun. */
  wantBattles() {
    if (this.battlesFetch !== "unwanted") return;
    this.battlesFetch = "wanted";
    const onFailure = () => {
      this.battlesFetch = "failing";
      this.redraw();
    };
    this.loadUnasked(() => this.loadBattles(), onFailure);
  }

  /** Fetches routes, the odds out of turn and the dock's shortcuts, which are not in the first load. May reject. */
  async loadRoutes() {
    const [{ Routes }, shortcuts] = await Promise.all([
      import("./route/routes.js"),
      import("./dock/shortcuts.js"),
      this.options.loadPanelWords?.(),
      this.loadBattles(),
    ]);
    if (!this.destroyed && !this.routes) {
      this.routes = new Routes(this);
      this.shortcuts = shortcuts;
      this.redraw();
    }
    return this.routes;
  }

  /** @param {import("./panels/open.js").PanelName} name */
  async panel(name) {
    await (await this.loadWithWords(() => import("./panels/open.js")))?.openPanel(this, name);
  }

  /** @param {{from?: number, at?: number, play?: boolean, leaveAtEnd?: boolean, onClose?: () => unknown}} [where] */
  async replay(where) {
    const parts = await this.loadWithWords(() => Promise.all([import("./record/viewer.js"), this.loadBattles()]));
    parts?.[0].openViewer(this, where);
  }

  destroy() {
    this.destroyed = true;
    this.viewer?.close();
    this.modal?.close();
    for (const listener of this.render.listeners) listener();
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
    this.pacer.destroy();
    this.battles?.tray.destroy();
    this.board?.destroy();
    this.parts.remove();
  }
}
