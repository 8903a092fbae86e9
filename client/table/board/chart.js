/** @import {Layout, Point, Position, Shapes} from "./types.js" */
import { h } from "../dom.js";
import { drawn, seatColour } from "./seats.js";

/**
 * Returns the drawn map: sea, lands, borders, routes and rings, with no counters or words.
 * @param {Shapes} shapes
 */
export function createChart({ width, height, outlines, boxes, labels, seaLines, continentBorders, backdrop }) {
  const element = h("div", { class: "tk-map", "aria-hidden": "true" });
  // What a tap changes has a layer to itself, so that the lands beneath are not drawn again.
  const [ground, overlay] = [0, 1].map(
    () =>
      /** @type {SVGSVGElement} */ (
        drawn("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" }, element)
      ),
  );
  const path = (/** @type {string} */ name, d = "", parent = /** @type {Element} */ (ground)) =>
    /** @type {SVGPathElement} */ (drawn("path", { class: name, d }, parent));
  const sheet = `M0 0H${width}V${height}H0z`;
  path("tk-sea", sheet);
  path("tk-backdrop", backdrop);
  // The paper hides the shore's stroke wherever there is land, which leaves the coasts outlined.
  path("tk-shore", outlines.join(""));
  path("tk-paper", outlines.join(""));
  const group = drawn("g", {}, ground);
  const lands = outlines.map((outline) => path("tk-land", outline, group));
  /** @type {string[]} */
  const fills = [];
  // Two strokes, one within the other, part the regions like the pieces of a jigsaw.
  path("tk-borders", continentBorders);
  path("tk-border-gap", continentBorders);
  const veil = path("tk-veil", "", overlay);
  const spotlight = path("tk-veil tk-spotlight", "", overlay);
  path("tk-sea-link", seaLines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join(""), overlay);
  const [hover, reach, chosen, target, leaders, pins] = [
    "tk-hover",
    "tk-ring tk-ring-reach",
    "tk-ring tk-ring-chosen",
    "tk-ring tk-ring-target",
    "tk-leaders",
    "tk-leaders tk-leader-ends",
  ].map((name) => path(name, "", overlay));

  /** @type {(node: Element, name: string, value: string) => unknown} */
  const set = (node, name, value) => node.getAttribute(name) === value || node.setAttribute(name, value);
  const outlinesOf = (/** @type {readonly (number | null | undefined)[]} */ territories) =>
    territories.map((t) => outlines[t ?? -1] ?? "").join("");
  /** One path with holes dims all the other lands, however many there are. @param {string} holes */
  const allBut = (holes) => holes && `M-9-9H${width + 9}V${height + 9}H-9z${holes}`;

  return {
    element,
    /** @type {(position: Position, colours?: readonly string[]) => void} */
    draw({ owners, marks = {} }, colours) {
      lands.forEach((land, t) => {
        const fill = seatColour(owners[t], colours);
        if (fill !== fills[t]) land.setAttribute("fill", fill);
        fills[t] = fill;
      });
      const targets = [...new Set([marks.target, ...(marks.route?.slice(1) ?? [])])];
      set(reach, "d", outlinesOf(marks.reach ?? []));
      set(chosen, "d", outlinesOf([marks.chosen]));
      set(target, "d", outlinesOf(targets));
      const holes = marks.reach?.length ? outlinesOf([...new Set([marks.chosen, ...targets, ...marks.reach])]) : "";
      set(veil, "d", allBut(holes));
      set(spotlight, "display", holes ? "none" : "inline");
    },
    /** Dims all but a region's lands, while no choice of targets is lit. @param {readonly number[]} territories */
    spotlight: (territories) => set(spotlight, "d", allBut(outlinesOf(territories))),
    /** @param {number} t -1 for none */
    hover: (t) => set(hover, "d", outlinesOf([t])),
    /** Ties each counter that has been pushed aside to its land. @type {(layout: Layout, scale: Point) => void} */
    tie({ spots, size }, [across, down]) {
      const moved = [...labels.keys()].filter(
        (t) => Math.hypot((spots[t][0] - labels[t][0]) * across, (spots[t][1] - labels[t][1]) * down) > size * 0.55,
      );
      set(leaders, "d", moved.map((t) => `M${labels[t]}L${spots[t]}`).join(""));
      set(pins, "d", moved.map((t) => `M${labels[t]}h.01`).join(""));
    },
    /** Returns the territory drawn at a map point, or -1. @param {Point} point */
    landAt([x, y]) {
      const point = Object.assign(ground.createSVGPoint(), { x, y });
      return boxes.findIndex(
        (box, t) => x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3] && lands[t].isPointInFill(point),
      );
    },
  };
}
