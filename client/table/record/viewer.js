import { replayTenka } from "../../rules/play.js";
import { closeOnBack } from "../back.js";
import { button, h, icon, iconButton, still } from "../dom.js";
import { ICONS } from "../icons.js";
import { animateMove } from "../motion.js";
import { pauseAfter } from "../pacer.js";
import { copyText } from "./copy.js";
import { historyOf, ownSeats } from "./history.js";
import { tell } from "./tell.js";

const PLAY = "M8 5v14l11-7z";
const PAUSE = "M8 5v14M16 5v14";
const BACK = "M15 6l-6 6 6 6";
const ON = "M9 6l6 6-6 6";
const TURN_BACK = "M17 6l-6 6 6 6M7 6v12";
const TURN_ON = "M7 6l6 6-6 6M17 6v12";
const LINK = "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1";
const BRANCH = "M6 21V3M6 15c0-6 12-2 12-9M15 8l3-3 3 3";
const SQUARE = { class: "tk-button tk-square" };

/**
 * Hands the table over to a viewer that steps, scrubs and plays through the game so far.
 * @param {import("../types.js").Table} table
 * @param {{from?: number, at?: number, play?: boolean, leaveAtEnd?: boolean, onClose?: () => unknown}} [where]
 *   `onClose` is called if the player leaves the viewer, and the game is still the same.
 */
export function openViewer(table, { from = 0, at: linked, play = false, leaveAtEnd = false, onClose } = {}) {
  const { say, options } = table;
  table.modal?.close();
  table.viewer?.close();
  table.pacer.skip();
  let { games, entries } = historyOf(table);
  /** @type {(n: number, least: number) => number} */
  const within = (n, least) => Math.max(least, Math.min(entries.length, Math.trunc(n) || 0));
  const first = within(from, 0);
  let at = within(linked ?? from, first);
  const { game: whole } = table;
  let timer = 0;
  let thrown = false;
  // Whoever followed a link to a move goes back to where the link was.
  const releaseBack = linked === undefined || onClose ? closeOnBack(table.parts.root, close) : undefined;

  /** @param {number} n */
  function go(n) {
    const before = at;
    at = within(n, first);
    thrown = at === before + 1;
    if (thrown) animateMove(table, games[before], games[at], false);
    options.onReplay?.(at);
    table.redraw();
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    table.redraw();
  }

  function playOn() {
    if (at >= entries.length) return leaveAtEnd ? close() : pause();
    go(at + 1);
    timer = window.setTimeout(playOn, still() ? 700 : Math.max(150, pauseAfter(games[at])));
  }

  function toggle() {
    if (timer) return pause();
    if (at >= entries.length) go(first);
    playOn();
  }

  /** @param {number} n */
  const jump = (n) => {
    pause();
    go(n);
  };

  /** The nearest position, in one direction, where a turn begins. @param {number} way */
  function turnStart(way) {
    let n = at + way;
    while (n > first && n < entries.length && games[n].toPlay === games[n - 1].toPlay) n += way;
    return n;
  }

  function game() {
    ({ games, entries } = historyOf(table));
    at = within(at, 0);
    return games[at];
  }

  function follow() {
    table.battles?.tray.draw(games[at], thrown, null);
    thrown = false;
  }

  function close() {
    if (table.viewer !== viewer) return;
    pause();
    releaseBack?.();
    table.viewer = null;
    table.render.listeners.delete(follow);
    options.onReplay?.(null);
    // A viewer that gives way to another, as after a double tap, has not been left.
    queueMicrotask(() => !table.destroyed && !table.viewer && table.game.moves === whole.moves && onClose?.());
  }

  /** Offers to go on from this move, in a finished game whose seed everyone knows. */
  function playFromButton() {
    const { onPlayFrom } = options;
    if (!onPlayFrom || whole.phase !== "over" || typeof whole.seed !== "number") return null;
    const { toPlay, out, phase } = games[at];
    const own = ownSeats(table).filter((seat) => !out[seat]);
    const seat = own.includes(toPlay) ? toPlay : (own[0] ?? toPlay);
    const go = () => onPlayFrom(replayTenka(whole, whole.moves.slice(0, at)) ?? whole, seat);
    return button("play-from", [icon(BRANCH), h("small", null, say("playFromShort"))], go, {
      class: "tk-button tk-square tk-stack",
      "aria-label": say("playFrom", { name: table.name(seat) }),
      title: say("playFrom", { name: table.name(seat) }),
      disabled: phase === "over",
    });
  }

  /** @returns {import("../types.js").DockView} */
  function dock() {
    const entry = entries[at - 1];
    const { linkTo } = options;
    const last = entries.length;
    const where = say("replayAt", { n: at, of: last });
    let line = entry ? tell(table, entry) : say("replayDeal");
    if (entry?.move.kind === "fortify") line = say("watchFortify", { name: table.name(entry.seat) });
    return {
      line,
      aside: iconButton("leave", ICONS.close, say("replayLeave"), close, SQUARE),
      detail: [
        h("input", {
          type: "range",
          class: "tk-slider",
          "data-act": "scrub",
          min: first,
          max: last,
          value: at,
          style: `--share:${((at - first) / (last - first || 1)) * 100}%`,
          "aria-label": say("replayTitle"),
          "aria-valuetext": where,
          oninput: (/** @type {Event} */ event) => jump(Number(/** @type {HTMLInputElement} */ (event.target).value)),
        }),
        h("span", "tk-note", `${at} / ${last}`),
        linkTo && iconButton("link", LINK, say("replayLink"), () => copyText(table, linkTo(at)), SQUARE),
        playFromButton(),
      ],
      buttons: [
        iconButton("turn-back", TURN_BACK, say("replayTurnBack"), () => jump(turnStart(-1)), { class: "tk-button" }),
        iconButton("back", BACK, say("replayBack"), () => jump(at - 1), { class: "tk-button" }),
        iconButton("play", timer ? PAUSE : PLAY, say(timer ? "replayPause" : "replayPlay"), toggle, {
          class: "tk-button tk-primary",
        }),
        iconButton("on", ON, say("replayOn"), () => jump(at + 1), { class: "tk-button" }),
        iconButton("turn-on", TURN_ON, say("replayTurnOn"), () => jump(turnStart(1)), { class: "tk-button" }),
      ],
    };
  }

  /** @type {import("../types.js").Viewer} */
  const viewer = {
    game,
    seat: () => entries[at - 1]?.seat ?? games[at].toPlay,
    at: () => at,
    dock,
    close,
  };
  table.viewer = viewer;
  table.render.listeners.add(follow);
  go(at);
  if (play) timer = window.setTimeout(playOn, 400);
  table.draw();
  /** @type {HTMLElement | null} */ (table.parts.buttons.querySelector(".tk-primary"))?.focus({ preventScroll: true });
}
