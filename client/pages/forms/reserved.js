import { acceptSeat, newToken, readRoom } from "../../relay/calls.js";
import { valueFor } from "./join.js";

/** @typedef {import("../device.js").Device} Device */
/** @typedef {import("../../relay/types.js").RoomView} RoomView */

/**
 * Accepts the reserved seat that `token` holds, with this device's value if the room is sealed. With `replace`, the
 * seat gets a token that only this device knows. Both are saved before they are sent, so a repeat, from this tab or
 * another, sends the same. Throws a `RelayError`.
 * @param {string | URL} relay @param {Device} device
 * @param {{view: RoomView, token: string, replace: boolean}} seat `view` is that token's.
 */
export async function acceptOnDevice(relay, device, { view, token, replace }) {
  const { room, sealed } = view;
  let own = token;
  if (replace) {
    const successors = { [token]: newToken(), ...device.notes(room).successors };
    device.note(room, { successors });
    own = successors[token];
    device.keep({ room, token: own, spare: true });
  }
  const value = sealed && view.status === "lobby" ? valueFor(device, room, own, sealed.commitment) : undefined;
  // The game may start before this arrives, and the proof must not expect a value that came too late.
  if (value) device.note(room, { valuesCameLate: true });
  const forgetValue = () => device.note(room, { values: { ...device.notes(room).values, [own]: "" } });
  try {
    const after = await acceptSeat(
      relay,
      room,
      Number(view.you),
      { value, token: replace ? own : undefined },
      { token },
    );
    if (value && after.sealed.values[Number(after.you)] !== value) forgetValue();
  } catch (/** @type {any} */ error) {
    // Another device of this seat's has accepted just now.
    if (error.reason !== "valueGiven") throw error;
    forgetValue();
  }
}

/**
 * Saves the link to a reserved seat, for the host's lobby to show until that seat is accepted.
 * @param {Device} device @param {string} room @param {string} name @param {string} token
 */
export function keepLink(device, room, name, token) {
  const others = device.notes(room).links?.filter((link) => link.name !== name) ?? [];
  device.note(room, { links: [...others, { name, token }] });
}

/**
 * Takes up a room with reserved seats that this device has just made: it keeps the others' links, and accepts the
 * maker's own seat. Returns the token with which to open the room.
 * @param {string | URL} relay @param {Device} device
 * @param {{room: string, hostToken: string, tokens: (string | null)[]}} made @param {number} ownSeat -1 for none.
 */
export async function keepReserved(relay, device, { room, hostToken, tokens }, ownSeat) {
  const token = tokens[ownSeat] ?? hostToken;
  device.keep({ room, token: hostToken, spare: token !== hostToken });
  device.keep({ room, token });
  try {
    const view = await readRoom(relay, room, { token });
    for (const [seat, link] of tokens.entries()) {
      if (link && seat !== ownSeat) keepLink(device, room, view.seats[seat].name, link);
    }
    if (token !== hostToken) await acceptOnDevice(relay, device, { view, token, replace: false });
  } catch {
    // The room exists, and its lobby offers the seat and new links.
  }
  return token;
}
