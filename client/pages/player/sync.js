// Keeps what this device stores in step with the player: their seats, name and language.
import { RelayError } from "../../relay/request.js";
import { device } from "../shell.js";
import { callAsPlayer, keptPlayer, notePlayer } from "./account.js";

/** @import { KeptPlayer, Me } from "./account.js" */

const SEATS_IN_A_CALL = 50;

/** Asks the relay for the player and their games, and brings the device up to date. @returns {Promise<Me>} */
export async function readMe() {
  const [before, held] = [keptPlayer(), device.seats()];
  const { lang } = device.preferences();
  // Every page has a language picker, and what was picked in any of them becomes the player's.
  const picked = before?.lang && lang && lang !== before.lang;
  /** @type {Me} */
  const me = await (picked ? callAsPlayer("PATCH", "api/me", { lang }) : callAsPlayer("GET", "api/me"));
  if (!before || keptPlayer()?.key !== before.key) throw new RelayError({ error: "signed_out" });
  if (me.name !== before.name) device.prefer({ name: me.name });
  if (me.lang && me.lang !== before.lang) device.prefer({ lang: me.lang });
  notePlayer(me.id, { name: me.name, lang: me.lang });
  keepSeats(me, before, held);
  return me;
}

/**
 * Keeps a token for each of the player's seats, so that a room opens with no help from the player, and lets go of those
 * of games that have left the list. Only seats that were `held` before the relay was asked can be judged by its answer.
 * @param {Me} me @param {KeptPlayer} before @param {import("../device.js").KeptSeat[]} held
 */
function keepSeats({ id, games }, before, held) {
  const theirs = held.filter(({ token }) => before.tokens.includes(token));
  const unlisted = theirs.filter((seat) => !games.some(({ room }) => room === seat.room));
  for (const seat of unlisted) {
    // This may be the only way into a seat that was taken out on another device, or that a restored relay lacks.
    if (before.brought?.includes(seat.token)) device.keep({ ...seat, removed: true });
    else device.forget(seat);
  }
  const fetched = games.flatMap(({ room, token }) => (token ? [{ room, token }] : []));
  for (const seat of fetched) {
    const inRoom = (/** @type {{room: string}} */ other) => other.room === seat.room;
    const kept = theirs.filter(inRoom);
    // A second token for a seat would only open a second socket.
    if (kept.length < fetched.filter(inRoom).length && !kept.some(({ token }) => token === seat.token)) {
      device.keep(seat);
    }
  }
  const known = new Set([...(keptPlayer()?.tokens ?? []), ...fetched.map(({ token }) => token)]);
  const listed = device.seats().filter((seat) => !unlisted.some(({ room }) => room === seat.room));
  const tokens = [...known].filter((token) => [...listed, ...fetched].some((seat) => seat.token === token));
  notePlayer(id, { tokens, brought: keptPlayer()?.brought?.filter((token) => tokens.includes(token)) });
}

/**
 * Makes seats of this device the player's, and returns for each its summary or `{room, error}`. The tokens then end
 * when this device is signed out.
 * @param {{room: string, token?: string}[]} seats @returns {Promise<{room: string, error?: string}[]>}
 */
export async function addSeats(seats) {
  const answers = [];
  for (let at = 0; at < seats.length; at += SEATS_IN_A_CALL) {
    const games = seats.slice(at, at + SEATS_IN_A_CALL).map(({ room, token }) => ({ room, token }));
    const answer = await callAsPlayer("POST", "api/me/games/all", { games, thisDevice: true });
    markAdded(games.filter((_, n) => !answer.games[n].error));
    answers.push(...answer.games);
  }
  return answers;
}

/** As `addSeats`, for one seat. Throws a `RelayError` that says why it can't be added. @param {{room: string, token: string}} seat */
export async function addSeat({ room, token }) {
  await callAsPlayer("POST", "api/me/games", { room, token, thisDevice: true });
  markAdded([{ token }]);
}

/** @param {{token?: string}[]} seats */
function markAdded(seats) {
  const kept = keptPlayer();
  const plus = (/** @type {string[]} */ some = []) => [...new Set([...some, ...seats.map(({ token }) => `${token}`)])];
  if (kept) notePlayer(kept.id, { tokens: plus(kept.tokens), brought: plus(kept.brought), unasked: undefined });
}

/**
 * Takes a game out of the player's list, and returns its seats, which stay on this device.
 * @param {string} room
 */
export async function releaseGame(room) {
  const seats = device.seats().filter((seat) => seat.room === room);
  const kept = keptPlayer();
  // First, or a list that was fetched meanwhile would take the seats off the device too.
  if (kept) notePlayer(kept.id, { tokens: kept.tokens.filter((token) => !seats.some((seat) => seat.token === token)) });
  await callAsPlayer("DELETE", `api/me/games/${room}?release=true`);
  return seats;
}

/** Remembers that a seat on this device is not the player's, so that they aren't asked again. @param {{room: string, token?: string}} seat */
export function declineSeat({ room, token }) {
  device.note(room, { notMine: [...new Set(device.notes(room).notMine).add(String(token))] });
}

/** @param {{room: string, token?: string}} seat */
export const isDeclined = ({ room, token }) => Boolean(device.notes(room).notMine?.includes(String(token)));
