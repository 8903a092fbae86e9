import { h, svg } from "../dom.js";

/** @import { Table, TenkaGame, TenkaMove } from "../types.js" */

const ASPECT = 16 / 9;
/** The picture's width in the units that its counters and arrows are sized in, whatever part of the map it shows. */
const WIDTH = 320;
const COUNTER = 8;

/**
 * The part of the map that holds these points with a margin, as `[x, y, width, height]`.
 * @type {(points: (readonly number[])[], mapWidth: number) => number[]}
 */
function cropTo(points, mapWidth) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return [Math.min(...along), Math.max(...along)];
  });
  const width = Math.max((right - left) * 1.2, (bottom - top) * 1.3 * ASPECT, mapWidth / 3);
  return [(left + right - width) / 2, (top + bottom - width / ASPECT) / 2, width, width / ASPECT];
}

/** @type {(moves: readonly TenkaMove[]) => number[]} */
export const landsTouched = (moves) =>
  moves.flatMap((move) => ("to" in move ? [move.from, move.to] : "territory" in move ? [move.territory] : []));

/**
 * A still picture of a turn: the board as it began, the armies placed, and an arrow for each attack and the fortify.
 * @param {Table} table
 * @param {TenkaGame} game
 * @param {readonly TenkaMove[]} moves
 * @param {readonly number[]} [framed] The lands to keep in view, so that two pictures can be compared.
 */
export function turnMap(table, game, moves, framed = landsTouched(moves)) {
  const { shapes } = table.options;
  const { labels, outlines, boxes } = shapes;
  const crop = cropTo(framed.length ? framed.map((land) => labels[land]) : [...labels], shapes.width);
  const [x, y, width, height] = crop;
  const unit = width / WIDTH;
  const touched = new Set(landsTouched(moves));
  const inView = [...labels.keys()].filter((land) => {
    const [left, top, right, bottom] = boxes[land];
    return left < x + width && right > x && top < y + height && bottom > y;
  });
  /** @type {(land: number, turn?: string) => string} */
  const at = (land, turn = "") => `translate(${labels[land]}) scale(${unit}) ${turn}`;

  /** @param {TenkaMove & {from: number, to: number}} move */
  function arrow({ kind, from, to }) {
    const [across, dy] = [0, 1].map((axis) => labels[to][axis] - labels[from][axis]);
    // A sea route that joins the map's two edges leaves by the nearer one.
    const wraps = shapes.wraps.length > 0 && Math.abs(across) > shapes.width / 2;
    const dx = wraps ? across - Math.sign(across) * shapes.width : across;
    const length = Math.max(Math.hypot(dx, dy) / unit - (counted.includes(to) ? COUNTER : 0), COUNTER + 4);
    const d = `M0 0H${length}m-6 -4l6 4l-6 4`;
    const transform = at(from, `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`);
    return svg("g", { class: "tk-turn-arrow", "data-kind": kind, transform }, svg("path", { d }), svg("path", { d }));
  }

  /** @param {number} land */
  const counter = (land) =>
    svg(
      "g",
      { class: "tk-turn-counter", transform: at(land) },
      svg("circle", { r: COUNTER, stroke: table.colour(game.owners[land]) }),
      svg("text", { y: 3.5 }, game.armies[land]),
    );

  /** @type {Map<number, number>} */
  const placed = new Map();
  for (const move of moves) {
    if (move.kind === "place") placed.set(move.territory, move.armies + (placed.get(move.territory) ?? 0));
  }
  const badges = [...placed].map(([land, armies]) =>
    svg("text", { class: "tk-turn-placed", transform: at(land), y: -COUNTER - 3 }, `+${armies}`),
  );
  const lands = inView.map((land) =>
    svg("path", {
      d: outlines[land],
      fill: table.colour(game.owners[land]),
      "fill-opacity": touched.has(land) ? 0.9 : 0.4,
    }),
  );
  // Where the counters of the lands around would crowd, only those that took part are drawn, and of a long sweep
  // only those that held more than the one army that every land has.
  const counted =
    inView.length <= 24 ? inView : [...touched].filter((land) => touched.size <= 10 || game.armies[land] > 1);
  return h(
    "span",
    "tk-turn-map",
    svg(
      "svg",
      { viewBox: crop.join(" "), "aria-hidden": "true" },
      svg("g", "tk-turn-lands", lands),
      moves.map((move) => "to" in move && arrow(move)),
      counted.map(counter),
      badges,
    ),
  );
}
