// Gathers this person's games: the player's, and those that only this device holds.
import { callRelay } from "../../relay/request.js";
import { callAsPlayer, formerPlayer, keptPlayer } from "../player/account.js";
import { addSeats, isDeclined, readMe } from "../player/sync.js";
import { device, relay } from "../shell.js";
import { showBadge } from "./badge.js";
import { isGone, isInPlay, rowsOf } from "./rows.js";

/** @import { ListedSeat, Row } from "./rows.js" */
/** @typedef {Awaited<ReturnType<typeof fetchGames>>} Games */

const SEATS_IN_A_CALL = 100;

/** A token that doesn't work counts against the address as a guess, so each of these is tried once on a page. */
const failed = new Set();

/** Returns the rows of My games, with the player if there is one, and sets the app's badge. It never throws. */
export async function fetchGames() {
  const me = keptPlayer() && (await readMe().catch(() => null));
  const ownTokens = keptPlayer()?.tokens ?? [];
  const ownGames = me?.games ?? [];
  const isOwned = (/** @type {import("../device.js").KeptSeat} */ { room, token }) =>
    ownTokens.includes(token) && ownGames.some((game) => game.room === room);
  let now = me?.now ?? Date.now();

  /** @template {{room: string, token?: string}} Seat @param {Seat[]} seats @returns {Promise<(Seat & ListedSeat)[]>} */
  async function summarise(seats) {
    const found = [];
    for (let at = 0; at < seats.length; at += SEATS_IN_A_CALL) {
      const asked = seats.slice(at, at + SEATS_IN_A_CALL);
      const games = asked.map(({ room, token }) => ({ room, token }));
      const answer = await callRelay(relay, "POST", "api/games", { body: { games } }).catch(() => null);
      now = answer?.now ?? now;
      found.push(...asked.map((seat, n) => ({ ...seat, ...answer?.games[n] })));
    }
    return found;
  }

  /** Keeps those of these seats that turn out to be held. @param {{room: string, token: string}[]} seats */
  async function tryOut(seats) {
    const isNew = (/** @type {ListedSeat} */ { room, token }) =>
      !failed.has(room + token) && !device.seats().some((seat) => seat.room === room && seat.token === token);
    const tried = await summarise(seats.filter(isNew));
    for (const { room, token, status, error } of tried) {
      if (status) device.keep({ room, token });
      else if (isGone({ room, error })) failed.add(room + token);
    }
    return tried.filter(({ status }) => status);
  }

  const requests = await requestsForSeats();
  /** @type {(ListedSeat & {token: string, removed?: boolean})[]} */
  const held = await summarise(device.seats().filter((seat) => !isOwned(seat)));
  const granted = await tryOut(requests.answered);
  for (const { room, token } of granted) device.note(room, { taken: token });
  held.push(...granted);
  // A rematch takes the same tokens, and may have a rematch of its own by now.
  for (let latest = [...held]; latest.length; held.push(...latest)) {
    latest = await tryOut(latest.flatMap(({ rematch, token }) => (rematch ? [{ room: rematch, token }] : [])));
  }
  // A link to a seat that is the player's already must end when this device is signed out. A lobby's seats may shift.
  const isCopy = (/** @type {typeof held[0]} */ { room, you, status }) =>
    typeof you === "number" && status !== "lobby" && ownGames.some((game) => game.room === room && game.you === you);
  const copies = held.filter((seat) => isCopy(seat) && !isDeclined(seat));
  if (!keptPlayer()?.unasked) await addSeats(copies).catch(() => {});
  const live = [...held, ...ownGames].flatMap(({ room, status }) => (status ? room : []));
  // A token that has stopped working gets a row of its own only if that tells its holder something.
  const isNoNews = (/** @type {typeof held[0]} */ { room, token, removed }) =>
    removed ||
    live.includes(room) ||
    formerPlayer()?.tokens.includes(token) ||
    me?.lost.some((seat) => seat.room === room);
  const unwanted = held.filter((seat) => isGone(seat) && isNoNews(seat));
  unwanted.forEach(device.forget);
  const listed = [
    ...ownGames.map((game) => ({ ...game, owned: true })),
    // A removed game comes back for as long as it needs its host, or if it left the player's list while in play.
    ...held.filter((seat) => !unwanted.includes(seat) && (!seat.removed || isInPlay(seat))),
    ...(await summarise(requests.waiting)),
    ...(me?.lost ?? []).map(({ room, title }) => ({ room, title, error: "lost", owned: true })),
  ];
  const withReadMark = (/** @type {ListedSeat} */ seat) => ({
    ...seat,
    readAt: Math.max(seat.readAt ?? 0, device.notes(seat.room).readAt ?? 0),
  });
  const rows = rowsOf(listed.map(withReadMark), now);
  const waiting = rows.filter(({ needs }) => needs);
  const reached = (me || !keptPlayer()) && !rows.some(({ state }) => state === "unknown");
  if (reached) await showBadge(waiting.length, held);
  return { me, rows, waiting };
}

/** Sorts this device's requests for seats into those that wait, and those whose tokens may work by now. */
async function requestsForSeats() {
  /** @type {ListedSeat[]} */
  const waiting = [];
  const answered = [];
  for (const { room, claim } of device.list("rooms")) {
    if (claim?.id === undefined || failed.has(room + claim.token)) continue;
    const status = await callRelay(relay, "GET", `api/rooms/${room}/claims/${claim.id}`).catch(() => null);
    if (status?.waiting) waiting.push({ room, asking: true });
    else answered.push({ room, token: claim.token });
  }
  return { waiting, answered };
}

/**
 * Takes a row off the list. A seat of this device stays in storage until its room is gone, since a rematch may yet
 * start with it.
 * @param {Row} row
 */
export async function removeGame({ room, seats, state }) {
  if (seats.some(({ owned }) => owned)) await callAsPlayer("DELETE", `api/me/games/${room}`);
  for (const seat of device.seats().filter((kept) => kept.room === room)) {
    if (state === "gone") device.forget(seat);
    else device.keep({ ...seat, removed: true });
  }
}
