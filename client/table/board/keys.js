/** @import {Point} from "./types.js" */

/** @type {Record<string, Point>} */
const WAYS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/**
 * Returns a function that says which territory a key leads to from another: the same one if there is nowhere to go,
 * and undefined if the key is not one of the map's.
 * @param {readonly (readonly number[])[]} neighbours
 * @param {(from: number, to: number) => Point[]} ends where a journey starts and ends on the map, over a wrap too
 * @param {(t: number) => boolean} isLit
 * @returns {(event: KeyboardEvent, from: number) => number | undefined}
 */
export function createKeys(neighbours, ends, isLit) {
  const all = [...neighbours.keys()];
  // N walks round the neighbours of `hub` for as long as nothing else has moved the focus from `visited`.
  let hub = -1;
  let visited = -1;

  return ({ key, shiftKey }, from) => {
    const name = key.toLowerCase();
    const after = (/** @type {readonly number[]} */ list) =>
      list.at(list.includes(from) ? (list.indexOf(from) + (shiftKey ? -1 : 1)) % list.length : 0) ?? from;
    if (name === "n") {
      if (from !== visited) hub = from;
      visited = after(neighbours[hub]);
      return visited;
    }
    if (name === "l") return after(all.filter((t) => t === from || isLit(t)));
    const way = WAYS[name];
    if (name !== "shift") visited = -1;
    if (!way) return;
    let best = from;
    let least = Infinity;
    for (const t of shiftKey ? neighbours[from] : all) {
      const [start, end] = ends(from, t);
      const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
      const ahead = dx * way[0] + dy * way[1];
      const aside = Math.abs(dx * way[1] - dy * way[0]);
      // Among neighbours the bearing matters most, and among all territories the distance.
      const cost = shiftKey ? aside / ahead : Math.hypot(dx, dy) * (1 + aside / ahead / 2);
      if (ahead > 0 && cost < least) [best, least] = [t, cost];
    }
    return best;
  };
}
