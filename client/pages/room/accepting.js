import { acceptOnDevice } from "../forms/reserved.js";

/** @typedef {import("../../relay/connection.js").Connection} Connection */

/** Whether this line's seat is reserved, and has not been accepted yet. @param {Connection} line */
export const isReserved = ({ view }) => Boolean(view?.seats[view.you ?? -1]?.reserved);

/**
 * Whether accepting a seat gives it a new token, which shuts out whoever sent its link. A site that hands one to its tag
 * will hand over the same again, on whichever device its user signs in. A club's seat has only its own player's tokens.
 * @param {import("../types.js").Room} room
 */
export const replacesToken = ({ seats, view }) => seats.keeps && !view.club;

/**
 * Accepts a line's seat.
 * @param {import("../types.js").Room} room @param {Connection} line
 */
export async function accept(room, line) {
  const { options, device, seats } = room;
  const { view, token } = line;
  if (!view || !token) return;
  const replace = replacesToken(room);
  await acceptOnDevice(options.relay, device, { view, token, replace });
  if (replace) seats.remove(line);
  else line.wake();
}
