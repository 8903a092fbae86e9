// The relay fills in the braces, so each version is a new worker, which takes over at once.
const BASE = new URL("{{base}}", location.href).href;
const STATIC = new URL("{{static}}", location.href).href;
const CACHE = `tenka ${BASE} {{version}}`;
const PAGES_KEPT = [BASE, `${BASE}play`];
const SEATS_IN_A_CALL = 100;

/** @type {any} The DOM's types, which the rest of the client is checked with, don't describe a worker. */
const worker = self;

/** @param {string} type @param {(event: any) => Promise<unknown>} work */
const on = (type, work) => worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(work(event)));

on("install", () => worker.skipWaiting());

on("activate", async () => {
  const old = (await caches.keys()).filter((name) => name.startsWith(`tenka ${BASE} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
});

/** @param {Request} request @param {string} key */
async function fetchAndKeep(request, key) {
  const response = await fetch(request);
  const copy = response.ok && response.clone();
  // A full cache must not stop the page.
  if (copy) caches.open(CACHE).then((cache) => cache.put(key, copy).catch(() => {}));
  return response;
}

/** @param {string} key */
const kept = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true });

// Only what the local table needs is kept for use offline. Rooms and the API always go to the relay.
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const key = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (key.startsWith(STATIC)) event.respondWith(kept(key).then((found) => found ?? fetchAndKeep(request, key)));
  else if (PAGES_KEPT.includes(key)) {
    event.respondWith(fetchAndKeep(request, key).catch(async () => (await kept(key)) ?? Response.error()));
  }
});

/** @param {string} path @param {RequestInit} options @returns {Promise<any[]>} */
async function fetchGames(path, options) {
  const response = await fetch(BASE + path, { cache: "no-store", ...options });
  // A key that was signed out has no games.
  return response.status === 401 ? [] : (await response.json()).games;
}

/** Counts the games that need this person again, from what `games/badge.js` left when a page last listed them. */
async function updateBadge() {
  const note = await caches.match(`${BASE}badge`, { cacheName: `tenka-badge ${BASE}` });
  if (!note) return;
  const { key, games: seats } = await note.json();
  const games = key ? await fetchGames("api/me", { headers: { "Tenka-Token": key } }) : [];
  while (seats.length) {
    const asked = seats.splice(0, SEATS_IN_A_CALL);
    const headers = { "Content-Type": "application/json" };
    const found = await fetchGames("api/games", { method: "POST", headers, body: JSON.stringify({ games: asked }) });
    games.push(...found);
    const rematches = found.flatMap(({ rematch }, n) => (rematch ? [{ room: rematch, token: asked[n].token }] : []));
    seats.push(...rematches.filter((seat) => !games.some(({ room }) => room === seat.room)));
  }
  await navigator.setAppBadge(new Set(games.filter(({ needs }) => needs).map(({ room }) => room)).size);
}

on("push", async ({ data }) => {
  const { title, body, url, tag } = data.json();
  const icon = `${STATIC}pages/icons/icon-192.png`;
  // An iPhone doesn't replace a notification that has the same tag, so the game's earlier ones are closed first.
  for (const old of await worker.registration.getNotifications().catch(() => []))
    if (tag && old.tag === tag) old.close();
  await worker.registration.showNotification(title, { body, tag, renotify: Boolean(tag), icon, data: { url } });
  // If the relay can't be asked, the count stays as it was.
  await updateBadge().catch(() => {});
});

on("notificationclick", async ({ notification }) => {
  notification.close();
  const url = new URL(notification.data?.url ?? BASE, BASE);
  /** @type {{url: string, focus(): unknown}[]} */
  const windows = await worker.clients.matchAll({ type: "window" });
  const open = windows.find((client) => new URL(client.url).pathname === url.pathname);
  await (open ? open.focus() : worker.clients.openWindow(url.href));
});
