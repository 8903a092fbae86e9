import { readTenkaMove } from "../rules/moves.js";
import { gameFromView, knowsTable, needsReveal, playCompact } from "../rules/room.js";

/** @typedef {import("./types.js").CompactMove} CompactMove */
/** @typedef {import("./types.js").Game} Game */

const MOST_MOVES_IN_A_FRAME = 50;

/** @param {CompactMove} one @param {CompactMove | undefined} other */
const same = (one, other) => String(one) === String(other);

/** The moves that the relay has stored, and this seat's moves that wait for their echo. */
export class Ledger {
  /** @type {CompactMove[]} */
  stored = [];
  /** @type {Game | null} The game after the stored moves. */
  settled = null;
  /** @type {{move: CompactMove, game: Game | null}[]} A move whose dice are still the relay's has no game. */
  pending = [];
  /** How many of the pending moves are in the one unacknowledged frame. */
  sent = 0;
  /** @type {Record<number, any>} */
  reveals = {};
  /** @type {unknown} A sealed game's deal, as first revealed. */
  opening = null;
  /** All that the game was dealt from, as text. Empty before the start. */
  deal = "";

  /** @param {<K extends keyof import("./types.js").RoomEvents>(type: K, detail: import("./types.js").RoomEvents[K]) => void} emit */
  constructor(emit) {
    this.emit = emit;
  }

  get game() {
    return this.pending.reduce((game, own) => own.game ?? game, this.settled);
  }

  get waiting() {
    return this.pending.some((own) => !own.game);
  }

  /** Returns the frame to send, the same one until it is acknowledged, or `null`. */
  frame() {
    this.sent ||= Math.min(this.pending.length, MOST_MOVES_IN_A_FRAME);
    return this.sent ? [this.stored.length, ...this.pending.slice(0, this.sent).map((own) => own.move)] : null;
  }

  /**
   * Adds own moves, all or none. Returns false if the rules refuse one, or it is another seat's.
   * @param {CompactMove[]} moves @param {number} seat
   */
  stage(moves, seat) {
    let game = this.waiting ? null : this.game;
    const staged = [];
    for (const move of moves) {
      const typed = readTenkaMove(move);
      if (!typed || (game && game.toPlay !== seat)) return false;
      if (game && !needsReveal(game, typed)) {
        game = playCompact(game, move);
        if (!game) return false;
      } else game = null;
      staged.push({ move, game });
    }
    for (const own of staged) {
      this.pending.push(own);
      if (own.game) this.emit("game", own.game);
    }
    return true;
  }

  drop() {
    const moves = this.pending.map((own) => own.move);
    if (!moves.length) return;
    this.pending = [];
    this.sent = 0;
    if (this.settled) this.emit("game", this.settled);
    this.emit("dropped", moves);
  }

  /**
   * Takes the relay's moves from `at` on. Returns false if they don't follow from the stored ones.
   * @param {number} at @param {CompactMove[]} moves
   */
  append(at, moves) {
    const held = this.stored.length - at;
    if (held < 0 || moves.slice(0, held).some((move, n) => !same(move, this.stored[at + n]))) return false;
    for (const move of moves.slice(held)) {
      if (!same(move, this.pending[0]?.move)) this.drop();
      const { settled, stored } = this;
      const shown = this.pending[0]?.game;
      const next = shown ?? (settled && playCompact(settled, move, this.reveals[stored.length]));
      if (settled && !next) return false;
      this.pending.shift();
      this.sent = Math.max(0, this.sent - 1);
      this.settled = next;
      stored.push(move);
      if (next && !shown) this.emit("game", next);
      this.emit("move", { at: stored.length - 1, move, seat: settled?.toPlay ?? null });
    }
    // Frames are stored whole: half of one in the log was another device's doing.
    if (moves.length > held && this.sent) this.drop();
    return true;
  }

  /**
   * Takes a room view as the whole truth. One that only adds moves is played move by move.
   * @param {import("./types.js").RoomView} view
   */
  replace(view) {
    const { table, moves, sealed, you } = view;
    const deal = JSON.stringify([table, you, sealed?.secret]);
    const seen = Object.entries(this.reveals).filter(([at]) => Number(at) < this.stored.length);
    this.reveals = { ...sealed?.reveals };
    const follows = this.deal !== "" && moves.length >= this.stored.length && this.append(0, moves);
    if (sealed) {
      // The proof must hold for the dice and cards as they were shown, not as the relay tells them afterwards.
      if (follows)
        for (const [at, reveal] of seen) this.reveals[Number(at)] = { ...this.reveals[Number(at)], ...reveal };
      else this.opening = sealed.deal;
      Object.assign(sealed, { reveals: this.reveals, deal: this.opening });
    }
    if (follows && deal === this.deal) return;
    if (!follows) this.drop();
    const own = this.pending.splice(0).map(({ move }) => move);
    const dealt = view.status !== "lobby" && knowsTable(table);
    this.deal = view.status === "lobby" ? "" : deal;
    this.stored = [...moves];
    this.settled = dealt ? gameFromView(view) : null;
    // A game that fails its proof is still shown as it was played.
    if (dealt && sealed?.secret) this.settled ??= gameFromView({ ...view, sealed: { ...sealed, secret: null } });
    if (this.settled) this.emit("game", this.settled);
    if (own.length && (you === null || !this.stage(own, you))) {
      this.sent = 0;
      this.emit("dropped", own);
    }
  }
}
