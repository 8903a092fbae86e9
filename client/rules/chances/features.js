// The numbers by which the network judges a side, in the order of tenka_core/computers/chances/features.py.

/** @import { Forces } from "./forces.js" */

const ORDINARY_MAP = 45;

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);

/**
 * A chance that rises steeply through one half as what a side has comes to match what it needs.
 * @type {(ratio: number) => number}
 */
const likely = (ratio) => 1 - 1 / (1 + ratio ** 5);

/**
 * The territories that each side would be counted with, if all spent the rest of this round on land.
 * @type {(forces: Forces, power: number[]) => number[]}
 */
function projectedLand({ sides, size, rules }, power) {
  let land = sides.map((side) => side.land);
  const counted = sides.map((side) => side.score[1]);
  const troops = sum(sides.map((side) => side.troops));
  for (const [i, side] of sides.entries()) {
    if (!side.toMove) continue;
    const foreign = size - land[i];
    const share = power[i] / (power[i] + 1.2 * foreign + 0.3 * (troops - side.troops));
    counted[i] += land[i] + share * foreign - side.land;
    land = land.map((held, j) => (j === i ? held + share * foreign : held * (1 - share)));
  }
  return rules.order === "even" ? counted : land;
}

/**
 * A row for each side.
 * @type {(forces: Forces) => number[][]}
 */
export function features(forces) {
  const { sides, roundsLeft, setWorth, size, rules } = forces;
  const count = sides.length;
  const hands = sides.map((side) => (side.cards * setWorth) / 3);
  const wealth = sides.map((side, i) => side.troops + side.due + hands[i]);
  const power = sides.map((side) => side.spare + side.due + side.setsReady * setWorth);
  const total = sum(wealth);
  const income = sum(sides.map((side) => side.income));
  const capitals = sum(sides.map((side) => side.capitals));
  const guards = sum(sides.map((side) => side.capitalGuards));
  const kills = power.map((strength, i) =>
    sides.map(({ troops, land }, j) => (i === j ? 0 : likely(strength / (0.85 * troops + 0.7 * land)))),
  );
  const projected = projectedLand(forces, power);
  const nearness = 1 / (1 + roundsLeft);
  const lastTurn = !roundsLeft && !sides.slice(1).some((side) => side.toMove);
  const shared = [
    2 / count,
    nearness,
    1 / (1 + roundsLeft / 8),
    income / total,
    setWorth / total,
    power[0] / total,
    Math.log(size / ORDINARY_MAP),
    Number((rules.cards ?? "rising") === "rising"),
    Number(rules.order === "even"),
    Number(rules.goal === "missions"),
    Number(rules.goal === "capitals"),
    Number(Boolean(rules.teams)),
  ];
  return sides.map((side, i) => {
    /** @type {(figure: (j: number) => number) => number} */
    const mostOfOthers = (figure) => {
      let most = -Infinity;
      for (let j = 0; j < count; j++) if (j !== i) most = Math.max(most, figure(j));
      return most;
    };
    const capitalCost = guards - side.capitalGuards + 4 * (capitals - side.capitals) + 1;
    return [
      Math.log((count * wealth[i]) / total),
      wealth[i] / total,
      Math.tanh(Math.log(wealth[i] / mostOfOthers((j) => wealth[j]))),
      side.troops / total,
      hands[i] / total,
      (side.sets * setWorth) / total,
      power[i] / total,
      side.tallest / total,
      side.land / size,
      Math.log((count * side.land) / size),
      side.income / income,
      side.safeBonus / income,
      side.claimedBonus / income,
      Number(!i),
      i / (count - 1),
      side.place,
      Number(side.toMove),
      Math.max(...kills[i]),
      mostOfOthers((j) => kills[i][j] * hands[j]) / total,
      mostOfOthers((j) => kills[j][i]),
      kills[0][i],
      nearness ** 2 * Math.tanh((projected[i] - mostOfOthers((j) => projected[j])) / Math.sqrt(size)),
      lastTurn ? Math.tanh((side.score[1] - mostOfOthers((j) => sides[j].score[1])) / 2) : 0,
      Math.tanh(side.score[0] - mostOfOthers((j) => sides[j].score[0])),
      capitals ? likely(power[i] / capitalCost / 1.5) : 0,
      ...shared,
    ];
  });
}
