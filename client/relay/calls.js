import { callRelay } from "./request.js";

/** @typedef {{token?: string | null, fetch?: typeof fetch}} CallOptions `token` is the bearer. */

/** @param {number} count */
const randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count));

/** Returns a random seat token, to be saved before it is sent with a join or a claim. */
export const newToken = () =>
  btoa(String.fromCharCode(...randomBytes(24)))
    .replaceAll("+", "-")
    .replaceAll("/", "_");

/** Returns a device's random value for a sealed room. Draw it only after seeing the room's commitment. */
export const newValue = () => Array.from(randomBytes(32), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Makes a room. Throws a `RelayError`, as the other calls do.
 * @param {string | URL} relay
 * @param {Record<string, unknown>} body
 * @param {CallOptions} [options]
 * @returns {Promise<{room: string, url: string, hostToken: string, tokens: (string | null)[], webhookSecret?: string}>}
 */
export const createRoom = (relay, body, options) => callRelay(relay, "POST", "api/rooms", { ...options, body });

/**
 * Returns the room view.
 * @param {string | URL} relay
 * @param {string} room
 * @param {CallOptions} [options]
 * @returns {Promise<import("./types.js").RoomView>}
 */
export const readRoom = (relay, room, options) => callRelay(relay, "GET", `api/rooms/${room}`, options);

/**
 * Takes a free seat, and returns its token.
 * @param {string | URL} relay
 * @param {string} room
 * @param {{name: string, token?: string, value?: string, id?: string}} body `id` is a site's for its user, and needs its key.
 * @param {CallOptions} [options]
 * @returns {Promise<string>}
 */
export const joinRoom = async (relay, room, body, options) =>
  (await callRelay(relay, "POST", `api/rooms/${room}/seats`, { ...options, body })).token;

/**
 * Accepts a reserved seat with that seat's token, and returns the room view. A `token` in the body replaces the seat's
 * others. Save it before sending it: a repeat then gets the same answer.
 * @param {string | URL} relay
 * @param {string} room
 * @param {number} seat
 * @param {{token?: string, value?: string}} body
 * @param {CallOptions} options
 * @returns {Promise<import("./types.js").RoomView>}
 */
export const acceptSeat = (relay, room, seat, body, options) =>
  callRelay(relay, "POST", `api/rooms/${room}/seats/${seat}/ready`, { ...options, body });

/**
 * Starts the game with the host's token, and returns the room view.
 * @param {string | URL} relay
 * @param {string} room
 * @param {CallOptions} options
 * @returns {Promise<import("./types.js").RoomView>}
 */
export const startRoom = (relay, room, options) => callRelay(relay, "POST", `api/rooms/${room}/start`, options);
