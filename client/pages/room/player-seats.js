import { findLookAlike, isolate } from "../../table/names.js";
import { callAsPlayer, keptPlayer } from "../player/account.js";
import { addSeat, declineSeat, isDeclined, readMe } from "../player/sync.js";

/** @typedef {import("../../relay/connection.js").Connection} Connection */

const RETRY_MS = 5000;

/**
 * On a signed-in device, seats the player in a room that is theirs, makes a seat that they take theirs, and asks about
 * one that may be someone else's. Returns a function that gives the banners to show now.
 * @param {import("../types.js").Room} room @param {import("../device.js").KeptSeat[]} held The device's seats before this page.
 * @param {() => void} onChange @returns {() => ((banner: import("./own-page.js").Banner) => HTMLElement)[]}
 */
export function playerSeats(room, held, onChange) {
  const { code, device, seats } = room;
  /** By token: whether it is being looked into, or waits for the player's answer. @type {Map<string, "busy" | "ask">} */
  const cases = new Map();
  const notedAtFirst = device.notes(code);
  let lookedForSeat = false;
  /** @type {number | undefined} */
  let sharedReadAt;

  const ownGames = async () => (await readMe()).games.filter((game) => game.room === code);

  /** @param {() => void} forget Lets the work be done again. */
  const retryLater = (forget) =>
    setTimeout(() => {
      if (seats.lead?.state === "closed") return;
      forget();
      onChange();
    }, RETRY_MS);

  async function takeOwnSeats() {
    lookedForSeat = true;
    const games = await ownGames().catch(() => void retryLater(() => (lookedForSeat = false)));
    for (const { token } of games ?? []) if (token) seats.add(token);
  }

  /** Whether the seat was taken on this device just now, or its link bears the player's name. @param {Connection} line */
  function isPlainlyTheirs({ token, view }) {
    const player = keptPlayer();
    if (!player || player.unasked || !view || seats.seated().length > 1) return false;
    const { taken, claim, joining } = notedAtFirst;
    const accepted = Object.values(device.notes(code).successors ?? {});
    if ([taken, claim?.token, joining?.token, ...accepted].includes(String(token))) return true;
    if (held.some((seat) => seat.token === token)) return false;
    return (
      token !== room.options.token || findLookAlike(player.name, [view.seats[Number(view.you)].name]) !== undefined
    );
  }

  /** @param {Connection} line */
  async function consider(line) {
    const seat = { room: code, token: String(line.token) };
    cases.set(seat.token, "busy");
    try {
      const games = await ownGames();
      const already = !keptPlayer()?.unasked && games.some(({ you }) => you === line.view?.you);
      if (already || (!games.length && isPlainlyTheirs(line))) await addSeat(seat);
      else cases.set(seat.token, "ask");
    } catch (error) {
      if (/unreachable|unavailable|rate_limited/.test(/** @type {any} */ (error).error)) {
        retryLater(() => cases.delete(seat.token));
      } else cases.set(seat.token, "ask");
    }
    onChange();
  }

  /** @param {{room: string, token: string}} seat */
  async function accept(seat) {
    cases.set(seat.token, "busy");
    await addSeat(seat).catch((error) => {
      if (error.reason === "seatOfAnother") declineSeat(seat);
      cases.set(seat.token, "ask");
      throw error;
    });
  }

  /** Tells the player's other devices how far the chat has been read. If this fails, they show it as unread. */
  function shareReadMark() {
    const { readAt } = device.notes(code);
    if (readAt === sharedReadAt) return;
    sharedReadAt = readAt;
    callAsPlayer("PUT", `api/me/games/${code}/read`, { time: readAt }).catch(() => {});
  }

  return () => {
    const player = keptPlayer();
    if (!player || room.options.tv) return [];
    if (seats.seated().length) lookedForSeat = false;
    else if (!lookedForSeat && (room.view || seats.lead?.state !== "connecting")) takeOwnSeats();
    return seats.seated().flatMap((line) => {
      const [seat, you] = [{ room: code, token: String(line.token) }, Number(line.view?.you)];
      if (player.tokens.includes(seat.token)) shareReadMark();
      if (player.tokens.includes(seat.token) || isDeclined(seat)) return [];
      // A reserved seat gets a new token when it is accepted.
      if (!line.view?.seats[you].reserved && !cases.has(seat.token)) consider(line);
      if (cases.get(seat.token) !== "ask") return [];
      const { t } = room.words;
      return (/** @type {import("./own-page.js").Banner} */ banner) =>
        banner(
          t("bring.askSeat", { seat: room.nameOf(you), name: isolate(player.name) }),
          ["add-seat", t("bring.addSeat"), () => accept(seat)],
          ["not-mine", t("bring.notMine"), () => declineSeat(seat)],
        );
    });
  };
}
