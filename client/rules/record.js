import { dealTable } from "./deal.js";
import { advance } from "./play.js";

/** @import { TenkaGame, TenkaRecordEntry } from "./types.js" */

/**
 * The entry for the one move that led from one game to the next.
 * @param {TenkaGame} before
 * @param {TenkaGame} after
 * @param {number} [n] The move's number.
 * @returns {TenkaRecordEntry}
 */
export function recordEntry(before, after, n = after.moves.length) {
  const move = after.moves[after.moves.length - 1];
  const way = before.occupying ?? before.shifting;
  const out = after.out.findIndex((isOut, seat) => isOut && !before.out[seat]);
  const endsTurn = move.kind === "shift" || move.kind === "endTurn";
  /** @type {TenkaRecordEntry} */
  const entry = { n, round: before.round, seat: before.toPlay, move };
  if ((move.kind === "attack" || move.kind === "blitz") && after.lastRoll) entry.roll = after.lastRoll;
  if (move.kind === "trade" && after.lastTrade) entry.trade = after.lastTrade;
  if (way && "armies" in move) entry.moved = { from: way.from, to: way.to, armies: move.armies };
  if (out >= 0) entry.out = out;
  if (endsTurn && after.lastDraw) entry.drew = true;
  if (after.phase === "over") {
    entry.winners = after.winners;
    entry.counted = endsTurn;
  }
  return entry;
}

/** @type {(now: TenkaGame, whole: TenkaGame, n: number) => TenkaGame | undefined} */
const step = (now, whole, n) => advance(now, [whole.moves[n]], [whole.sealed?.reveals[n]]).game;

/**
 * The game after 0, 1, 2… of a game's moves. Each has its own `moves`, so keep only those that you need.
 * @param {TenkaGame} game
 * @param {number} [from] The number of moves to begin at. Passing over moves is much quicker than yielding them.
 * @returns {Generator<TenkaGame>}
 */
export function* positions(game, from = 0) {
  let now = dealTable(game, game.sealed).game;
  if (now && from) now = advance(now, game.moves.slice(0, from), game.sealed?.reveals).game;
  for (let n = from; now; n++) {
    yield now;
    now = n < game.moves.length ? step(now, game, n) : undefined;
  }
}

/**
 * Makes a function that returns a game's record. Given a later position of the same game, it plays only the new moves.
 * @returns {(game: TenkaGame) => TenkaRecordEntry[]}
 */
export function recorder() {
  /** @type {TenkaRecordEntry[]} */
  let entries = [];
  /** @type {TenkaGame | undefined} */
  let now;
  return (game) => {
    const same = now?.players === game.players && entries.every(({ move }, n) => move === game.moves[n]);
    if (!same) [now, entries] = [dealTable(game, game.sealed).game, []];
    while (now && entries.length < game.moves.length) {
      // Leaving out the earlier moves spares a copy of them at every step.
      const next = step({ ...now, moves: [] }, game, entries.length);
      if (next) entries.push(recordEntry(now, next, entries.length + 1));
      now = next;
    }
    if (now) now = { ...now, players: game.players };
    return [...entries];
  };
}

/**
 * Every move of a game with what came of it, found by playing the game again.
 * @type {(game: TenkaGame) => TenkaRecordEntry[]}
 */
export const tenkaRecord = (game) => recorder()(game);
