/** @typedef {import("./outline.js").Point} Point */

const ROUNDS = 40;

/**
 * Returns a position for each territory of a graph with no drawing. Neighbours lie about 1 apart, and no two
 * much closer. The same graph always gets the same layout.
 *
 * @param {number[][]} neighbours
 * @param {number[]} regions Each territory's region.
 * @returns {Point[]}
 */
export function layOut(neighbours, regions) {
  const steps = neighbours.map((_, from) => distancesFrom(from, neighbours, regions));
  // Two pairs of far-flung territories give the first guess its axes, so that it starts unfolded.
  const farthest = (/** @type {number[]} */ row) => row.indexOf(Math.max(...row));
  const west = steps[farthest(steps[0])];
  const east = steps[farthest(west)];
  const north = steps[farthest(west.map((far, at) => Math.min(far, east[at])))];
  const south = steps[farthest(north.map((far, at) => Math.min(far, west[at], east[at])))];
  /** @type {Point[]} */
  const spots = steps.map((_, at) => [
    (west[at] - east[at]) / 2 + Math.cos(at * 2.4) / 4,
    (north[at] - south[at]) / 2 + Math.sin(at * 2.4) / 4,
  ]);
  for (let round = 0; round < 2 * ROUNDS; round++) {
    for (let a = 0; a < spots.length; a++) {
      for (let b = 0; b < a; b++) {
        const dx = spots[a][0] - spots[b][0] || 1e-3;
        const dy = spots[a][1] - spots[b][1];
        const apart = Math.sqrt(dx * dx + dy * dy);
        // First every distance is drawn toward the graph's, ever more gently; then only crowding is undone.
        const wanted = round < ROUNDS ? steps[a][b] : Math.max(apart, 0.85);
        const pull = round < ROUNDS ? Math.min(1, (8 * 0.88 ** round) / wanted ** 2) : 1;
        const shift = (pull * (wanted - apart)) / apart / 2;
        spots[a][0] += dx * shift;
        spots[a][1] += dy * shift;
        spots[b][0] -= dx * shift;
        spots[b][1] -= dy * shift;
      }
    }
  }
  return spots;
}

/** Other regions count as further off, so that each stands apart. @param {number} from @param {number[][]} neighbours @param {number[]} regions */
function distancesFrom(from, neighbours, regions) {
  const steps = new Map([[from, 0]]);
  for (const [at, far] of steps) for (const next of neighbours[at]) if (!steps.has(next)) steps.set(next, far + 1);
  return regions.map((region, at) => (steps.get(at) ?? 3) + (region === regions[from] ? 0 : 0.7));
}
