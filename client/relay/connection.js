import { writeTenkaMove } from "../rules/moves.js";
import { knowsTable, prepareTable } from "../rules/room.js";
import { RelayClock } from "./clock.js";
import { Ledger } from "./ledger.js";
import { openLink } from "./link.js";
import { callRelay, RelayError } from "./request.js";

/** @typedef {import("./types.js").RoomEvents} RoomEvents */
/** @typedef {import("./types.js").RoomView} RoomView */
/** @typedef {ReturnType<typeof connectRoom>} Connection */

const TIMING = { retry: 400, retryMost: 6000, quiet: 15000, answer: 5000, poll: 1500, resend: 2500 };
const CLOCK_CHECK_MS = 1000;
const WORTH_RESENDING = ["unavailable", "rate_limited", "unreadable"];

/**
 * Follows a room as one seat or as a spectator, reconnecting and resending until `close()`.
 * @param {import("./types.js").ConnectOptions} options
 */
export function connectRoom(options) {
  const timing = { ...TIMING, ...options.timing };
  /** @type {Record<string, Set<(detail: any) => void>>} */
  const listeners = {};
  const ledger = new Ledger(emit);
  let inbox = Promise.resolve();
  const clock = new RelayClock();
  let askingTime = false;
  const clockTimer = setInterval(checkClock, CLOCK_CHECK_MS);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let resendTimer;

  const connection = {
    token: options.token ?? null,
    /** @type {import("./types.js").LinkState} */
    state: "connecting",
    /** @type {RoomView | null} */
    view: null,
    /** True while the relay has answered that it can't store this seat's move yet. */
    stalled: false,
    /** The game with this seat's unacknowledged moves: `null` in a lobby, or if this client can't replay it. */
    get game() {
      return ledger.game;
    },
    /** True while an own move waits for the relay's dice or card. */
    get waiting() {
      return ledger.waiting;
    },
    /** How many own moves have had no echo yet. */
    get unacknowledged() {
      return ledger.pending.length;
    },
    /** Those moves, in order. They follow `view.moves`. */
    get unsent() {
      return ledger.pending.map((own) => own.move);
    },
    /** Returns a time by the relay's clock as one by this device's. @param {number} time */
    localTime: (time) => time - clock.offset,
    /**
     * Returns a function that stops listening.
     * @template {keyof RoomEvents} K @param {K} type @param {(detail: RoomEvents[K]) => void} listener
     */
    on(type, listener) {
      listeners[type] ??= new Set();
      listeners[type].add(listener);
      return () => void listeners[type].delete(listener);
    },
    /**
     * Shows the moves at once and sends them. Returns false, having done nothing, if they can't be this seat's next.
     * @param {...(import("../rules/types.js").TenkaMove | import("./types.js").CompactMove)} moves
     */
    play(...moves) {
      const { view, state } = connection;
      if (view?.status !== "playing" || view.you === null || state === "closed") return false;
      const compact = moves.map((move) => (Array.isArray(move) ? move : writeTenkaMove(move)));
      if (!ledger.stage(compact, view.you)) return false;
      if (!ledger.sent) send();
      emit("change", undefined);
      return true;
    },
    /**
     * Makes an HTTP call on the room with this token, such as `call("POST", "/start")`. Throws a `RelayError`.
     * @param {string} method @param {string} [path] @param {unknown} [body]
     */
    async call(method, path = "", body = undefined) {
      const answer = await callRelay(options.relay, method, `api/rooms/${options.room}${path}`, { ...options, body });
      if (method !== "GET") link.poll();
      return answer;
    },
    /** Says whether the player is looking. In a page, that follows the page's visibility by itself. @param {boolean} looking */
    look: (looking) => link.look(looking),
    /** Checks the link now, without waiting out the back-off. */
    wake: () => link.wake(),
    close() {
      connection.state = "closed";
      link.close();
      clearTimeout(resendTimer);
      clearInterval(clockTimer);
    },
  };

  /** @template {keyof RoomEvents} K @param {K} type @param {RoomEvents[K]} detail */
  function emit(type, detail) {
    for (const listener of [...(listeners[type] ?? [])]) {
      try {
        listener(detail);
      } catch (error) {
        // A listener's fault is reported, but must not leave the log half taken.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** Asks the relay for the time once the device's clock has jumped. With no socket, the next view tells it anyway. */
  async function checkClock() {
    if (!clock.jumped || askingTime || connection.state !== "socket") return;
    askingTime = true;
    const view = await connection.call("GET").catch(() => null);
    askingTime = false;
    if (!view || connection.state !== "socket") return;
    clock.set(view.now);
    emit("change", undefined);
  }

  function send() {
    clearTimeout(resendTimer);
    const frame = ledger.frame();
    if (!frame || connection.state === "closed") return;
    link.send(frame);
    resendTimer = setTimeout(() => {
      link.probe();
      send();
    }, timing.resend);
  }

  /** @param {any} frame */
  function refuse(frame) {
    const mine = ledger.sent && (frame.at ?? ledger.stored.length) === ledger.stored.length;
    if (WORTH_RESENDING.includes(frame.error)) connection.stalled = true;
    else if (mine) {
      ledger.drop();
      emit("refused", new RelayError(frame));
      if (frame.error === "stale") link.resync();
    }
  }

  /** @param {RoomView} view */
  function takeView(view) {
    const heard = connection.view && (connection.view.chat.at(-1)?.n ?? -1);
    clock.set(view.now);
    connection.view = view;
    ledger.replace(view);
    view.moves = ledger.stored;
    emit("view", view);
    if (heard !== null) for (const line of view.chat) if (line.n > heard) emit("chat", line);
    send();
  }

  /** @param {RoomView} view @param {any[]} frame */
  function takeMoves(view, [at, ...moves]) {
    const before = ledger.settled;
    if (!ledger.append(at, moves)) return link.resync();
    const game = ledger.settled;
    const over = game?.phase === "over";
    if (game) view.toPlay = view.status === "playing" && !view.paused && !over ? game.toPlay : null;
    if (over && view.status === "playing") {
      // A seat that resigned never wins, and only the relay knows who does in its place.
      if (game.winners.some((seat) => view.seats[seat].standIn === "resigned")) return link.resync();
      Object.assign(view, { status: "over", winners: game.winners, deadline: null });
    }
    // Moves don't say what places they settle. A sealed game's end brings a view unasked, and an older relay has no results.
    const knockedOut = view.you !== null && game?.out[view.you] && String(game.out) !== String(before?.out);
    if (view.results && !view.endedBy && (over ? !view.sealed : knockedOut)) link.askForView();
    if (!ledger.sent) send();
  }

  /** @param {any} frame */
  async function take(frame) {
    if (frame.type === "room" && knowsTable(frame.table)) {
      // The table's map may have to be fetched, which fails with the link.
      const failed = await Promise.resolve(prepareTable(frame.table)).then(
        () => false,
        () => true,
      );
      if (failed) return link.resync();
    }
    const { view, state } = connection;
    if (state === "closed" || frame.type === "pong") return;
    if (frame.type === "room") takeView(frame);
    else if (!view) return;
    else if (Array.isArray(frame)) takeMoves(view, frame);
    else if (frame.type === "error") refuse(frame);
    else if (frame.type === "reveal") Object.assign(ledger.reveals, frame.reveals);
    else if (frame.type === "presence") view.present = frame.present;
    else if (frame.type === "clock") {
      clock.refine(frame.now);
      view.deadline = frame.deadline;
      if (frame.banks) view.banks = frame.banks;
    } else if (frame.type === "chat" && frame.n > (view.chat.at(-1)?.n ?? -1)) {
      view.chat = [...view.chat.slice(-99), frame];
      emit("chat", frame);
    }
    if (!ledger.pending.length) connection.stalled = false;
    emit("change", undefined);
  }

  const link = openLink(
    { ...options, timing },
    {
      frame(frame) {
        const next = () => take(frame);
        inbox = inbox.then(next, next);
      },
      state(state) {
        connection.state = state;
        emit("change", undefined);
      },
      end(error) {
        connection.close();
        emit("closed", error);
        emit("change", undefined);
      },
    },
  );
  return connection;
}
