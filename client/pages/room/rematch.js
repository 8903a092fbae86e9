/**
 * Takes this device and its seats to the room's rematch, which it makes if nobody has yet.
 * @param {import("../types.js").Room} room
 */
export async function goToRematch(room) {
  const { seats, device } = room;
  const line = seats.first();
  const code = room.view.rematch ?? (await line?.call("POST", "/rematch"))?.room;
  if (seats.keeps) for (const token of seats.tokens()) device.keep({ room: code, token });
  room.update({ room: code, token: line?.token, keep: seats.keeps, move: undefined });
}
