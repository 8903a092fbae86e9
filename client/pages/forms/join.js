import { joinRoom, newToken, newValue } from "../../relay/calls.js";

/** @typedef {import("../device.js").Device} Device */

/**
 * Returns the value that this device adds to a sealed room for a seat. It is drawn once, and saved with the
 * commitment that was seen before it.
 * @param {Device} device @param {string} room @param {string} token @param {string} commitment
 */
export function valueFor(device, room, token, commitment) {
  const notes = device.notes(room);
  const values = { [token]: newValue(), ...notes.values };
  device.note(room, { commitment: notes.commitment ?? commitment, values });
  return values[token];
}

/**
 * Takes a seat and returns its token. The token is saved before it is sent, so that trying again after a lost reply
 * gets the same seat. Throws a `RelayError`.
 * @param {string | URL} relay @param {Device} device
 * @param {{room: string, name: string, commitment?: string, hostToken?: string | null}} wish
 */
export async function takeSeat(relay, device, { room, name, commitment, hostToken }) {
  const { token } = device.notes(room).joining ?? { token: newToken() };
  device.note(room, { joining: { token } });
  const value = commitment && valueFor(device, room, token, commitment);
  return joinRoom(relay, room, { name, token, value }, { token: hostToken });
}
