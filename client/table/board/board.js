/** @import {BoardMap, Layout, Look, Point, Position, Shapes} from "./types.js" */
import { regionName, territoryName } from "../../rules/map.js";
import { still } from "../dom.js";
import { createBackground } from "./background.js";
import { boxRound } from "./camera.js";
import { createChart } from "./chart.js";
import { createEdges } from "./edges.js";
import { watchInput } from "./input.js";
import { createLabels } from "./labels.js";
import { gatesOf, layOut, textWidth } from "./layout.js";
import { createPieces, part } from "./pieces.js";
import { createRegions } from "./regions.js";
import { createView } from "./view.js";

/** Counters are laid out afresh this many times as the zoom doubles. */
const STEPS = 8;
/**
 * On a map with more territories than this, only the counters in sight are drawn, and any zoom only stretches the
 * picture until it rests. On a smaller map a pinch or a glide does.
 */
const MANY = 80;
/** The map is at rest when a glide ends, or else once it hasn't moved for this long. */
const REST_MS = 90;
/** Fingers that are still on the map are likely to move again, so it waits longer for them. */
const HELD_REST_MS = 300;
let boardsMade = 0;

/**
 * Chromium sorts the whole page into layers again whenever a transform changes, unless that transform has an animation.
 * This gives an element one that never leaves its start. Only Chromium knows `app-region`.
 * @param {HTMLElement} node
 */
function expectToMove(node) {
  if (CSS.supports("app-region", "drag"))
    node.animate({ transform: "none" }, { id: "tk-movable", duration: 1 }).pause();
}

/**
 * Returns a board that fills `element`. It knows no rules: it draws the position it is handed, and reports taps.
 * With no `onTerritory` it is a picture of the whole map.
 * @param {Element | ShadowRoot} element
 * @param {Look & {map: BoardMap, shapes: Shapes, onTerritory?: (t: number) => void, gestures?: import("./input.js").Gestures}} options
 */
