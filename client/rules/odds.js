/**
 * For 1 to 3 attacking dice and 1 or 2 defending, the number of ways in which the defender loses 0, 1 or 2 armies.
 * A test counts them again from every fall of the dice.
 */
// biome-ignore format: a row for each number of attacking dice
const WAYS = [
  [[21, 15], [161, 55]],
  [[91, 125], [581, 420, 295]],
  [[441, 855], [2275, 2611, 2890]],
];

/**
 * Each result that one throw can have, with its chance, from the attacker's worst to their best.
 * @param {number} attackDice 1 to 3.
 * @param {number} defendDice 1 or 2.
 */
export const throwOdds = (attackDice, defendDice) =>
  WAYS[attackDice - 1][defendDice - 1].map((ways, defenderLost, all) => ({
    attackerLost: all.length - 1 - defenderLost,
    defenderLost,
    chance: ways / 6 ** (attackDice + defendDice),
  }));

/**
 * The exact chance that a blitz takes its target. It takes time in step with the product of the two sides.
 * @param {number} attackers Every army on the attacking territory, with the one that must stay.
 * @param {number} defenders
 */
export function conquestOdds(attackers, defenders) {
  const chances = WAYS.map((row, a) => row.map((ways, d) => ways.map((n) => n / 6 ** (a + d + 2))));
  // A throw costs the attacker two armies at most, so three rows of the table are enough: rows[n] has n fewer armies.
  const rows = [0, 1, 2].map(() => new Float64Array(defenders + 1).fill(1, 0, 1));
  for (let armies = 2; armies <= attackers; armies++) {
    rows.unshift(/** @type {(typeof rows)[0]} */ (rows.pop()));
    const [row, oneFewer, twoFewer] = rows;
    const [againstOne, againstTwo] = chances[Math.min(3, armies - 1) - 1];
    for (let left = 1; left <= defenders; left++) {
      const p = left > 1 ? againstTwo : againstOne;
      row[left] =
        p.length > 2
          ? p[0] * twoFewer[left] + p[1] * oneFewer[left - 1] + p[2] * row[left - 2]
          : p[0] * oneFewer[left] + p[1] * row[left - 1];
    }
  }
  return rows[0][defenders];
}
