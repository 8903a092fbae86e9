import { matchLanguage } from "../locales/languages.js";
import { relayUrl } from "../relay/request.js";
import { openDevice } from "./device.js";
import { pickLanguage } from "./words.js";

/** These files are served from `<base>static/<version>/pages/`. A password that the page was opened with is left out. */
export const relay = relayUrl(new URL("../../../", import.meta.url));
export const version = import.meta.url.split("/").at(-3);
export const device = openDevice({ relay });

/** Returns the page's language and colour scheme, and gives them to the document. */
export function pageLook() {
  const { lang: preferred, scheme } = device.preferences();
  const lang = pickLanguage(new URLSearchParams(location.search).get("lang") ?? matchLanguage(preferred));
  document.documentElement.lang = lang;
  document.documentElement.dataset.scheme = scheme ?? "";
  return { relay, lang, scheme };
}

/** The address as it was last edited, which going back in the history must not undo. */
export const address = { latest: location.href };

/** @param {() => void} change */
export function changeHistory(change) {
  try {
    change();
  } catch {
    // Safari refuses more than a hundred changes in a short while, which scrubbing a replay can reach.
  }
}

/** Edits the address bar, with no new entry in the history. @param {(address: URL) => void} edit */
export function editAddress(edit) {
  const edited = new URL(location.href);
  edit(edited);
  address.latest = edited.href;
  if (edited.href !== location.href) changeHistory(() => history.replaceState(history.state, "", edited));
}

/** Back closes a sheet. Should this part not load, Back leaves the page. @param {...import("../table/back.js").Layer} layers */
const coverLayers = (...layers) =>
  import("./back-entry.js").then(
    (part) => part.coverLayers(...layers),
    () => {},
  );

addEventListener("tk-layer", (event) => {
  event.preventDefault();
  coverLayers(/** @type {CustomEvent} */ (event).detail);
});
if (history.state?.entry) coverLayers();

/** Keeps a choice made in a menu, which from now on outranks `?lang=`. @param {import("./types.js").PageEvents["look"]} look */
export function keepLook(look) {
  device.prefer(look);
  if (look.lang) editAddress((address) => address.searchParams.delete("lang"));
  return pageLook();
}

/** Reloads once for each version, since relays behind one address may disagree for a while. @param {string} wanted */
export function reloadFor(wanted) {
  if (history.state?.reloadedFor === wanted) return;
  history.replaceState({ ...history.state, reloadedFor: wanted }, "");
  location.reload();
}

/** Returns the address of one of the relay's pages, in this page's language. @param {string} path @param {string | null} [fragment] */
export const pageAddress = (path, fragment) => {
  const lang = new URLSearchParams(location.search).get("lang");
  const address = new URL(path, relay);
  if (lang) address.searchParams.set("lang", lang);
  address.hash = fragment ?? "";
  return address.href;
};

/** @param {string} room @param {string | null} [token] */
export const roomAddress = (room, token) => pageAddress(`r/${room}`, token);

/** Registers the service worker, and returns it once it is active. It needs a secure context. */
export async function worker() {
  await navigator.serviceWorker.register(`${relay}service-worker.js`);
  return navigator.serviceWorker.ready;
}
