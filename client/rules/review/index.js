// The twin of Python's `tenka_core.review`, less the computer's turns. docs/review.md describes the figures.
import { winChances } from "../chances/index.js";
import { luckOf } from "../luck.js";
import { continentsHeld, tenkaMapOf } from "../map.js";
import { throwWorths } from "./dice.js";

/** @import { TenkaGame, TenkaRecordEntry } from "../types.js" */

/** @typedef {{games: TenkaGame[], entries: TenkaRecordEntry[]}} History The positions after 0, 1, 2… moves, and the moves. */
/** @typedef {{at: number, round: number, seats: number[]}} Chances */
/** @typedef {{at: number, until: number, round: number, seat: number}} TurnSpan */
/** @typedef {ReturnType<typeof turningPoints>[number]} TurningPoint */
/** @typedef {{dice: number, choices: number, others: number, luck: number, luckierThan: number}} Swing */

const TURNING_POINTS = 3;

/**
 * Each seat's chance at the start of every turn, and at the end.
 * @type {(history: History) => Chances[]}
 */
export function chancesByTurn({ games }) {
  const inPlay = (/** @type {TenkaGame} */ game) => !/capital|setUp/.test(game.phase);
  return games.flatMap((game, at) => {
    const earlier = games[at - 1];
    const begins = inPlay(game) && (!earlier || !inPlay(earlier) || earlier.toPlay !== game.toPlay);
    return begins || at === games.length - 1 ? [{ at, round: game.round, seats: winChances(game) }] : [];
  });
}

/** @type {(history: History, chances: Chances[]) => (TurnSpan & {changes: number[]})[]} */
const turnsOf = ({ games }, chances) =>
  chances.slice(1).map((after, n) => {
    const { at, round, seats } = chances[n];
    const changes = after.seats.map((chance, seat) => chance - seats[seat]);
    return { at, until: after.at, round, seat: games[at].toPlay, changes };
  });

/** @type {(game: TenkaGame) => Map<string, number>} */
const heldRegions = (game) =>
  new Map(
    game.players.flatMap((_, seat) =>
      continentsHeld(game.owners, seat, tenkaMapOf(game)).map(({ key }) => [key, seat]),
    ),
  );

/**
 * The turns that moved their player's chance most, in the order of the game, each with what was done in it.
 * @param {History} history @param {Chances[]} chances
 */
export function turningPoints(history, chances) {
  const turns = turnsOf(history, chances).map(({ changes, ...span }) => ({ ...span, change: changes[span.seat] }));
  // With no attack and no trade, a large change is more likely the estimate's error than a turning point.
  const sharpness = (/** @type {typeof turns[0]} */ { at, until, change }) =>
    Math.abs(change) - (history.entries.slice(at, until).some(({ roll, trade }) => roll || trade) ? 0 : 1);
  const sharpest = turns.sort((a, b) => sharpness(b) - sharpness(a)).slice(0, TURNING_POINTS);
  return sharpest
    .sort((a, b) => a.at - b.at)
    .map((turn) => {
      const entries = history.entries.slice(turn.at, turn.until);
      const [before, after] = [turn.at, turn.until].map((at) => heldRegions(history.games[at]));
      const regions = tenkaMapOf(history.games[0]).continents.map(({ key }) => key);
      /** @type {(count: (entry: TenkaRecordEntry) => number | boolean | undefined) => number} */
      const total = (count) => entries.reduce((sum, entry) => sum + Number(count(entry) ?? 0), 0);
      return {
        ...turn,
        traded: total(({ trade }) => trade?.armies),
        took: total(({ roll }) => roll?.took),
        lost: total(({ roll }) => roll?.attackerLost),
        completed: regions.filter((key) => after.has(key) && before.get(key) !== after.get(key)),
        broke: regions.filter((key) => before.has(key) && !after.has(key)),
        knockedOut: entries.flatMap(({ out }) => out ?? []),
      };
    });
}

/** The normal distribution's share below `z`, to within 0.0002. @param {number} z */
const normalBelow = (z) => 1 / (1 + Math.exp(-1.5976 * z - 0.070566 * z ** 3));

/**
 * Splits all that each seat's chance moved by into dice, its own choices and the others'. It yields after each throw, so
 * that a page can go on drawing.
 * @param {TenkaGame} game @param {History} history @param {Chances[]} chances
 * @returns {Generator<undefined, Swing[]>}
 */
export function* swings(game, history, chances) {
  const players = luckOf(game).map(({ luck, spread }) => {
    return { dice: 0, choices: 0, others: 0, luck, luckierThan: spread ? normalBelow(luck / spread) : 0.5 };
  });
  for (const turn of turnsOf(history, chances)) {
    const part = (/** @type {number} */ seat) => (seat === turn.seat ? "choices" : "others");
    for (const [seat, player] of players.entries()) player[part(seat)] += turn.changes[seat];
    for (let at = turn.at; at < turn.until; at++) {
      const { move } = history.entries[at];
      if (move.kind !== "attack" && move.kind !== "blitz") continue;
      for (const worths of throwWorths(history.games[at], move, game.sealed?.reveals[at])) {
        for (const [seat, player] of players.entries()) {
          player.dice += worths[seat];
          player[part(seat)] -= worths[seat];
        }
        yield;
      }
    }
  }
  return players;
}
