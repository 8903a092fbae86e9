/** @import {BoardMap, Gate, Layout, Point, Shapes} from "./types.js" */
import { aim } from "./aim.js";
import { watchGestures } from "./gestures.js";
import { createKeys } from "./keys.js";

/**
 * The parts of a board that its input works on.
 * @typedef {object} BoardParts
 * @property {HTMLElement} viewport
 * @property {BoardMap} map
 * @property {Shapes} shapes
 * @property {Gate[]} gates
 * @property {HTMLElement[]} nodes the territories' buttons, then the gates
 * @property {ReturnType<typeof import("./chart.js").createChart>} chart
 * @property {ReturnType<typeof import("./view.js").createView>} view
 * @property {() => Layout | undefined} layout unset until the board has a size
 * @property {(t: number) => Point} spot where a territory's counter stands, in map units
 * @property {(t: number) => string} nameOf
 * @property {(territories: readonly number[]) => void} reveal
 */

/**
 * What the table does with gestures other than a tap on a land.
 * @typedef {object} Gestures
 * @property {(t: number) => boolean} hold false if a hold means nothing there. Shift with a click or Enter is one too
 * @property {() => void} miss a tap on no land
 * @property {(board: BoardParts, pixel: Point) => import("./gestures.js").Trace | undefined} grab may take over a drag
 */

/**
 * Turns the pointer and the keys on a board into moves of the map and taps on territories. Returns a function that
 * stops watching.
 * @param {BoardParts} board
 * @param {(t: number) => void} onTerritory
 * @param {Gestures} [gestures]
 */
export function watchInput(board, onTerritory, gestures) {
  const { viewport, map, shapes, gates, nodes, chart, view } = board;
  const { camera } = view;
  let tabStop = 0;
  const isLit = (/** @type {number} */ t) => !!nodes[t].dataset.light;
  const territoryOf = (/** @type {Event} */ { target }) =>
    nodes.findIndex((node, t) => t < shapes.labels.length && node.contains(/** @type {Node} */ (target)));
  const isMarker = (/** @type {unknown} */ target) => target instanceof Element && !!target.closest(".tk-edge");
  const under = (/** @type {Point | null} */ pixel) => {
    const layout = board.layout();
    if (!pixel || !layout) return -1;
    const spots = layout.spots.map((spot) => camera.toPixel(spot));
    return aim(pixel, chart.landAt(camera.toMap(pixel)), { ...layout, spots }, gates, isLit);
  };
  const moveTabStop = (/** @type {number} */ t) => {
    nodes[tabStop].tabIndex = -1;
    nodes[t].tabIndex = 0;
    tabStop = t;
  };
  const beyond = (/** @type {number} */ from, /** @type {number} */ to) => {
    const side = gates.find((gate) => gate.from === from && gate.to === to)?.side ?? 0;
    return [shapes.labels[from], [shapes.labels[to][0] + side * shapes.width, shapes.labels[to][1]]];
  };
  const keys = createKeys(map.neighbours, beyond, isLit);

  viewport.addEventListener("focusin", (event) => {
    const t = territoryOf(event);
    if (t < 0) return;
    moveTabStop(t);
    if (nodes[t].matches(":focus-visible")) board.reveal([t]);
  });
  viewport.onkeydown = (event) => {
    const from = territoryOf(event);
    if (from < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0.001 }[event.key];
    const to = keys(event, from);
    if (factor) {
      camera.move(camera.toPixel(board.spot(from)), factor);
      view.handle(false, true);
    } else if (event.key === "Enter" && event.shiftKey) {
      if (!gestures?.hold(from)) onTerritory(from);
    } else if (to === undefined) return;
    else nodes[to].focus({ preventScroll: true });
    event.preventDefault();
  };
  return watchGestures(viewport, camera, {
    handle: view.handle,
    grab: (pixel) => gestures?.grab(board, pixel),
    hold(pixel, target) {
      const t = under(pixel);
      return t >= 0 && !isMarker(target) && !!gestures?.hold(t);
    },
    hover(pixel) {
      const t = under(pixel);
      chart.hover(t);
      viewport.title = t < 0 ? "" : board.nameOf(t);
      viewport.style.cursor = t < 0 ? "" : "pointer";
    },
    tap(pixel, event) {
      const t = pixel ? under(pixel) : territoryOf(event);
      if (t < 0 || isMarker(event.target)) return gestures?.miss();
      moveTabStop(t);
      view.release();
      if (!(event.shiftKey && gestures?.hold(t))) onTerritory(t);
    },
  });
}
