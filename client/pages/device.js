import { relayUrl } from "../relay/request.js";

const MOST_NOTED_ROOMS = 200;
/** What `localStorage` refused. @type {Record<string, any>} */
const unsavedOnPage = {};

/**
 * @typedef {ReturnType<typeof openDevice>} Device
 * @typedef {{room: string, token: string, spare?: boolean, removed?: boolean}} KeptSeat A spare is used only if the
 *   others fail. A removed one is left out of My games, which still follows its rematch.
 *
 * @typedef {object} RoomNotes
 * @property {number} [read] The number of the last chat line seen.
 * @property {number} [readAt] That line's time, which is the same for every seat. Older notes have only `read`.
 * @property {number} [seen] How many moves there were when the table was last in view.
 * @property {boolean} [sawNotices] The player has opened the choice of notices.
 * @property {Record<string, string | undefined>} [pushed] By token, this browser's endpoint as the relay last listed it.
 * @property {string} [commitment] The hash that a sealed room first showed this device.
 * @property {Record<string, string>} [values] The random value that this device added to it, by token.
 * @property {boolean} [valuesCameLate] They were offered after the seats were taken, so may have missed the start.
 * @property {{seat: number, at: number, moves: import("../relay/types.js").CompactMove[]}} [unsent] Moves with no echo yet.
 * @property {import("../table/kept-draft.js").KeptDraft} [draft]
 * @property {Record<number, {choice: string, ticked: number[]}>} [writingTo] By seat, whom its chat lines go to.
 * @property {number[]} [steppedAway] Seats whose player asked here for a computer to play.
 * @property {{token: string}} [joining] A join that may have been stored.
 * @property {{token: string, seat: number, id?: string | number, after?: number}} [claim] `after` is the time of the
 *   last chat line before it was made.
 * @property {Record<string, string>} [successors] By a link's token, the one that this device asked for in its place.
 * @property {{name: string, token: string}[]} [links] The links that this device made for others' reserved seats.
 * @property {string} [taken] The token of a seat that this device took from another page: in making the room, or by
 *   a request.
 * @property {string[]} [notMine] The tokens of seats that were said not to be the player's.
 * @property {string[]} [sawLapse] The tokens whose holders have been told that their seats' notices went off.
 * @property {string} [lobbyName] The name under which this device sits in the lobby, so that a removal can be told.
 *
 * @typedef {{name?: string, lang?: string, scheme?: "light" | "dark", silent?: boolean, awake?: boolean}} Preferences
 */

/**
 * What this device remembers of one relay. Where storage throws or is full, it lasts as long as the page.
 * @param {import("./types.js").LookOptions} options
 */
export function openDevice({ relay, storage }) {
  const prefix = `tenka ${relayUrl(relay)} `;
  const store = () => (storage === undefined ? localStorage : /** @type {Storage} */ (storage));
  const unsaved = storage === undefined ? unsavedOnPage : {};

  /** Reads afresh each time, as other tabs write too. @param {string} key */
  function read(key) {
    try {
      return unsaved[prefix + key] ?? JSON.parse(store().getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  function write(key, value) {
    try {
      store().setItem(prefix + key, JSON.stringify(value));
      delete unsaved[prefix + key];
    } catch {
      unsaved[prefix + key] = value;
    }
  }

  /** @param {string} key @returns {any[]} */
  const list = (key) => [read(key)].flat().filter((item) => typeof item?.room === "string");
  /** @param {KeptSeat} seat */
  const others = ({ room, token }) => list("seats").filter((kept) => kept.room !== room || kept.token !== token);

  const device = {
    read,
    write,
    list,
    /** Newest first. @returns {KeptSeat[]} */
    seats: () => list("seats"),
    /** @param {KeptSeat} seat */
    keep: (seat) => write("seats", [seat, ...others(seat)]),
    /** @param {KeptSeat} seat */
    forget(seat) {
      write("seats", others(seat));
      const { pushed } = device.notes(seat.room);
      if (pushed?.[seat.token]) device.note(seat.room, { pushed: { ...pushed, [seat.token]: undefined } });
    },
    /** @param {string} room @returns {RoomNotes} */
    notes: (room) => list("rooms").find((notes) => notes.room === room) ?? {},
    /** @param {string} room @param {RoomNotes} changes */
    note(room, changes) {
      const rest = list("rooms").filter((notes) => notes.room !== room);
      write("rooms", [{ ...device.notes(room), ...changes, room }, ...rest.slice(0, MOST_NOTED_ROOMS - 1)]);
    },
    /** @returns {Preferences} */
    preferences: () => ({ ...read("preferences") }),
    /** @param {Preferences} changes */
    prefer: (changes) => write("preferences", { ...device.preferences(), ...changes }),
  };
  return device;
}
