import { keptPlayer } from "../player/account.js";
import { relay } from "../shell.js";
import { isGone } from "./rows.js";

/**
 * Puts a count on the installed app's icon. It also leaves the service worker, which can't read `localStorage`, what it
 * needs to count again when a push comes.
 * @param {number} count @param {import("./rows.js").ListedSeat[]} seats Those of the device's that are not the player's.
 */
export async function showBadge(count, seats) {
  if (!navigator.setAppBadge) return;
  navigator.setAppBadge(count).catch(() => {});
  const games = seats.filter((seat) => !isGone(seat)).map(({ room, token }) => ({ room, token }));
  const note = new Response(JSON.stringify({ key: keptPlayer()?.key, games }));
  // Without it, the badge is only as new as the last visit.
  await caches
    .open(`tenka-badge ${relay}`)
    .then((cache) => cache.put(`${relay}badge`, note))
    .catch(() => {});
}
