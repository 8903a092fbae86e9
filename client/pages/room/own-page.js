// What only the relay's own page of a room does, and never a tag or a frame: the player's seats and the next game.
import { h } from "../../table/dom.js";
import { paint } from "../frame.js";
import { renewPlayerPush } from "../player/push.js";
import { nextGame } from "./next-game.js";
import { playerSeats } from "./player-seats.js";

/**
 * @typedef {(text: string, ...buttons: [name: string, label: string, action: () => unknown][]) => HTMLElement} Banner
 */

/**
 * Returns a function that brings its banners in `strip` up to date with the room.
 * @param {import("../types.js").Room} room @param {HTMLElement} strip
 * @param {import("../device.js").KeptSeat[]} held The seats that the device had when the page was opened.
 */
export function addOwnPage(room, strip, held) {
  /** @type {unknown} */
  let wordsAskedFor;

  /** @type {Banner} */
  function banner(text, ...buttons) {
    /** @param {typeof buttons[0]} button */
    const draw = ([name, label, action]) =>
      h("button", { "data-do": name, onclick: () => Promise.resolve(action()).catch(room.fail).then(refresh) }, label);
    return h("div", "tp-banner", h("span", null, text), buttons.map(draw));
  }

  function refresh() {
    const { words } = room;
    const wanted = [...seats(), ...next()];
    const worded = words.strings["next.go"];
    if (wanted.length && !worded && wordsAskedFor !== words) {
      wordsAskedFor = words;
      room.loadUnasked(() => words.need("games")).then(refresh);
    }
    // One at a time, so that they don't crowd out the table.
    paint(strip, worded && wanted[0]?.(banner));
  }

  renewPlayerPush();
  const seats = playerSeats(room, held, refresh);
  const next = nextGame(room, refresh);
  return refresh;
}
