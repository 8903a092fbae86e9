import { callRelay, fetchFile } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { downloadFile } from "../../table/download.js";
import { isolate } from "../../table/names.js";
import { paint } from "../frame.js";
import { callAsPlayer, keptPlayer } from "../player/account.js";
import { pageAddress, relay } from "../shell.js";

/** @import { Child, Club } from "./types.js" */

/**
 * Each member's name as it is shown. Members may share a name, and their numbers then tell them apart.
 * @param {Club} club @param {string} erased
 */
function shownNames({ members, formerMembers }, erased) {
  const everyone = [...members, ...formerMembers];
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const { name } of everyone) uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  return new Map(
    everyone.map(({ id, name }) => [
      id,
      isolate(name || erased) + (Number(uses.get(name.toLowerCase())) > 1 ? ` #${id}` : ""),
    ]),
  );
}

/**
 * Reads a club, and returns what its page's views work with. Throws a `RelayError`.
 * @param {string} code @param {import("../words.js").Words} words
 * @param {() => unknown} redraw Is called when a refresh finds that the club's name or the viewer's role has changed.
 */
export async function openClub(code, words, redraw) {
  /** Calls the club's API, as this device's player if it has one. @type {(method: string, path?: string, body?: unknown) => Promise<any>} */
  const call = (method, path = "", body = undefined) =>
    keptPlayer()
      ? callAsPlayer(method, `api/clubs/${code}${path}`, body)
      : callRelay(relay, method, `api/clubs/${code}${path}`, { body });

  /** @type {[Club, {maps: {key: string, name: any}[]}]} */
  const [first, about] = await Promise.all([
    // A key that has stopped working is forgotten by the first call, and a public club needs none.
    call("GET").catch((error) => (error.error === "signed_out" ? call("GET") : Promise.reject(error))),
    callRelay(relay, "GET", "api/relay"),
  ]);
  let names = shownNames(first, words.t("club.erased"));
  const collator = new Intl.Collator(words.lang, { numeric: true });
  /** @type {(() => Promise<void>)[]} */
  const loaders = [];
  /** @type {(() => void)[]} */
  const painters = [];
  let refreshes = 0;
  /** How often a name on show has changed. A newcomer changes none, so what is being typed or scanned stays. */
  let renamings = 0;

  const page = {
    words,
    club: first,
    maps: about.maps,
    call,
    /** @type {(id: number | null | undefined) => string} Nobody stands for the site's key. */
    name: (id) => names.get(Number(id)) ?? words.t("club.theSite"),
    /** @type {(ids: readonly (number | null)[]) => string} */
    names: (ids) => new Intl.ListFormat(words.lang).format(ids.map((id) => page.name(id))),
    /** Returns members in the order in which one looks for a name. @type {(ids: number[]) => number[]} */
    byName: (ids) => [...ids].sort((a, b) => collator.compare(page.name(a), page.name(b))),
    /** Returns the address of one of the club's views. @param {string} [query] */
    address: (query) => pageAddress(`c/${first.club}${query ? `?${query}` : ""}`),

    /** Reads the club and all that is `follow`ed again, and draws what has changed. */
    async refresh() {
      const turn = ++refreshes;
      await Promise.all(loaders.map((load) => load()));
      // It comes last, so that it has every member whom the others name.
      const club = await call("GET");
      if (turn !== refreshes) return;
      if (club.name !== first.name || club.you !== first.you || club.organiser !== first.organiser)
        return void redraw();
      const known = names;
      [page.club, names] = [club, shownNames(club, words.t("club.erased"))];
      if ([...known].some(([id, name]) => names.get(id) !== name)) renamings++;
      for (const draw of painters) draw();
    },

    /** Makes a change, and then shows it. @type {typeof call} */
    async change(method, path, body) {
      const answer = await call(method, path, body);
      // The change is made, and an error here would invite a second. The next refresh says what is wrong.
      await page.refresh().catch(() => {});
      return answer;
    },

    /**
     * Reads something of the club now, and again at each refresh while it `isShown`.
     * @template T
     * @param {string} path
     * @returns {Promise<{now: T}>}
     */
    async follow(path, isShown = () => true) {
      const held = { now: await call("GET", path) };
      loaders.push(async () => {
        if (isShown()) held.now = await call("GET", path);
      });
      return held;
    },

    /**
     * Calls `onChange` now, and again whenever what `select` returns has changed.
     * @template T
     * @param {(club: Club) => T} select
     * @param {(selected: T) => void} onChange
     */
    watch(select, onChange) {
      let seen = "";
      function update() {
        const selected = select(page.club);
        const text = JSON.stringify([selected, renamings]);
        if (text !== seen) onChange(selected);
        seen = text;
      }
      painters.push(update);
      update();
    },

    /**
     * Returns a box that is drawn again when what `select` returns has changed. Forms belong outside it, so that nothing
     * typed is lost.
     * @template T
     * @param {(club: Club) => T} select
     * @param {(selected: T) => Child} draw
     */
    live(select, draw) {
      const box = h("div", "tp-stack");
      page.watch(select, (selected) => paint(box, [draw(selected)].flat(2)));
      return box;
    },

    /** Returns one of the club's files. A plain link could carry the key only in its address. @param {string} path */
    file: (path) => fetchFile(relay, `api/clubs/${code}${path}`, { token: keptPlayer()?.key }),

    /** @param {string} path @param {string} name */
    async download(path, name) {
      downloadFile(await page.file(path), name);
    },
  };
  return page;
}
