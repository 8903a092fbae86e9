// Turns summaries of seats into the rows of My games, and says each in words. No DOM and no storage.
import { shownNames } from "../../table/names.js";
import { nameIn, spaced, timeLeft } from "../forms/choices.js";

/**
 * @typedef {object} ListedSeat A seat, with its summary as docs/protocol.md describes it if the relay gave one.
 * @property {string} room
 * @property {string} [token]
 * @property {string} [error] The relay's refusal, or `lost` if a host gave the player's seat a new link.
 * @property {boolean} [owned] It is the player's, and not only this device's.
 * @property {boolean} [asking] This device has asked for a seat, and has no answer yet.
 * @property {number | null} [readAt] The time of the last chat line that was read.
 * @property {string} [status]
 * @property {string | null} [title]
 * @property {Record<string, string>} [mapName]
 * @property {string[]} [players]
 * @property {number | null} [you]
 * @property {number | null} [toPlay]
 * @property {number | null} [round]
 * @property {number} [rounds]
 * @property {number[]} [winners]
 * @property {number | null} [deadline]
 * @property {string | null} [rematch]
 * @property {string | null} [waitsFor]
 * @property {string | null} [needs]
 * @property {string} [standIn]
 * @property {{place: number, out: boolean, standIn: string | null} | null} [standing]
 * @property {string | null} [endedBy]
 * @property {{forfeited: boolean, standInTurns: number}[]} [results]
 * @property {number[]} [chatTimes]
 * @property {number | null} [vacationUntil]
 * @property {number | null} [vacationDays]
 *
 * @typedef {ListedSeat & {state: string, seats: ListedSeat[], unread: number, secondsLeft: number | null}} Row
 *   One room, as the most pressing of its `seats` sees it.
 */

const NEEDS = ["move", "return", "accept", "claim", "start"];
const STATES = ["turn", "lobby", "playing", "unknown", "watching", "ended", "gone"];
/** A summary lists this many chat lines at most. */
const MOST_UNREAD = 10;

/** @param {ListedSeat} seat */
export const isGone = ({ error }) => ["no_such_room", "bad_token", "lost"].includes(error ?? "");

/** @param {ListedSeat} seat */
function stateOf(seat) {
  const { status, needs, standing } = seat;
  if (!status) return isGone(seat) ? "gone" : "unknown";
  if (needs) return "turn";
  if (status === "playing") return standing?.out || standing?.standIn === "resigned" ? "watching" : "playing";
  return status === "lobby" ? "lobby" : "ended";
}

/** Whether a game needs the holder of this token, or may yet need their seat. @param {ListedSeat} seat */
export const isInPlay = (seat) =>
  Boolean(seat.needs) || (typeof seat.you === "number" && ["lobby", "playing"].includes(stateOf(seat)));

/** @param {ListedSeat} seat */
function rank(seat) {
  const need = NEEDS.indexOf(seat.needs ?? "");
  return STATES.indexOf(stateOf(seat)) + (need < 0 ? NEEDS.length : need) / (NEEDS.length + 1);
}

/**
 * Returns one row for each room. Those that need this person come first, the nearest deadline before the rest.
 * @param {ListedSeat[]} listed @param {number} now The relay's time. @returns {Row[]}
 */
export function rowsOf(listed, now) {
  const rows = [...new Set(listed.map(({ room }) => room))].map((room) => {
    const seats = listed.filter((seat) => seat.room === room);
    const seated = seats.filter(({ you }) => typeof you === "number");
    // A host's own token has no standing, so it speaks for the room only when something is needed of it.
    const speaking = seats.filter((seat) => !seated.length || seated.includes(seat) || seat.needs);
    const [first] = speaking.sort((a, b) => rank(a) - rank(b));
    const readAt = Math.max(0, ...seats.map((seat) => seat.readAt ?? 0));
    // What one seat of a shared device wrote is no news to another.
    const unread = Math.min(...seated.map(({ chatTimes = [] }) => chatTimes.filter((time) => time > readAt).length));
    return {
      ...first,
      seats,
      state: stateOf(first),
      unread: seated.length ? unread : 0,
      secondsLeft: first.deadline && first.waitsFor !== "vacation" ? (first.deadline - now) / 1000 : null,
    };
  });
  const urgency = (/** @type {Row} */ row) => row.secondsLeft ?? Number.MAX_VALUE;
  return rows.sort((a, b) => rank(a) - rank(b) || urgency(a) - urgency(b));
}

