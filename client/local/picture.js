import { tenkaMapOf } from "../rules/map.js";
import { createChart } from "../table/board/chart.js";
import { isPale, seatColour } from "../table/board/seats.js";
import { svg } from "../table/dom.js";
import { shapesFor } from "./shapes.js";

const RING = { fill: "none", stroke: "var(--tk-ring,#111)", "stroke-width": 5 };

/**
 * Presentation attributes for the chart's parts, so that the picture needs no stylesheet and any rule overrides it.
 * @type {Record<string, Record<string, string | number>>}
 */
const PAINT = {
  path: { fill: "none", "fill-rule": "evenodd", "stroke-linejoin": "round" },
  ".tk-sea": { fill: "var(--tk-sea,#b9d3dc)" },
  ".tk-backdrop": { fill: "var(--tk-panel,#f7f3ea)", "fill-opacity": 0.4 },
  ".tk-shore": { fill: "var(--tk-panel,#f7f3ea)" },
  ".tk-sea-link": { stroke: "var(--tk-link,#1d3440)", "stroke-width": 3, "stroke-dasharray": 8 },
  ".tk-land": { "fill-opacity": 0.72, stroke: "var(--tk-line,#1414148c)", "stroke-width": 1.5 },
  ".tk-borders": { stroke: "var(--tk-border,#0a0a0acc)", "stroke-width": 5 },
  ".tk-ring": RING,
  ".tk-ring-target": { stroke: "var(--tk-ring-target,#fff)" },
};

/**
 * A position as one SVG element that stands alone: the map in its holders' colours, with the armies on it.
 * @param {Pick<import("../rules/types.js").TenkaGame, "map" | "owners" | "armies">} game
 * @param {{marks?: import("../rules/types.js").TenkaMapMarks, colours?: readonly string[], label?: string}} [options]
 * @returns {SVGSVGElement}
 */
export function tenkaMapSvg(game, { marks, colours, label = tenkaMapOf(game).name } = {}) {
  const shapes = shapesFor(game.map);
  const { svg: picture, draw } = createChart(shapes);
  for (const [selector, paint] of Object.entries(PAINT)) {
    for (const part of picture.querySelectorAll(selector)) {
      for (const name in paint) part.setAttribute(name, `${paint[name]}`);
    }
  }
  draw({ owners: game.owners, armies: game.armies, marks }, colours);

  const r = Math.sqrt((shapes.width * shapes.height) / shapes.labels.length) / 11;
  for (const [t, [x, y]] of shapes.labels.entries()) {
    const fill = seatColour(game.owners[t], colours);
    const ink = isPale(fill) ? "#111" : "var(--tk-counter-ink,#fff)";
    const type = { "text-anchor": "middle", "font-size": r * 1.15, "font-weight": 700, "font-family": "sans-serif" };
    picture.append(
      svg(
        "g",
        "tk-counter",
        svg("circle", { cx: x, cy: y, r, fill, stroke: "var(--tk-counter-edge,#111)", "stroke-width": r / 9 }),
        svg("text", { x, y, dy: ".35em", fill: ink, ...type }, game.armies[t]),
      ),
    );
  }
  picture.removeAttribute("aria-hidden");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", label);
  return picture;
}
