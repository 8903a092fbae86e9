/** @import {Gate, Layout, Point, Shapes} from "./types.js" */

const GAP = 2;
const SMALLEST = 20;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Sorts `values`, and returns the middle one. @param {number[]} values */
export const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Returns the least zoom at which a map has room for all its counters. @param {Shapes} shapes */
export const leastZoom = ({ labels, width, height }) =>
  (SMALLEST + GAP) * Math.sqrt((2.2 * labels.length) / (width * height));

/** @type {WeakMap<Shapes, number>} */
const rooms = new WeakMap();

/** Returns the room that a typical counter has, in map units, judged by how near its neighbour is. @param {Shapes} shapes */
export function roomOn(shapes) {
  const { labels } = shapes;
  const nearest = (/** @type {Point} */ a) =>
    Math.min(...labels.map((b) => Math.hypot(a[0] - b[0], a[1] - b[1]) || shapes.width));
  const room = rooms.get(shapes) ?? 2 * median(labels.map(nearest));
  rooms.set(shapes, room);
  return room;
}

/** A generous guess at a label's width, since measuring would force a reflow. @param {string} text */
const widthOf = (text) => [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 11.5 : 6.8), 2);

/** Returns a name on two lines, broken at the space nearest its middle, if it is long. @param {string} name */
export function folded(name) {
  const fromMiddle = (/** @type {RegExpExecArray} */ { index }) => Math.abs(2 * index - name.length);
  const [space] = [...name.matchAll(/ /g)].sort((a, b) => fromMiddle(a) - fromMiddle(b));
  return space && name.length > 9 ? `${name.slice(0, space.index)}\n${name.slice(space.index + 1)}` : name;
}

/** Returns the width and height of a folded name. @type {(name: string, fontSize: number) => number[]} */
function extent(name, fontSize) {
  const lines = folded(name).split("\n");
  return [(Math.max(...lines.map(widthOf)) * fontSize) / 11, fontSize * lines.length + 2];
}

/**
 * Returns the two gates of each route that runs off the map's edges.
 * @param {Shapes} shapes
 * @returns {Gate[]}
 */
export function gatesOf({ wraps, labels, seaLines, width }) {
  return wraps.flatMap(([a, b]) =>
    [a, b].map((from) => {
      const to = a + b - from;
      const side = labels[from][0] < labels[to][0] ? -1 : 1;
      const edge = side < 0 ? 0 : width;
      const y = labels[from][1];
      const exits = seaLines.flatMap((line) =>
        [0, 2].flatMap((x) => ((line[x] - edge) * side > -2 ? line[x + 1] : [])),
      );
      return { from, to, side, at: [edge, exits.sort((p, q) => Math.abs(p - y) - Math.abs(q - y))[0] ?? y] };
    }),
  );
}

/**
 * Returns a layout in which no two counters, gates or labels overlap at `zoom`, and so at any greater zoom.
 * @param {Shapes} shapes
 * @param {Gate[]} gates
 * @param {string[]} names of the territories
 * @param {string[]} regionNames
 * @param {number} zoom pixels to a map unit
 * @returns {Layout}
 */
export function layOut(shapes, gates, names, regionNames, zoom) {
  const width = shapes.width * zoom;
  const height = shapes.height * zoom;
  const room = roomOn(shapes) * zoom;
  const size = clamp(2 * Math.round(6.5 + room / 16), SMALLEST, 34);
  const cell = size + GAP;
  const terse = (width * height) / names.length < 72 ** 2;
  const points = shapes.labels.map(([x, y]) => [x * zoom, y * zoom]);
  relax(points, cell);

  /** @type {number[][]} */
  const taken = [];
  /** Takes a box if it is free. @type {(x: number, y: number, w: number, h: number) => boolean} */
  const take = (x, y, w, h) =>
    taken.every((box) => Math.abs(box[0] - x) * 2 >= box[2] + w || Math.abs(box[1] - y) * 2 >= box[3] + h) &&
    taken.push([x, y, w, h]) > 0;
  /** Takes the nearest free box, on a spiral. @type {(at: Point, w: number, h: number, tries: number) => Point | undefined} */
  const settle = (at, w, h, tries) => {
    for (let step = 0; step < tries; step++) {
      const reach = 3 * Math.sqrt(step);
      const x = clamp(at[0] + reach * Math.cos(step * 2.4), w / 2, width - w / 2);
      // A map too small for its counters spills over its top and bottom, so that the search ends.
      const spill = step > 2000 ? reach : 0;
      const y = clamp(at[1] + reach * Math.sin(step * 2.4), h / 2 - spill, height - h / 2 + spill);
      if (take(x, y, w, h)) return [x / zoom, y / zoom];
    }
  };
  const scaled = (/** @type {Point} */ [x, y]) => [x * zoom, y * zoom];

  const spots = /** @type {Point[]} */ (points.map((point) => settle(point, cell, cell, Infinity)));
  const gateWidths = gates.map(({ to }) => (terse ? 18 : widthOf(names[to]) + 52));
  gates.forEach(({ at }, index) => {
    const below = [at[0] * zoom, at[1] * zoom + (terse ? 0 : 22)];
    spots.push(/** @type {Point} */ (settle(below, gateWidths[index] + GAP, terse ? 20 : 30, Infinity)));
  });
  const regions = regionNames.map((name, index) => {
    const at = shapes.regionLabels?.[index];
    const [w, h] = extent(name, 12);
    return at && settle(scaled(at), terse ? 30 : w + 46, terse ? 20 : Math.max(20, h), 300);
  });
  const places = names.map((name, t) => {
    const [x, y] = scaled(spots[t]);
    const [w, h] = extent(name, clamp(size * 0.38, 10, 13));
    const offers =
      room < 45 ? [] : [0, -w / 4, w / 4].flatMap((dx) => [1, -1].map((side) => [dx, (side * (cell + h)) / 2]));
    return offers.find(([dx, dy]) => x + dx > w / 2 && x + dx < width - w / 2 && take(x + dx, y + dy, w - 3, h - 1));
  });
  return { size, spots, gateWidths, regions, names: places, terse };
}

/**
 * Nudges crowded points apart, so that a crowd spreads evenly instead of its last member landing far away.
 * @param {number[][]} points
 * @param {number} cell
 */
function relax(points, cell) {
  for (let round = 0, crowded = true; crowded && round < 40; round++) {
    crowded = false;
    const across = [...points].sort((a, b) => a[0] - b[0]);
    across.forEach((a, index) => {
      for (let next = index + 1; across[next]?.[0] - a[0] < cell; next++) {
        const b = across[next];
        const dx = b[0] - a[0] || 0.01;
        const dy = b[1] - a[1];
        const apart = Math.max(Math.abs(dx), Math.abs(dy));
        if (apart >= cell) continue;
        const push = (cell + 0.5 - apart) / apart / 2;
        a[0] -= dx * push;
        a[1] -= dy * push;
        b[0] += dx * push;
        b[1] += dy * push;
        crowded = true;
      }
    });
  }
}
