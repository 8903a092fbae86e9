import { sideOf } from "../../rules/rules.js";
import { h, svg } from "../dom.js";
import { ownSeats } from "../record/history.js";
import { roughly } from "./sentences.js";

/** @import { Chances, TurnSpan } from "../../rules/review/index.js" */

const [WIDTH, HEIGHT] = [320, 164];
const [LEFT, RIGHT, TOP, BOTTOM] = [37, 314, 20, 144];

/**
 * Everyone's chances turn by turn, as bands that are stacked up to 100%. A tap opens the replay at that turn.
 * @param {import("../types.js").Table} table
 * @param {Chances[]} chances
 * @param {TurnSpan[]} numbered The turns to flag with their numbers.
 * @param {(at: number) => void} open
 */
export function chancesChart(table, chances, numbered, open) {
  const { game, say } = table;
  const last = chances.length - 1;
  const x = (/** @type {number} */ n) => LEFT + ((RIGHT - LEFT) * n) / (last || 1);
  const y = (/** @type {number} */ share) => BOTTOM - (BOTTOM - TOP) * share;
  // The viewer's band is at the bottom, where its height can be read off the axis. Teams lie together.
  const stack = [...new Set([...ownSeats(table), ...game.players.keys()].flatMap((seat) => sideOf(game, seat)))];
  /** @type {(seats: number[], count: number) => number} */
  const below = (seats, count) => stack.slice(0, count).reduce((sum, seat) => sum + seats[seat], 0);
  const edge = (/** @type {number} */ count) => chances.map(({ seats }, n) => `${x(n)},${y(below(seats, count))}`);

  const bands = stack.map((seat, n) =>
    svg("polygon", { points: [...edge(n + 1), ...edge(n).reverse()].join(" "), fill: table.colour(seat) }),
  );
  // A seat's mark stands where its band is widest, so that colour is not all that tells the bands apart.
  const inner = chances.map((one, n) => ({ ...one, n })).filter(({ n }) => x(n) > LEFT + 8 && x(n) < RIGHT - 8);
  const marks = stack.map((seat, place) => {
    const [widest] = [...inner].sort((a, b) => b.seats[seat] - a.seats[seat]);
    if (!widest || widest.seats[seat] < 0.1) return null;
    const mark = table.mark(seat);
    const middle = y(below(widest.seats, place) + widest.seats[seat] / 2);
    for (const [name, value] of Object.entries({ x: x(widest.n) - 6, y: middle - 6, width: 12, height: 12 })) {
      mark.setAttribute(name, `${value}`);
    }
    return mark;
  });
  const rounds = chances[last].round;
  const every = rounds > 60 ? 25 : rounds > 30 ? 10 : rounds > 12 ? 5 : rounds > 6 ? 2 : 1;
  const ticks = chances.map(
    ({ round }, n) =>
      round !== chances[n - 1]?.round &&
      (round % every === 0 || !n) &&
      svg("text", { x: x(n), y: HEIGHT - 5, "text-anchor": "middle" }, round),
  );
  let flagAt = -Infinity;
  const flags = numbered.map((turn, index) => {
    const middle = x(chances.findIndex(({ at }) => at === turn.at) + 0.5);
    // Turns that follow each other would put their numbers on top of one another.
    flagAt = Math.min(Math.max(middle, flagAt + 16), RIGHT - 16 * (numbered.length - 1 - index));
    return svg(
      "g",
      "tk-flag",
      svg("path", { d: `M${flagAt} 9L${middle} ${TOP}V${BOTTOM}` }),
      svg("circle", { cx: flagAt, cy: 8, r: 7.5 }),
      svg("text", { x: flagAt, y: 12, "text-anchor": "middle" }, index + 1),
    );
  });

  /** A press by keyboard has no place, and opens the first turning point. @param {MouseEvent} event */
  function onclick({ currentTarget, clientX, detail }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const n = Math.round((((clientX - box.left) / box.width) * WIDTH - LEFT) * (last / (RIGHT - LEFT)));
    open(detail ? chances[Math.max(0, Math.min(last, n))].at : (numbered[0]?.at ?? 0));
  }

  const peaks = stack.map((seat) => {
    const most = Math.max(...chances.map(({ seats }) => seats[seat]));
    return say("reviewPeak", { name: table.name(seat), n: roughly(table, seat, most) });
  });
  const axis = [0, 0.5, 1].map((share) =>
    svg("text", { x: LEFT - 4, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
  );
  const half = svg("path", { class: "tk-half", d: `M${LEFT} ${y(0.5)}H${RIGHT}` });
  return h(
    "button",
    { class: "tk-chances", "data-act": "chances", onclick },
    h("span", "tk-unseen", [say("reviewChances"), ...peaks].join(". ")),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, bands, half, marks, axis, ticks, flags),
  );
}
