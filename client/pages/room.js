import { mountRoom } from "./room/mount.js";
import { device, editAddress, keepLook, pageLook, relay, reloadFor, version, worker } from "./shell.js";

const query = new URLSearchParams(location.search);
const move = query.get("move") ?? "";

let sawMove = false;

// A mail or a chat app may leave punctuation after a link.
const addressed = () => ({ room: location.pathname, token: /^#([\w-]{22,64})/.exec(location.hash)?.[1] });

/** @type {{[K in keyof import("./types.js").PageEvents]?: (detail: import("./types.js").PageEvents[K]) => void}} */
const handlers = {
  // The token stays in the address, so that a reload or "open in browser" finds the seat with no storage.
  address: ({ room, token }) =>
    editAddress((address) => {
      address.pathname = new URL(`r/${room}`, relay).pathname;
      address.hash = token ?? "";
    }),
  replay: ({ at }) =>
    editAddress(({ searchParams }) => (at === null ? searchParams.delete("move") : searchParams.set("move", `${at}`))),
  title({ title }) {
    document.title = title;
  },
  move() {
    sawMove = true;
  },
  look: keepLook,
  outdated: (detail) => reloadFor(detail.version),
};

const held = device.seats();
/** By visit, what refreshes the part that only this page has. It is null while that is fetched. @type {WeakMap<object, (() => void) | null>} */
const ownParts = new WeakMap();

/** @param {import("./types.js").Room} room @param {HTMLElement} strip */
async function refreshOwnPart(room, strip) {
  if (ownParts.has(room)) return ownParts.get(room)?.();
  // With one game and no player, there is only the app's badge to keep right, and that can wait for a move.
  const wanted =
    device.read("player") || held.some((seat) => seat.room !== room.code) || (sawMove && room.seats.first());
  if (!wanted || parent !== window) return;
  ownParts.set(room, null);
  const part = await room.loadUnasked(() => import("./room/own-page.js"));
  if (!part) return;
  ownParts.set(room, part.addOwnPage(room, strip, held));
  room.refresh();
}

const mounted = mountRoom(/** @type {HTMLElement} */ (document.getElementById("room")), {
  ...pageLook(),
  ...addressed(),
  keep: true,
  signedIn: Boolean(device.read("player")),
  tv: query.has("tv"),
  move: /^\d+$/.test(move) ? Number(move) : undefined,
  home: relay,
  version,
  worker,
  onRefresh: refreshOwnPart,
  playerPanels: parent === window ? () => import("./room/player-panels.js") : undefined,
  onEvent: (type, detail) => handlers[type]?.(detail),
});

// Closing a sheet by Back passes through an older address, which is put right at once.
addEventListener("hashchange", ({ newURL }) => newURL === location.href && mounted.update(addressed()));
