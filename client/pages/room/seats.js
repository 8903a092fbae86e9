import { connectRoom } from "../../relay/connection.js";

/** @typedef {import("../../relay/connection.js").Connection} Connection */
/** @typedef {import("../../relay/types.js").RoomEvents} RoomEvents */
/** @typedef {ReturnType<typeof holdSeats>} Seats */

/** The first and the longest wait before a room that the relay couldn't read is asked for again. */
const [RETRY_MS, LONGEST_RETRY_MS] = [1000, 30000];

/** @param {Connection} line */
const place = ({ view }) => JSON.stringify([view?.you, view?.table.players]);

/**
 * Holds a connection for each of this device's seats in a room, or a spectator's if it has none. One of them leads:
 * its game is the one shown, since each seat of a sealed room sees another hand.
 * @param {import("../types.js").RoomOptions} options @param {import("../device.js").Device} device
 * @param {{[K in keyof RoomEvents]: (detail: RoomEvents[K], line: Connection) => void}} on
 */
export function holdSeats({ relay, room, token, keep, tv }, device, on) {
  const keeps = !tv && (keep || !token);
  /** @type {Connection[]} */
  let lines = [];
  let closed = false;
  let retryMs = RETRY_MS;

  const seats = {
    keeps,
    /** @type {Connection | undefined} */
    lead: undefined,
    seated: () => lines.filter((line) => typeof line.view?.you === "number"),
    mine: () => seats.seated().map((line) => Number(line.view?.you)),
    host: () => lines.find((line) => line.view?.host),
    /** The line whose token reopens this view. */
    first: () => seats.seated()[0] ?? seats.host(),
    /** Whether every line has had its view, so that `first` won't change as another arrives. */
    known: () => lines.every((line) => line.view),
    live: () => lines.some((line) => line.state === "socket" || line.state === "polling"),
    down: () => lines.some((line) => line.state === "offline"),
    tokens: () => lines.flatMap((line) => (line.view && line.token) || []),
    /** Lines whose tokens are being given up, so that their end is no news. @type {Set<Connection>} */
    leaving: new Set(),
    add,
    /** Lets go of a token, and takes up the one with which this device replaced it, if any. @param {Connection} line */
    remove(line) {
      const successor = device.notes(room).successors?.[String(line.token)];
      drop(line);
      if (line.token) device.forget({ room, token: line.token });
      if (successor && !seats.leaving.has(line)) {
        seats.leaving.add(line);
        add(successor);
      }
      if (!lines.length) openKept();
      chooseLead();
      on.change(undefined, line);
    },
    close() {
      closed = true;
      removeEventListener("storage", followOtherTab);
      lines.forEach(drop);
    },
  };

  /** @param {Connection} line */
  function drop(line) {
    line.close();
    lines = lines.filter((other) => other !== line);
  }

  /** @param {Connection} line */
  function setAside(line) {
    if (keeps) device.keep({ room, token: String(line.token), spare: true });
    drop(line);
  }

  function chooseLead() {
    const { lead } = seats;
    const held = lead && lines.includes(lead);
    const next = seats.seated().find((line) => line.view?.you === lead?.game?.toPlay);
    const level = !lead?.unacknowledged && next?.view?.moves.length === lead?.view?.moves.length;
    const seatless = !held || lead.view?.you === null;
    const chosen = next && level ? next : seatless ? (seats.first() ?? lines.find((line) => line.view)) : lead;
    if (!chosen || chosen === lead) return;
    seats.lead = chosen;
    if (chosen.game) on.game(chosen.game, chosen);
  }

  /** Closes the lines that `line` makes needless. @param {Connection} line */
  function settle(line) {
    const { token } = line;
    if (!token) return;
    if (keeps) device.keep({ room, token });
    for (const other of lines) {
      // Seat numbers shift in a lobby, so only views of the same seats can be compared.
      const twin = other !== line && other.view && place(other) === place(line);
      if (!other.token) drop(other);
      else if (twin) {
        const later = lines.indexOf(other) > lines.indexOf(line) ? other : line;
        setAside(later);
      } else if (other.view?.you === null && seats.seated().some((seat) => seat.view?.host)) setAside(other);
    }
  }

  /** @param {string | null} token @param {boolean} [doubtful] The token may not work yet, and that is no news. */
  function add(token, doubtful) {
    if (closed || lines.some((line) => line.token === token)) return;
    const line = connectRoom({ relay, room, token });
    let seen = false;
    lines.push(line);
    line.on("view", (view) => {
      if (!seen) settle(line);
      seen = true;
      retryMs = RETRY_MS;
      chooseLead();
      on.view(view, line);
    });
    line.on("game", (game) => line === seats.lead && on.game(game, line));
    line.on("move", (move) => on.move(move, line));
    line.on("chat", (said) => on.chat(said, line));
    line.on("dropped", (moves) => on.dropped(moves, line));
    line.on("refused", (error) => on.refused(error, line));
    line.on("closed", (error) => {
      if (token && error.error === "bad_token") seats.remove(line);
      else drop(line);
      // During a rolling upgrade an older relay may have answered, and the next try may reach a newer one.
      if (error.error === "unreadable") {
        setTimeout(() => (token || !lines.length) && add(token, doubtful && !seen), retryMs);
        retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
      }
      if ((seen || !doubtful) && !seats.leaving.has(line)) on.closed(error, line);
    });
    line.on("change", () => {
      chooseLead();
      on.change(undefined, line);
    });
  }

  function openKept() {
    const kept = keeps ? device.seats().filter((seat) => seat.room === room) : [];
    const wanted = kept.filter((seat) => !seat.spare);
    for (const seat of wanted.length || lines.length ? wanted : kept) add(seat.token);
    if (!lines.length) add(null);
  }

  /** A tab that only watches takes up a seat that another tab has joined, and so doesn't offer a second one. */
  function followOtherTab() {
    if (!keeps || seats.first()) return;
    for (const seat of device.seats()) if (seat.room === room && !seat.spare) add(seat.token, true);
  }

  addEventListener("storage", followOtherTab);
  if (token && !tv) add(token);
  openKept();
  return seats;
}
