import { regionName } from "../../rules/map.js";
import { sideOf } from "../../rules/rules.js";

/** @import { Chances, Swing, TurningPoint } from "../../rules/review/index.js" */
/** @import { Table, TenkaMove } from "../types.js" */

const LEAST_FALL = 0.1;

/**
 * A seat's part of a chance as its whole side's, in points, to the nearest `step`.
 * @type {(table: Table, seat: number, chance: number, step?: number) => number}
 */
export const points = ({ game }, seat, chance, step = 1) =>
  Math.round((chance * sideOf(game, seat).length * 100) / step) * step;

/**
 * A side's chance to the five points that the estimate is good for. Only a certain result is 0 or 100.
 * @type {(table: Table, seat: number, chance: number) => number}
 */
export function roughly(table, seat, chance) {
  const whole = chance * sideOf(table.game, seat).length;
  const doubt = Number(whole > 0 && whole < 1);
  return Math.max(doubt, Math.min(100 - doubt, points(table, seat, chance, 5)));
}

/**
 * What was done in a turning point, what it did to its player's chance, and whom it cost most.
 * @type {(table: Table, point: TurningPoint, chances: Chances[]) => string}
 */
export function tellTurn(table, point, chances) {
  const { say, name, game, map, options } = table;
  const { seat, round, traded, took, lost } = point;
  /** @param {string[]} keys */
  const regions = (keys) => ({ region: table.list(keys.map((key) => regionName(map, key, options.locale))) });
  const deeds = [
    traded && say("deedTraded", { n: traded }),
    took && say("deedTook", { n: took }),
    lost && say("deedLost", { n: lost }),
    point.completed.length && say("deedCompleted", regions(point.completed)),
    point.broke.length && say("deedBroke", regions(point.broke)),
    point.knockedOut.length && say("deedKnockedOut", { other: table.list(point.knockedOut.map(name)) }),
  ].filter(Boolean);
  const [from, to] = [point.at, point.until].map((at) => chances.find((one) => one.at === at)?.seats ?? []);
  /** @param {number} whose */
  const change = (whose) => ({
    name: name(whose),
    before: roughly(table, whose, from[whose]),
    after: roughly(table, whose, to[whose]),
  });
  const told = say("reviewTurn", { round, deeds: deeds.join(say("deedGap")) || say("deedNone"), ...change(seat) });
  const side = sideOf(game, seat);
  const rivals = [...game.players.keys()].filter((other) => !side.includes(other));
  const [loser] = rivals.sort((a, b) => to[a] - from[a] - (to[b] - from[b]));
  // With two sides, one's gain is all that there is to say of the other's loss.
  const worthTelling = rivals.length > side.length && (from[loser] - to[loser]) * side.length >= LEAST_FALL;
  return worthTelling ? told + say("sentenceGap") + say("reviewFell", change(loser)) : told;
}

/**
 * How unusual a seat's dice were, rounded down so that the sentence is true.
 * @type {(table: Table, swing: Swing) => string}
 */
export function tellLuck({ say }, { luck, luckierThan }) {
  const rank = Math.floor(Math.max(luckierThan, 1 - luckierThan) * 100);
  const odds = rank >= 95 ? { n: Math.min(rank, 99), of: 100 } : { n: Math.floor(rank / 10), of: 10 };
  return say(rank < 70 ? "luckOrdinary" : luck > 0 ? "luckGood" : "luckBad", odds);
}

/**
 * A turn's placements, attacks and fortify, as a list in words.
 * @type {(table: Table, moves: readonly TenkaMove[]) => string}
 */
export function tellPlan({ say, place, list }, moves) {
  const placed = moves.flatMap((move) => (move.kind === "place" ? move.territory : []));
  const attacked = moves.flatMap((move) => (move.kind === "attack" || move.kind === "blitz" ? move.to : []));
  const names = (/** @type {number[]} */ lands) => ({ to: list([...new Set(lands)].map(place)) });
  const steps = [
    placed.length && say("planPlace", names(placed)),
    attacked.length && say("planAttack", names(attacked)),
    ...moves.map(
      (move) => move.kind === "fortify" && say("planFortify", { source: place(move.from), to: place(move.to) }),
    ),
  ];
  return say("planSteps", { steps: steps.filter(Boolean).join(say("planGap")) });
}
