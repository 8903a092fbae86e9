import { h, svg } from "../dom.js";

const [WIDTH, HEIGHT] = [320, 140];
const [LEFT, RIGHT, TOP, BOTTOM] = [28, 304, 10, 120];
/** Lines differ in their dashes and their marks as well as in colour. */
const DASHES = ["", "7 3", "", "2 4", "10 3 2 3", "4 4"];

/**
 * A line for each player, from the deal (round 0) to the last round played.
 * @param {import("../types.js").Table} table
 * @param {string} title
 * @param {number[][]} series For each seat, a value for each round.
 */
export function chart(table, title, series) {
  const rounds = series[0].length - 1;
  const highest = Math.max(...series.flat(), 2);
  const unit = highest > 100 ? 20 : highest > 20 ? 10 : 2;
  const most = Math.ceil(highest / unit) * unit;
  const x = (/** @type {number} */ round) => LEFT + ((RIGHT - LEFT) * round) / (rounds || 1);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / most;
  const every = rounds > 30 ? 10 : rounds > 12 ? 5 : rounds > 6 ? 2 : 1;

  const grid = [0, most / 2, most].flatMap((value) => [
    svg("path", { class: "tk-rule", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(value) + 4, "text-anchor": "end" }, value),
  ]);
  const ticks = series[0].map(
    (_, round) => round % every === 0 && svg("text", { x: x(round), y: HEIGHT - 3, "text-anchor": "middle" }, round),
  );
  const lines = series.map((values, seat) =>
    svg("polyline", {
      points: values.map((value, round) => `${x(round)},${y(value)}`).join(" "),
      stroke: table.colour(seat),
      "stroke-dasharray": DASHES[seat],
    }),
  );
  const marks = series.map((values, seat) => {
    const mark = table.mark(seat);
    for (const [name, value] of Object.entries({ x: RIGHT - 6, y: y(values[rounds]) - 6, width: 12, height: 12 })) {
      mark.setAttribute(name, `${value}`);
    }
    return mark;
  });
  const spoken = series.map((values, seat) => `${table.name(seat)}: ${values.join(", ")}`).join(". ");
  return h(
    "div",
    "tk-box tk-chart",
    h("b", null, title),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. ${spoken}` },
      grid,
      ticks,
      lines,
      marks,
    ),
  );
}