/** Whether a row has nothing left for this person to do, and so may be removed. @param {Row} row */
export const isRemovable = ({ state }) => ["watching", "ended", "gone"].includes(state);

/**
 * Returns a game's name, and a line that tells it from any other with the same players.
 * @param {import("../words.js").Words} words @param {ListedSeat} game
 */
export function nameGame({ t, lang }, { room, title, mapName, players = [] }) {
  const names = shownNames(players, t("page.player")).join(", ");
  const code = spaced(room).replace(" ", "\u00a0");
  const about = [title && names, mapName && nameIn(mapName, lang), (title || names) && code];
  return { name: title || names || code, about: about.filter(Boolean).join(" · ") };
}

/** Returns what a game waits for, or how it ended. @param {import("../words.js").Words} words @param {Row} row */
export function sayWait({ t, lang, strings }, row) {
  const { state, needs, waitsFor, toPlay, winners = [] } = row;
  const names = shownNames(row.players ?? [], t("page.player"));
  const mine = row.seats.map(({ you }) => you);
  const name = names[toPlay ?? -1];
  if (needs) return t(strings[`games.needs.${needs}`] ? `games.needs.${needs}` : "games.needs.other");
  if (row.asking) return t("games.asking");
  if (state === "gone" || state === "unknown") return t(row.error === "lost" ? "games.lost" : `games.${state}`);
  if (state === "ended") {
    if (winners.some((seat) => mine.includes(seat))) return t("games.youWon");
    return t(winners.length ? "games.won" : "games.abandoned", { name: winners.map((seat) => names[seat]).join(", ") });
  }
  if (state === "watching") {
    const gaveUp = row.results?.[Number(row.you)]?.forfeited ? "games.forfeited" : "games.resigned";
    return t(row.standing?.standIn === "resigned" ? gaveUp : "games.out");
  }
  if (waitsFor === "vacation") {
    if (!mine.includes(toPlay) || !row.vacationUntil) return t("games.vacation", { name });
    const date = new Date(row.vacationUntil).toLocaleDateString(lang, { month: "short", day: "numeric" });
    return t("games.vacationYou", { date });
  }
  if (waitsFor !== "move") return t(strings[`games.waits.${waitsFor}`] ? `games.waits.${waitsFor}` : "games.paused");
  if (row.standing?.standIn) return t("games.standInYou");
  return t(row.standIn ? "games.standIn" : "games.playing", { name });
}

/**
 * Returns what qualifies a result: how the game ended, if not on the board, and how much of the win was a computer's.
 * @param {import("../words.js").Words} words @param {Row} row
 */
export function sayEnding({ t, strings }, { endedBy, winners = [], results = [], players = [] }) {
  const names = shownNames(players, t("page.player"));
  const helped = winners.filter((seat) => results[seat]?.standInTurns);
  return [
    ...(strings[`games.endedBy.${endedBy}`] ? [t(`games.endedBy.${endedBy}`)] : []),
    ...helped.map((seat) => t("games.standInTurns", { name: names[seat], n: results[seat].standInTurns })),
  ];
}

/** Returns the time left, the round and this person's place, as far as they apply. @param {import("../words.js").Words} words @param {Row} row */
export function sayDetails(
  { t, lang },
  { status, secondsLeft, round, rounds, standing, players = [], needs, toPlay, you },
) {
  const ownClock = needs ? toPlay === you : true;
  const placed = standing && status !== "abandoned";
  return [
    ownClock && Number(secondsLeft) > 0 && t("games.left", { time: timeLeft(lang, Number(secondsLeft)) }),
    status === "playing" && t("games.round", { round: Number(round), rounds: Number(rounds) }),
    placed && t("games.place", { place: standing.place, seats: players.length }),
  ].flatMap((detail) => detail || []);
}

/** @param {Row} row */
export const sayUnread = ({ unread }) => (unread < MOST_UNREAD ? `${unread}` : `${MOST_UNREAD - 1}+`);
