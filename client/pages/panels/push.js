import { callRelay, RelayError } from "../../relay/request.js";

/** @typedef {import("../types.js").Room} Room */
/** @typedef {import("../../relay/connection.js").Connection} Connection */

/** Whether this is Safari on an iPhone or iPad, which gives push only to an app on the Home Screen. */
export const needsHomeScreen = () =>
  !("PushManager" in globalThis) && /** @type {any} */ (navigator).standalone === false && navigator.maxTouchPoints > 1;

/**
 * Returns the word key of what keeps this page from push notices, or `null`.
 * @param {Pick<import("../types.js").RoomOptions, "worker">} options @param {string | null} pushKey
 */
export function pushObstacle({ worker }, pushKey) {
  if (!worker) return "push.elsewhere";
  if (!isSecureContext) return "push.https";
  if (!pushKey) return "push.off";
  if (needsHomeScreen()) return "push.homeScreen";
  if (!("PushManager" in globalThis)) return "push.unsupported";
  return Notification.permission === "denied" ? "push.denied" : null;
}

/** Returns this browser's push endpoint, if it has one. */
export async function currentEndpoint() {
  const registration = await navigator.serviceWorker?.getRegistration();
  return (await registration?.pushManager?.getSubscription())?.endpoint;
}

/**
 * Asks leave to notify, and returns this browser's subscription for the relay's key. Throws a `RelayError`.
 * @param {() => Promise<ServiceWorkerRegistration>} worker @param {string} pushKey
 */
export async function subscribe(worker, pushKey) {
  // Safari asks only straight from a tap, so this comes before any wait.
  const allowed = Notification.permission === "granted" || (await Notification.requestPermission()) === "granted";
  if (!allowed) throw new RelayError({ error: "push_denied" });
  const { pushManager } = await worker();
  const wish = { userVisibleOnly: true, applicationServerKey: pushKey };
  try {
    return await pushManager.subscribe(wish).catch(async (error) => {
      // A subscription made with another key, as after the relay's store was replaced, is in the way.
      if (error.name !== "InvalidStateError") throw error;
      await (await pushManager.getSubscription())?.unsubscribe();
      return pushManager.subscribe(wish);
    });
  } catch {
    throw new RelayError({ error: "push_failed" });
  }
}

/**
 * Has a seat's notices pushed to this browser. Throws a `RelayError`.
 * @param {Room} room @param {Connection} line @param {string} pushKey
 */
export async function turnPushOn(room, line, pushKey) {
  const subscription = await subscribe(/** @type {any} */ (room.options.worker), pushKey);
  const sent = { subscription: subscription.toJSON(), lang: room.words.lang };
  await line.call("PUT", `/seats/${line.view?.you}/notices/push`, sent);
  notePush(room, line, subscription.endpoint);
}

/** Remembers the endpoint at which a seat is told, or that it has none here. @param {Room} room @param {Connection} line @param {string} [endpoint] */
export function notePush({ device, code }, { token }, endpoint) {
  device.note(code, { pushed: { ...device.notes(code).pushed, [String(token)]: endpoint } });
}

/**
 * Turns a seat's push on again if the browser has dropped or replaced its subscription. The service worker hears of
 * that sooner, but has no token to tell the relay with.
 * @param {Room} room @param {Connection} line
 */
export async function renewPush(room, line) {
  const before = room.device.notes(room.code).pushed?.[String(line.token)];
  const endpoint = await currentEndpoint();
  if (before && before !== endpoint) {
    const { pushKey } = await callRelay(room.options.relay, "GET", "api/relay");
    if (pushKey) await turnPushOn(room, line, pushKey);
  } else if (endpoint) {
    // A rematch brings its subscriptions with it, and another device can turn them off.
    const { push } = await line.call("GET", `/seats/${line.view?.you}/notices`);
    notePush(room, line, push.includes(endpoint) ? endpoint : undefined);
  }
}
