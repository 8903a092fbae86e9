import { createRoom } from "../../relay/calls.js";
import { callRelay } from "../../relay/request.js";
import { tenkaExported } from "../../rules/saved.js";
import { pollReview } from "../review.js";

/**
 * Gives the table of a room whose game has ended the relay's part of the review, and playing on from a move.
 * @param {import("../types.js").Room} room
 * @param {(options: Partial<import("../../table/types.js").TableOptions>) => void} set
 */
export function offerReview(room, set) {
  const { relay, home, tv } = room.options;
  let asked = false;

  /** Makes a room that goes on from a saved game, with computers in every other seat, and goes there. @type {import("../../table/types.js").PlayFrom} */
  async function onPlayFrom(game, seat) {
    if (asked) return;
    asked = true;
    try {
      const computers = room.view.seats.map(({ computer }, other) => (other === seat ? null : (computer ?? "planner")));
      const made = await createRoom(relay, { game: tenkaExported(game), computers, walkover: true });
      const taken = String(made.tokens[seat]);
      for (const token of [made.hostToken, taken]) room.device.keep({ room: made.room, token });
      room.device.note(made.room, { taken, seen: game.moves.length });
      location.assign(`${made.url}#${taken}`);
      // Back may bring this page out of the browser's cache just as it is now.
      addEventListener("pageshow", () => (asked = false), { once: true });
    } catch (error) {
      asked = false;
      room.fail(error);
    }
  }

  set({
    askRelayForReview: (_, wanted) =>
      pollReview(async () => room.seats.lead?.call("GET", "/review"), room.words, wanted),
  });
  // A site that embeds a room keeps its visitor on its own page, and some relays make rooms only for their site.
  if (!home || tv || room.view.sealed) return;
  room
    .loadUnasked(() => callRelay(relay, "GET", "api/relay"))
    .then((about) => about && !about.siteKeyRequired && set({ onPlayFrom }));
}
