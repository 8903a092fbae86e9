import { acceptOnDevice } from "../forms/reserved.js";

/** @typedef {import("../../relay/connection.js").Connection} Connection */

/** Whether this line's seat is reserved, and has not been accepted yet. @param {Connection} line */
export const isReserved = ({ view }) => Boolean(view?.seats[view.you ?? -1]?.reserved);

/**
 * Accepts a line's seat. Only a device that keeps its seats replaces the token: a site that hands one to its tag will
 * hand over the same again, on whichever device its user signs in.
 * @param {import("../types.js").Room} room @param {Connection} line
 */
export async function accept({ options, device, seats }, line) {
  const { view, token } = line;
  if (!view || !token) return;
  await acceptOnDevice(options.relay, device, { view, token, replace: seats.keeps });
  if (seats.keeps) seats.remove(line);
  else line.wake();
}