export function createBoard(element, { map, shapes, onTerritory, gestures, ...look }) {
  const playable = !!onTerritory;
  const root = part("tk-board", element, "div");
  const bar = part("tk-region-bar", root, "div");
  const viewport = part("tk-viewport", root, "div");
  const stage = part("tk-stage", viewport, "div");
  const chart = createChart(shapes);
  stage.append(chart.element);
  const layer = part("tk-pieces", stage, "div");
  const help = part("", root, "p");
  const gates = gatesOf(shapes);
  const count = shapes.labels.length;
  const large = count > MANY;
  const { regions, ...chips } = createRegions(bar, map, shapes, showRegion, chart.spotlight);
  const labels = createLabels(part("tk-labels", layer, "div"), shapes, regions);
  const drawEdges = createEdges(stage, (t, byKey) => {
    view.visit(spot(t));
    // The marker may vanish once its lands are in sight, and the focus must not go with it.
    if (byKey) pieces.nodes[t].focus({ preventScroll: true });
  });
  const pieces = createPieces(layer, shapes, gates, playable);
  const view = createView(viewport, bar, shapes, playable, paint, chips.press);
  const { camera } = view;

  /** @type {Position} */
  let position = { owners: Array(count).fill(-1), armies: Array(count).fill(0) };
  /** @type {string[]} */
  let names = [];
  /** @type {string[]} */
  let regionNames = [];
  /** The layouts that have been worked out, by their scale. @type {Map<string, Layout>} */
  const layouts = new Map();
  /** Unset until the board has a size. @type {Layout | undefined} */
  let layout;
  /** The scale at which each part was last drawn. While the zoom changes, a part may be stretched from that. */
  const drawnAt = { chart: [0, 0], pieces: [0, 0], labels: [0, 0] };
  const background = createBackground(root);
  let [atRest, gliding] = [false, false];
  /** The lands that the markers at the edges were last drawn for. */
  let edgesFor = "";
  /** Read once for each look, since reading it makes the browser work out every style that is pending. */
  let font = "";
  const fontFamily = () => (font ||= getComputedStyle(root).fontFamily);

  const spot = (/** @type {number} */ index) => layout?.spots[index] ?? shapes.labels[index] ?? gates[index - count].at;
  /** Where `to` is found from `from`: at its gate, if the way runs off the map. @type {(from: number, to: number) => Point} */
  const seenFrom = (from, to) => {
    const gate = gates.findIndex((each) => each.from === from && each.to === to);
    return spot(gate < 0 ? to : count + gate);
  };
  /** Draws what depends on both the position and the scale: a move's arrows and the badges. */
  const drawMarks = () => {
    if (!layout) return;
    const { chosen, target, route = chosen == null || target == null ? [] : [chosen, target] } = position.marks ?? {};
    pieces.point(
      route.slice(1).map((to, step) => [spot(route[step]), seenFrom(route[step], to)]),
      drawnAt.pieces,
    );
    pieces.placeBadges(layout, drawnAt.pieces);
  };
  const reveal = (/** @type {readonly number[]} */ territories) =>
    view.reveal(boxRound(territories.map((t) => seenFrom(territories[0], t))));

  const isCurrent = (/** @type {Point} */ scale) => `${scale}` === `${camera.scale()}`;

  /** Sizes a part for the camera's scale, and returns that scale. @param {HTMLElement} node */
  function resize({ style }) {
    const scale = camera.scale();
    style.width = `${shapes.width * scale[0]}px`;
    style.height = `${shapes.height * scale[1]}px`;
    return scale;
  }

  /** Slides and stretches the chart and the pieces to where the camera has them. */
  function slide() {
    /** @param {Point} drawn */
    const transform = (drawn) =>
      `translate(${Math.round(camera.x)}px,${Math.round(camera.y)}px) scale(${camera.scale().map((now, axis) => now / drawn[axis])})`;
    chart.element.style.transform = transform(drawnAt.chart);
    layer.style.transform = transform(drawnAt.pieces);
  }

  /** Returns the layout for the camera's scale. */
  function layoutNow() {
    const scale = camera.scale(2 ** (Math.floor(Math.log2(camera.zoom) * STEPS) / STEPS));
    let found = layouts.get(`${scale}`);
    if (!found) {
      const gateNames = gates.map(({ to }) => textWidth(names[to], `600 11px ${fontFamily()}`));
      found = layOut(shapes, gates, gateNames, scale);
      layouts.set(`${scale}`, found);
    }
    return found;
  }

  /** Counters that a drag leaves behind stay drawn for a board's length, since it often comes back. @param {Layout} next */
  function cull(next) {
    const dragged = view.busy() && isCurrent(drawnAt.pieces);
    const kept = dragged ? view.surroundings(Math.min(...camera.size)) : view.surroundings();
    return pieces.cull(next, view.surroundings(), kept, view.pressed());
  }

  function arrangePieces() {
    const next = layoutNow();
    if (large) cull(next);
    if (next === layout && isCurrent(drawnAt.pieces)) return;
    drawnAt.pieces = resize(layer);
    if (next !== layout) pieces.arrange(next);
    layout = next;
    drawMarks();
  }

  function sharpenChart() {
    drawnAt.chart = resize(chart.element);
    if (layout) chart.tie(layout, drawnAt.chart);
  }

  function showEdges() {
    if (!layout || !playable) return;
    const { clear, size } = camera;
    edgesFor = `${position.own} ${position.threatened}`;
    drawEdges(
      position,
      layout.spots.map((at) => camera.toPixel(at)),
      labels.rects().map(([x, y, ...extent]) => [x + camera.x, y + camera.y, ...extent]),
      [clear[0], clear[1], ...size],
      clear,
      look,
    );
  }

  /** Finishes the picture once the map is at rest. @returns {import("./types.js").Job} */
  function* finish() {
    const finished = layoutNow();
    yield;
    if (!isCurrent(drawnAt.pieces)) {
      arrangePieces();
      slide();
      yield true;
    }
    while (large && cull(finished)) yield true;
    sharpenChart();
    slide();
    yield true;
    const within = large ? view.surroundings() : camera.whole;
    const small = Math.min(...camera.size) < 480;
    yield* labels.draw(finished, camera.scale(), within, { names, regionNames, fontFamily: fontFamily(), small });
    drawnAt.labels = camera.scale();
    labels.show(true);
    showEdges();
    atRest = stage.classList.toggle("tk-at-rest", true);
  }

  /** Follows the camera, doing as little as a frame of a drag or a zoom needs. */
  function paint() {
    const first = !layout;
    if (!isCurrent(drawnAt.labels)) labels.show(false);
    const putOff = large || camera.goal || view.pressed();
    if (first || !putOff || isCurrent(drawnAt.pieces)) arrangePieces();
    if (first) sharpenChart();
    slide();
    if (atRest) atRest = stage.classList.toggle("tk-at-rest", false);
    const arrived = gliding && !camera.goal;
    gliding = !!camera.goal;
    background.start(finish(), view.pressed() ? HELD_REST_MS : first || arrived ? 0 : REST_MS);
  }

  function redraw(afresh = false) {
    chart.draw(position, look.colours);
    pieces.draw(position, look.words ?? {}, look.colours);
    chips.draw(position, regionNames, look, afresh);
    drawMarks();
    if (atRest && edgesFor !== `${position.own} ${position.threatened}`) showEdges();
  }

  /** Changes the colours, words or locale. @param {Look} changes */
  function configure(changes) {
    Object.assign(look, changes);
    const { locale = "en", words } = look;
    names = map.territories.map((_, t) => territoryName(map, t, locale));
    regionNames = regions.map(({ key }) => regionName(map, key, locale));
    viewport.setAttribute("aria-label", words?.boardMap ?? map.key);
    help.textContent = words?.boardKeys ?? "";
    pieces.name(names);
    layouts.clear();
    font = "";
    labels.show(false);
    if (layout) paint();
    redraw(true);
  }

  /** Zooms to a region, or with null to the whole map. @param {string | null} key */
  function showRegion(key) {
    const region = regions.find((each) => each.key === key);
    view.frame(region?.box ?? camera.whole, region ? key : null);
  }

  /** Keeps the chosen territory in view, with its target or else the neighbours that it can reach. */
  function revealChoice() {
    const { chosen, target, route, reach = [] } = position.marks ?? {};
    // A route is carried on from its last land.
    const from = route?.at(-1) ?? chosen;
    if (from == null || view.busy()) return;
    reveal([from, ...(target == null || route ? reach.filter((t) => map.neighbours[from].includes(t)) : [target])]);
  }

  help.id = `tk-board-keys-${++boardsMade}`;
  help.hidden = true;
  bar.hidden = !playable;
  bar.setAttribute("role", "group");
  viewport.setAttribute("role", playable ? "group" : "img");
  root.classList.toggle("tk-playable", playable);
  if (playable) for (const node of [chart.element, layer]) expectToMove(node);
  configure({});
  if (playable) viewport.setAttribute("aria-describedby", help.id);
  const nameOf = (/** @type {number} */ t) => names[t];
  const parts = { viewport, map, shapes, gates, nodes: pieces.nodes, chart, view, spot, nameOf, reveal };
  const unwatch = onTerritory && watchInput({ ...parts, layout: () => layout }, onTerritory, gestures);
  const observer = new ResizeObserver(() => view.resize(root.clientWidth, root.clientHeight));
  observer.observe(root);
  const motion = async () => (layout && !still() ? import("./motion.js").catch(() => {}) : undefined);

  return {
    configure,
    showRegion,
    /**
     * Shows a position, touching only what differs from the last.
     * @param {Position} next
     * @param {boolean} [hurried] Leaves the hints as they are, since they may be on most of the counters.
     */
    draw(next, hurried) {
      const { marks: before, hints } = position;
      position = hurried ? { ...next, hints } : next;
      redraw();
      const ends = [next.marks, before].map((marks) => `${marks?.chosen} ${marks?.target} ${marks?.route?.at(-1)}`);
      if (ends[0] !== ends[1]) revealChoice();
      if (!hints?.length && position.hints?.length) view.revealAny(position.hints.map(spot));
    },
    /** Brings territories into view, unless the person is moving the map or just has. @param {readonly number[]} territories */
    follow(territories) {
      if (territories.length && !view.busy()) reveal(territories);
    },
    /** Says how much of each side the table's bars cover, in pixels. @type {typeof view.setInsets} */
    setInsets(insets) {
      view.setInsets(insets);
      revealChoice();
    },
    /**
     * Shows armies on the move, and resolves when they arrive.
     * @type {(from: number, to: number, troop: {seat: number, armies: number}) => Promise<void>}
     */
    async march(from, to, troop) {
      const legs = [[spot(from), seenFrom(from, to)]];
      if (legs[0][1] !== spot(to)) legs.push([seenFrom(to, from), spot(to)]);
      await (await motion())?.march(layer, shapes, legs, troop, look.colours);
    },
    /**
     * Shows a gain or loss of armies in place of the land's last, and resolves when it has faded.
     * @type {(t: number, delta: number) => Promise<void>}
     */
    async flash(t, delta) {
      layer.querySelector(`[data-flash="${t}"]`)?.remove();
      if (!delta || !layout) return;
      // With no room beside the counter it stands on it, and so still hides no other.
      const offset = pieces.beside(t, [10 + 10 * `+${Math.abs(delta)}`.length, 20], layout, drawnAt.pieces) ?? [0, 0];
      await (await motion())?.flash(layer, shapes, t, spot(t), offset, delta);
    },
    destroy() {
      observer.disconnect();
      unwatch?.();
      camera.stop();
      background.stop();
      root.remove();
    },
  };
}
