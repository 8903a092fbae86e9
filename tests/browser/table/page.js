import * as dressing from "../../../client/dressing.js";
import { shapesFor } from "../../../client/local/shapes.js";
import { startTenka } from "../../../client/rules/complete.js";
import { sensibleTenkaMove } from "../../../client/rules/computer.js";
import { readTenkaMove, writeTenkaMove } from "../../../client/rules/moves.js";
import { playTenka } from "../../../client/rules/play.js";
import { tenkaStrings } from "../../../client/rules/strings.js";
import { createTable } from "../../../client/table/table.js";
import * as ui from "../../../client/ui.js";

const box = document.getElementById("table");
let state = 1;
const random = () => {
  state = (1664525 * state + 1013904223) % 2 ** 32;
  return state / 2 ** 32;
};
// Computers in local games then play the same way in every run.
Math.random = random;

/** Deals Ann, Ben and Cho's game of seed 2026, or another, and lets computers play until `until` holds. */
function gameAt(until = () => true, { players = ["Ann", "Ben", "Cho"], seed = 2026, rounds = 10, ...more } = {}) {
  state = 1;
  let game = startTenka(rounds, players, seed, more.placing, more.map, more.rules);
  while (game.phase !== "over" && !until(game)) game = playTenka(game, sensibleTenkaMove(game, random));
  return game;
}

/** A table as a room uses it: `room.frames` has what it sent, and `room.play` is a move from elsewhere. */
function seat(game, mine, options = {}) {
  const room = { game, frames: [] };
  room.play = (move) => {
    const typed = Array.isArray(move) ? readTenkaMove(move) : (move ?? sensibleTenkaMove(room.game, random));
    room.game = playTenka(room.game, typed);
    room.table.show({ game: room.game });
  };
  room.table = createTable(box, {
    shapes: shapesFor(game.map),
    strings: tenkaStrings("en"),
    locale: "en",
    onMoves(moves) {
      room.frames.push(moves.map(writeTenkaMove));
      for (const move of moves) room.play(move);
    },
    ...options,
  });
  room.table.show({ game, mine });
  window.room = room;
}

function mount(options) {
  window.local = ui.mountTenka(box, options);
}

Object.assign(window, ui, dressing, { box, gameAt, seat, mount, writeTenkaMove });
