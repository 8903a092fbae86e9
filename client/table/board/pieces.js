/** @import {Box, Gate, Layout, Point, Position, Rect, Shapes} from "./types.js" */
import { tenkaSay } from "../../rules/words.js";
import { isPale, seatColour, seatMark } from "./seats.js";
import { overlap } from "./space.js";

/** The most counters that come into sight in one frame, and the most while a finger moves the map. */
const PER_FRAME = 24;
const PER_DRAGGED_FRAME = 8;
/** @type {Record<string, string>} */
const LIGHT_WORDS = { hint: "boardHint", reach: "boardReach", chosen: "boardChosen", target: "boardTarget" };
/** The ways from a counter to its badge, best first. */
const CORNERS = [
  [0.8, -0.8],
  [-0.8, -0.8],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.8, 0.8],
  [-0.8, 0.8],
  [0, 1],
];

/**
 * Returns a new HTML element, added to `parent`.
 * @param {string} name its class
 * @param {ParentNode} parent
 */
export function part(name, parent, tag = "span", text = "") {
  const node = parent.appendChild(document.createElement(tag));
  if (tag === "button") node.setAttribute("type", tag);
  node.className = name;
  node.textContent = text;
  return node;
}

/**
 * Makes `node` show a seat's mark with a number on it.
 * @type {(node: HTMLElement, seat: number, armies: number, colours?: readonly string[]) => void}
 */
export function stamp(node, seat, armies, colours) {
  const mark = seatMark(seat, colours);
  // The shape twice: the one behind is the halo of a lit counter.
  mark.append(mark.children[0].cloneNode());
  mark.children[0].classList.add("tk-halo");
  node.replaceChildren(mark);
  part(`tk-count${isPale(seatColour(seat, colours)) ? " tk-pale" : ""}`, node, "b");
  setCount(node, armies);
}

/** Changes the number on a counter that has been stamped. @type {(node: HTMLElement, armies: number) => void} */
function setCount(node, armies) {
  const text = armies < 1000 ? `${armies}` : `${Math.floor(armies / 1000)}k`;
  if (node.children[1].textContent !== text) node.children[1].textContent = text;
  node.children[1].classList.toggle("tk-long", text.length > 2);
}

/**
 * Returns what stands on the map and keeps its size on screen: counters, their badges, gates and the arrows of a move.
 * Places are percentages of the layer, so panning and zooming touch only the layer.
 * @param {HTMLElement} layer
 * @param {Shapes} shapes
 * @param {Gate[]} gates
 * @param {boolean} playable
 */
