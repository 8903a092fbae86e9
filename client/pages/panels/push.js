import { RelayError } from "../../relay/request.js";

/** Whether this is Safari on an iPhone or iPad, which gives push only to an app on the Home Screen. */
export const needsHomeScreen = () =>
  !("PushManager" in globalThis) && /** @type {any} */ (navigator).standalone === false && navigator.maxTouchPoints > 1;

/**
 * Returns the word key of what keeps this page from push notices, or `null`.
 * @param {import("../types.js").RoomOptions} options @param {string | null} pushKey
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
  if ((await Notification.requestPermission()) !== "granted") throw new RelayError({ error: "push_denied" });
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
