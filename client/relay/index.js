export { acceptSeat, createRoom, joinRoom, newToken, newValue, readRoom, startRoom } from "./calls.js";
export { readRoomCode } from "./code.js";
export { connectRoom } from "./connection.js";
export { callRelay, RelayError } from "./request.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./types.js").ConnectOptions} ConnectOptions */
/** @typedef {import("./types.js").RoomEvents} RoomEvents */
/** @typedef {import("./types.js").RoomView} RoomView */
