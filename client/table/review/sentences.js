import { regionName } from "../../rules/map.js";
import { sideOf } from "../../rules/rules.js";

/** @import { Chances, Swing, TurningPoint } from "../../rules/review/index.js" */
/** @import { Table, TenkaMove } from "../types.js" */

/**
 * A seat's part of a chance as its whole side's, in points, to the nearest `step`.
 * @type {(table: Table, seat: number, chance: number, step?: number) => number}
 */
export const points = ({ game }, seat, chance, step = 1) =>
  Math.round((chance * sideOf(game, seat).length * 100) / step) * step;

/**
 * What was done in a turning point, and what it did to its player's chance. The estimate is good to about five points.
 * @type {(table: Table, point: TurningPoint, chances: Chances[]) => string}
 */
export function tellTurn(table, point, chances) {
  const { say, name, map, options } = table;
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
  const [before, after] = [point.at, point.until].map((at) =>
    points(table, seat, chances.find((one) => one.at === at)?.seats[seat] ?? 0, 5),
  );
  return say("reviewTurn", {
    round,
    name: name(seat),
    deeds: deeds.join(say("deedGap")) || say("deedNone"),
    before,
    after,
  });
}

/**
 * How unusual a seat's dice were.
 * @type {(table: Table, swing: Swing) => string}
 */
export function tellLuck({ say }, { luck, luckierThan }) {
  const rank = Math.round(Math.max(luckierThan, 1 - luckierThan) * 100);
  const odds = rank >= 95 ? { n: Math.min(rank, 99), of: 100 } : { n: Math.round(rank / 10), of: 10 };
  return say(rank < 65 ? "luckOrdinary" : luck > 0 ? "luckGood" : "luckBad", odds);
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