export function createPieces(layer, shapes, gates, playable) {
  const count = shapes.labels.length;
  /** @type {string[]} */
  let names = [];
  /** @type {HTMLElement[]} */
  const arrows = [];
  /** The badge of each territory that has armies staged. @type {Map<number, HTMLElement>} */
  const badges = new Map();
  const pieces = [...shapes.labels.keys(), ...gates.map(({ to }) => to)].map((t, index) => {
    const gate = gates[index - count];
    const node = part(gate ? "tk-gate" : "tk-territory", layer, playable && !gate ? "button" : "span");
    if (gate) {
      node.dataset.side = `${gate.side}`;
      node.setAttribute("aria-hidden", "true");
    } else {
      node.dataset.territory = `${t}`;
      if (playable) node.tabIndex = t ? -1 : 0;
    }
    return {
      t,
      gate,
      node,
      counter: part("tk-counter", node),
      name: gate && part("tk-place", node),
      place: "",
      seat: NaN,
      face: "",
      light: /** @type {string | undefined} */ (undefined),
      /** What a screen reader is told, but for the light. */
      said: "",
      far: false,
    };
  });

  /** @type {(node: HTMLElement, at: Point) => void} */
  const put = ({ style }, [x, y]) => {
    style.left = `${(100 * x) / shapes.width}%`;
    style.top = `${(100 * y) / shapes.height}%`;
  };

  /**
   * Returns where a badge can stand beside a counter, clear of every other one and of `taken`, if anywhere.
   * @type {(t: number, extent: Point, layout: Layout, scale: Point, taken?: Rect[]) => Point | undefined}
   */
  function beside(t, [w, h], { spots, size }, scale, taken = []) {
    const [x, y] = spots[t].map((at, axis) => at * scale[axis]);
    for (const [across, down] of CORNERS) {
      const rect = [x + (across * (size + w - 4)) / 2, y + (down * (size + h - 4)) / 2, w, h];
      const covers = (/** @type {Point} */ spot, /** @type {number} */ other) =>
        other !== t && overlap(rect, [spot[0] * scale[0], spot[1] * scale[1], size + 2, size * 0.8]);
      if (spots.some(covers) || taken.some((other) => overlap(rect, other))) continue;
      taken.push(rect);
      return [rect[0] - x, rect[1] - y];
    }
  }

  return {
    nodes: pieces.map(({ node }) => node),
    beside,
    /** Takes the territories' names, and forgets what was drawn. @param {string[]} fresh */
    name(fresh) {
      names = fresh;
      for (const piece of pieces) {
        if (piece.name) piece.name.dataset.text = names[piece.t];
        Object.assign(piece, { seat: NaN, face: "" });
      }
    },
    /** @param {Layout} layout */
    arrange({ size, spots, gateWidths, terse }) {
      layer.style.fontSize = `${size}px`;
      layer.classList.toggle("tk-terse", terse);
      pieces.forEach((piece, index) => {
        const place = spots[index].map((at) => at.toFixed(1)).join();
        if (place !== piece.place) put(piece.node, spots[index]);
        piece.place = place;
        if (piece.gate) piece.node.style.width = `${gateWidths[index - count]}px`;
      });
    },
    /** Stands each badge where it covers no count. One with no room shrinks to a plus. @type {(layout: Layout, scale: Point) => void} */
    placeBadges(layout, scale) {
      /** @type {Rect[]} */
      const taken = [];
      for (const [t, badge] of badges) {
        const width = 9 + 8 * (badge.dataset.text?.length ?? 0);
        const offset = beside(t, [width, 16], layout, scale, taken);
        badge.classList.toggle("tk-cramped", !offset);
        badge.style.cssText = offset
          ? `width:${width - 2}px;margin:${offset[1] - 7}px ${offset[0] - width / 2 + 1}px`
          : "";
      }
    },
    /** @type {(position: Position, words: Record<string, string>, colours?: readonly string[]) => void} */
    draw({ owners, armies, players, marks = {}, hints, threatened, staged, capitals }, words, colours) {
      /** @type {string[]} */
      const lights = [];
      for (const t of hints ?? []) lights[t] = "hint";
      for (const t of marks.reach ?? []) lights[t] = "reach";
      for (const t of marks.route ?? []) lights[t] = "target";
      lights[marks.chosen ?? -1] = "chosen";
      lights[marks.target ?? -1] = "target";
      for (const piece of pieces) {
        const { t, gate, node, counter } = piece;
        const light = ((!gate || gate.from === (marks.route?.at(-1) ?? marks.chosen)) && lights[t]) || "";
        const added = staged?.[t];
        const capital = capitals?.includes(t);
        const threat = threatened?.includes(t);
        const holder = owners[t] < 0 ? words.boardNeutral : players?.[owners[t]];
        const face = `${owners[t]} ${armies[t]} ${added} ${capital} ${threat} ${holder}`;
        if (face === piece.face && light === piece.light) continue;
        if (face !== piece.face) {
          if (owners[t] === piece.seat) setCount(counter, armies[t]);
          else stamp(counter, owners[t], armies[t], colours);
          while (counter.children[2]) counter.children[2].remove();
          if (threat) part("tk-threat", counter);
          if (!gate) badges.delete(t);
          if (added && !gate) {
            const badge = part("tk-staged", counter);
            badge.dataset.text = `+${added}`;
            badges.set(t, badge);
          }
          if (capital) part("tk-capital", counter);
          // A positioned element costs time in every frame, so a counter is one only while it has to carry something.
          counter.classList.toggle("tk-badged", counter.childElementCount > 2);
          const values = { name: names[t], holder: holder || owners[t] + 1, n: armies[t], added: added ?? 0 };
          const lines = ["Territory", added && "Staged", capital && "Capital", threat && "Threatened"];
          piece.said = lines.map((line) => (line ? tenkaSay(words[`board${line}`] ?? "", values) : "")).join("");
          piece.seat = owners[t];
          piece.face = face;
        }
        if (light !== piece.light) node.setAttribute("data-light", light);
        piece.light = light;
        if (playable && !gate) node.setAttribute("aria-label", piece.said + (words[LIGHT_WORDS[light]] ?? ""));
      }
    },
    /**
     * Draws a frame's worth of the counters inside `wanted`, and leaves those outside `kept` undrawn, though their buttons
     * stay. Returns whether more are still to be drawn.
     * @type {(layout: Layout, wanted: Box, kept: Box, dragging: boolean) => boolean}
     */
    cull({ spots }, wanted, kept, dragging) {
      const most = dragging ? PER_DRAGGED_FRAME : PER_FRAME;
      let due = 0;
      pieces.forEach((piece, index) => {
        const [x, y] = spots[index];
        const [left, top, right, bottom] = piece.far ? wanted : kept;
        const far = x < left || x > right || y < top || y > bottom;
        if (far === piece.far || (far ? dragging : ++due > most)) return;
        piece.far = piece.node.classList.toggle("tk-far", far);
      });
      return due > most;
    },
    /** Lays an arrow along each leg of a route. @type {(legs: Point[][], scale: Point) => void} */
    point(legs, [across, down]) {
      for (const spare of arrows.splice(legs.length)) spare.remove();
      legs.forEach(([from, to], index) => {
        arrows[index] ??= part("tk-arrow", layer);
        const { style } = arrows[index];
        const [dx, dy] = [to[0] - from[0], ((to[1] - from[1]) * down) / across];
        put(arrows[index], from);
        style.width = `${(100 * Math.hypot(dx, dy)) / shapes.width}%`;
        style.transform = `rotate(${Math.atan2(dy, dx)}rad)`;
      });
    },
  };
}
