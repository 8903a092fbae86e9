import { createRoom } from "../../relay/calls.js";
import { tenkaExported } from "../../rules/saved.js";
import { pollReview } from "../review.js";

/**
 * The table's options for a room whose game has ended: the relay's part of the review, and playing on from a move.
 * @param {import("../types.js").Room} room
 * @returns {Partial<import("../../table/types.js").TableOptions>}
 */
export function reviewOptions(room) {
  let asked = false;

  /** Makes a room that goes on from a saved game, with computers in every other seat, and goes there. @type {import("../../table/types.js").PlayFrom} */
  async function onPlayFrom(game, seat) {
    if (asked) return;
    asked = true;
    try {
      const computers = room.view.seats.map(({ computer }, other) => (other === seat ? null : (computer ?? "planner")));
      const made = await createRoom(room.options.relay, { game: tenkaExported(game), computers, walkover: true });
      for (const token of [made.hostToken, String(made.tokens[seat])]) room.device.keep({ room: made.room, token });
      location.assign(`${made.url}#${made.tokens[seat]}`);
      // Back may bring this page out of the browser's cache just as it is now.
      addEventListener("pageshow", () => (asked = false), { once: true });
    } catch (error) {
      asked = false;
      room.fail(error);
    }
  }

  return {
    askRelayForReview: (_, wanted) =>
      pollReview(async () => room.seats.lead?.call("GET", "/review"), room.words, wanted),
    // A site that embeds a room keeps its visitor on its own page.
    onPlayFrom: room.options.home ? onPlayFrom : undefined,
  };
}
