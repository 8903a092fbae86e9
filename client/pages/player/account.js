// The player that this device is signed in as. Only the relay's own pages may import this, and never a tag.
import { callRelay, RelayError } from "../../relay/request.js";
import { device, relay } from "../shell.js";

/**
 * @typedef {object} KeptPlayer What the device stores under `player`.
 * @property {string} key
 * @property {string} id
 * @property {string} name
 * @property {string[]} [brought] Those of `tokens` that this device had of its own, and did not fetch with the key.
 * @property {string} [lang] The player's language when the relay was last asked.
 * @property {string[]} tokens Those of this device's seat tokens that are known to be the player's.
 * @property {boolean} [gaveAddress] An address was typed on this device, so a mail's link may confirm it here.
 * @property {string} [pushed] The endpoint at which the player had this device told.
 * @property {boolean} [unasked] A link signed this device in with no question, so no seat is added without one.
 *
 * @typedef {object} Me The answer of `GET /api/me`.
 * @property {string} id
 * @property {string} name
 * @property {string} lang
 * @property {number} now
 * @property {number} device
 * @property {number | null} vacationUntil
 * @property {import("../games/rows.js").ListedSeat[]} games
 * @property {{club: string, name: string}[]} clubs
 * @property {{room: string, title?: string | null}[]} lost
 */

/** Another site may frame a room's page, and could then lead a tap to a control that uses the key. */
const framed = parent !== window;

/** @returns {KeptPlayer | null} */
export function keptPlayer() {
  const kept = framed ? null : device.read("player");
  return typeof kept?.key === "string" ? { ...kept, tokens: [kept.tokens ?? []].flat() } : null;
}

/** Returns the player that this device is signed in as, without asking the relay. It is always `null` in a frame. */
export function currentPlayer() {
  const kept = keptPlayer();
  return kept && { id: kept.id, name: kept.name };
}

/** Changes what is kept of a player, unless another has been signed in since. @param {string} id @param {Partial<KeptPlayer>} changes */
export function notePlayer(id, changes) {
  const kept = keptPlayer();
  if (kept?.id === id) device.write("player", { ...kept, ...changes });
}

/** Signs this device in. @param {{key: string, id: string, name: string, unasked?: boolean}} player */
export function keepPlayer({ key, id, name, unasked }) {
  device.write("player", { key, id, name, unasked, tokens: [] });
  forgetFormerPlayer();
  device.prefer({ name });
}

/**
 * Forgets the key. The player's seats go with it unless `keepSeats`, as they do when a player is erased.
 * @param {{keepSeats?: boolean}} [options]
 */
export function forgetPlayer({ keepSeats } = {}) {
  const tokens = keepSeats ? [] : (keptPlayer()?.tokens ?? []);
  for (const seat of device.seats()) if (tokens.includes(seat.token)) device.forget(seat);
  device.write("player", null);
}

/**
 * Returns who this device was signed in as when its key stopped working, and the tokens that it had through them.
 * @returns {{name: string, tokens: string[]} | null}
 */
export const formerPlayer = () => (framed ? null : device.read("signedOut"));

export const forgetFormerPlayer = () => device.write("signedOut", null);

/**
 * Makes a call with the player's key. Throws a `RelayError`, which is `signed_out` if there is no key that works.
 * @param {string} method @param {string} path Such as `api/me`. @param {unknown} [body]
 */
export async function callAsPlayer(method, path, body) {
  const kept = keptPlayer();
  try {
    if (kept) return await callRelay(relay, method, path, { token: kept.key, body });
  } catch (error) {
    if (/** @type {RelayError} */ (error).reason !== "unknownKey") throw error;
  }
  if (kept && keptPlayer()?.key === kept.key) {
    // The seats stay until the relay refuses them too, since an erased player's tokens go on working.
    forgetPlayer({ keepSeats: true });
    device.write("signedOut", { name: kept.name, tokens: kept.tokens });
  }
  throw new RelayError({ error: "signed_out" });
}

/** Makes a player, and signs this device in. @param {string} name @param {string} lang */
export async function createPlayer(name, lang) {
  if (framed) throw new RelayError({ error: "signed_out" });
  const { key, id } = await callRelay(relay, "POST", "api/players", { body: { name, lang, label: deviceLabel() } });
  keepPlayer({ key, id, name });
}

/** Ends this device's key, and with it the seats that it had through the player. */
export async function signOut() {
  const me = await callAsPlayer("GET", "api/me");
  await callAsPlayer("DELETE", `api/me/devices/${me.device}`);
  forgetPlayer();
}

// A user agent names several of each, so the first that it has is taken.
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  Chrome: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};

/** Returns a name by which a player can tell this device from their others, such as "Android · Chrome". */
export function deviceLabel() {
  const has = (/** @type {string} */ mark) => navigator.userAgent.includes(mark);
  const installed = matchMedia("(display-mode: standalone)").matches;
  const program = installed ? "Tenka" : Object.entries(BROWSERS).find(([mark]) => has(mark))?.[1];
  return [SYSTEMS.find(has), program].filter(Boolean).join(" · ") || undefined;
}
