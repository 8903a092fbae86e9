import { isolate } from "../../table/names.js";
import { fetchGames } from "../games/list.js";
import { nameGame } from "../games/rows.js";
import { roomAddress } from "../shell.js";
import { isAway } from "./attention.js";

/** A list older than this is fetched again before its first game is opened. */
const FRESH_MS = 10000;

/**
 * Offers the next game that needs this person whenever this one doesn't, and keeps the app's badge right.
 * Returns a function that gives the banners to show now.
 * @param {import("../types.js").Room} room @param {() => void} onChange
 * @returns {() => ((banner: import("./own-page.js").Banner) => HTMLElement)[]}
 */
export function nextGame(room, onChange) {
  /** @type {import("../games/rows.js").Row[]} */
  let others = [];
  let fetchedAt = 0;
  let situation = "";
  let dismissed = false;

  async function look() {
    others = (await fetchGames()).waiting.filter((game) => game.room !== room.code);
    fetchedAt = Date.now();
  }

  async function go() {
    if (Date.now() - fetchedAt > FRESH_MS) await look();
    if (others.length) location.assign(roomAddress(others[0].room, others[0].token));
  }

  function isNeededHere() {
    const { view, seats } = room;
    if (view.status === "lobby")
      return Boolean(seats.host()) || seats.mine().some((seat) => view.seats[seat]?.reserved);
    const toMove = seats.seated().some((line) => line.view?.you === view.toPlay) && view.toPlay !== null;
    const { standIn, vacationUntil } = view.seats[view.toPlay ?? -1] ?? {};
    const asked = view.status === "playing" && seats.host()?.view?.claims?.length;
    const stopped = view.paused && seats.seated().some(isAway);
    // Leaving the page now would hold back moves that only this device has.
    const unsent = seats.seated().some((line) => line.unacknowledged);
    return Boolean((toMove && !standIn && !vacationUntil) || asked || stopped || unsent);
  }

  return () => {
    if (!room.view || !room.seats.first()) return [];
    const needed = isNeededHere();
    const now = `${needed} ${document.hidden}`;
    if (now !== situation && room.seats.live()) {
      situation = now;
      // Nothing is offered during a turn, and the badge is seen only once the page is out of view.
      if (needed) others = [];
      if (!needed || document.hidden) look().then(onChange);
    }
    if (needed || dismissed || !others.length) return [];
    const { words } = room;
    return [
      (banner) =>
        banner(
          words.t("next.waiting", { n: others.length, name: isolate(nameGame(words, others[0]).name) }),
          ["next-game", words.t("next.go"), go],
          ["next-later", words.t("next.notNow"), () => (dismissed = true)],
        ),
    ];
  };
}
