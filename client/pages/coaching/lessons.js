import { decodeTenka } from "../../rules/load.js";
import { continentsHeld } from "../../rules/map.js";
import { writeTenkaMove } from "../../rules/moves.js";
import { playTenka } from "../../rules/play.js";

/** @import { TenkaGame } from "../../rules/types.js" */

/** What a newcomer does in the guided game, in the order in which it comes up. */
export const LESSONS = /** @type {const} */ (["place", "attack", "moveIn", "region", "fortify", "trade"]);
/** @typedef {(typeof LESSONS)[number]} Lesson */

/** @type {Record<string, Lesson>} */
const LESSON_OF_MOVE = {
  place: "place",
  attack: "attack",
  blitz: "attack",
  occupy: "moveIn",
  shift: "fortify",
  trade: "trade",
};

/**
 * Two rounds of an ordinary game. They leave the first seat one weak land short of Australia, and with a wild card
 * and one other, so that whichever card a conquest earns makes a set.
 */
const OPENING = {
  seed: 32081,
  rounds: 10,
  placing: "auto",
  // biome-ignore format: a turn to a line
  moves: [
    ["p",7,4],["b",7,4],["o",5],["e"],["t"],
    ["p",36,4],["b",16,15],["o",1],["b",36,33],["o",4],["b",18,20],["o",2],["b",33,34],["o",3],["b",2,1],["b",9,10],["b",14,13],["o",2],["b",34,31],["o",1],["e"],["f",13,14],["s",1],
    ["p",27,3],["b",21,20],["o",2],["b",27,31],["o",8],["b",35,18],["o",3],["b",11,9],["o",3],["b",31,32],["o",4],["b",18,16],["o",2],["e"],["f",32,31],["s",3],
    ["p",4,4],["b",24,23],["o",3],["b",4,2],["o",7],["b",2,13],["o",5],["e"],["f",5,13],["s",2],
    ["p",37,4],["e"],["t"],
    ["p",31,7],["b",31,34],["o",10],["b",34,33],["o",9],["b",33,36],["o",8],["b",36,37],["e"],["f",10,16],["s",2],
  ],
};

/**
 * Returns the position at which the guided game begins. The newcomer has the first seat.
 * @param {readonly string[]} players
 */
export const openingGame = (players) =>
  /** @type {TenkaGame} */ (decodeTenka(JSON.stringify({ v: 2, ...OPENING, players })));

/** Whether a game went on from the guided opening. @param {TenkaGame} game */
export const isGuided = ({ seed, moves }) =>
  seed === OPENING.seed && String(moves.slice(0, OPENING.moves.length).map(writeTenkaMove)) === String(OPENING.moves);

/**
 * Returns what the newcomer has done so far. It follows from the moves, so a reload or a second tab loses nothing.
 * @param {TenkaGame} game One that `isGuided`.
 */
export function lessonsDone(game) {
  /** @type {Set<Lesson>} */
  const done = new Set();
  /** @type {TenkaGame | null} */
  let position = openingGame(game.players);
  for (const move of game.moves.slice(OPENING.moves.length)) {
    if (!position || done.size === LESSONS.length) break;
    const lesson = position.toPlay === 0 && LESSON_OF_MOVE[move.kind];
    if (lesson) done.add(lesson);
    position = playTenka(position, move);
    if (position && !position.occupying && continentsHeld(position.owners, 0).length) done.add("region");
  }
  return done;
}

/**
 * Returns the name of what the guide says now. Any legal move may be made, so it goes by the position and by what has
 * been done, and never by a script.
 * @param {TenkaGame} game
 * @param {ReadonlySet<Lesson>} done
 * @param {import("./suggest.js").Suggestion | undefined} suggestion Undefined while it is not the newcomer's turn.
 */
export function guidance(game, done, suggestion) {
  if (game.phase === "over" || game.out[0]) return "over";
  if (done.size === LESSONS.length) return "finished";
  // Until the first trade the hand has the wild card, so that any three make a set.
  if (!suggestion) return !done.has("trade") && game.hands[0].length > 2 ? "waitWithCard" : "wait";
  const { kind } = suggestion.move;
  if (kind === "place") return done.has("place") ? "placeAgain" : "place";
  if (game.phase === "attack") {
    if (done.has("region") && game.conquered) return continentsHeld(game.owners, 0).length ? "region" : "stop";
    if (kind === "endAttack") return "stop";
    return !done.has("moveIn") ? "attack" : done.has("region") ? "attackForCard" : "attackForRegion";
  }
  return { trade: "trade", occupy: "moveIn", fortify: "fortify", shift: "fortify" }[String(kind)] ?? "endTurn";
}
