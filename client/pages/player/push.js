// This device's push subscription, for all its player's games.
import { callRelay } from "../../relay/request.js";
import { currentEndpoint, subscribe } from "../panels/push.js";
import { relay, worker } from "../shell.js";
import { callAsPlayer, keptPlayer, notePlayer } from "./account.js";

/** @param {string} [pushed] */
function notePushed(pushed) {
  const kept = keptPlayer();
  if (kept) notePlayer(kept.id, { pushed });
}

/**
 * Returns the player's channels with this device among them. Throws a `RelayError`.
 * @param {string} pushKey @param {() => unknown} [prepare] Runs once the browser has agreed, and may make the player.
 */
export async function turnPlayerPushOn(pushKey, prepare) {
  const subscription = await subscribe(worker, pushKey);
  await prepare?.();
  const channels = await callAsPlayer("PUT", "api/me/notices/push", { subscription: subscription.toJSON() });
  notePushed(subscription.endpoint);
  return channels;
}

/** The browser keeps its subscription, since a seat that is not the player's may use it. @param {number} device */
export async function turnPlayerPushOff(device) {
  const channels = await callAsPlayer("DELETE", `api/me/notices/push/${device}`);
  notePushed(undefined);
  return channels;
}

/** Subscribes again if the browser has dropped or replaced its subscription. After a failure, the next page tries. */
export async function renewPlayerPush() {
  const before = keptPlayer()?.pushed;
  try {
    if (!before || before === (await currentEndpoint()) || Notification.permission !== "granted") return;
    const { pushKey } = await callRelay(relay, "GET", "api/relay");
    if (pushKey) await turnPlayerPushOn(pushKey);
  } catch {
    // The player's page shows that push is off here.
  }
}
