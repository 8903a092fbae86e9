/** @import {Box, Layout, Point, Shapes} from "./types.js" */
import { chooseLabels, placesForName, placesForRegion } from "./label-layout.js";
import { landGrid } from "./land-grid.js";
import { clamp, folded, roomOn, textWidth } from "./layout.js";
import { part } from "./pieces.js";
import { drawn } from "./seats.js";
import { Space } from "./space.js";

/** With less room than this for a typical counter, in pixels, the map goes without its territories' names. */
const NAMED_ROOM = 40;

/**
 * Returns the words on the map: each territory's name and each region's label, on its own land or pointing to it.
 * They are laid out for one exact scale, and so are put away while the zoom changes.
 * @param {HTMLElement} sheet an empty element at the map's corner
 * @param {Shapes} shapes
 * @param {{territories: readonly number[], label: HTMLElement}[]} regions
 */
export function createLabels(sheet, shapes, regions) {
  const pointers = drawn("svg", { class: "tk-pointers" }, sheet);
  // A pale line under the dark one tells a leader from a border.
  const leaders = [drawn("path", {}, pointers), drawn("path", {}, pointers)];
  const nodes = [
    ...shapes.labels.map((_, t) => {
      const node = part("tk-place", sheet);
      node.dataset.names = `${t}`;
      node.hidden = true;
      return node;
    }),
    ...regions.map(({ label }) => Object.assign(sheet.appendChild(label), { hidden: true })),
  ];
  /** @type {((x: number, y: number) => number) | undefined} */
  let grid;
  /** All that the labels were last laid out for. */
  let laidOutFor = "";
  sheet.setAttribute("aria-hidden", "true");
  /** Where the labels lie. A region's has a fifth number, 1. @type {number[][]} */
  let rects = [];
  /** Opacity spares the browser from laying every label out again. @param {boolean} shown */
  const show = (shown) => sheet.style.setProperty("opacity", shown ? "1" : "0");
  show(false);

  /**
   * Lays the labels out.
   * @param {Layout} layout
   * @param {Point} scale pixels to a map unit, across and down
   * @param {Box} within only the territories whose counters stand in this part of the map are named
   * @param {{names: string[], regionNames: string[], fontFamily: string, small: boolean}} look `small` is said of the board
   * @returns {import("./types.js").Job}
   */
  function* draw({ spots, size, gateWidths, terse }, scale, within, look) {
    const { names, regionNames, fontFamily, small } = look;
    const room = roomOn(shapes) * scale[0];
    const named = room >= NAMED_ROOM;
    const wanted = JSON.stringify([scale, named && within, look]);
    if (wanted === laidOutFor) return;
    grid ??= yield* landGrid(shapes);
    const landAt = grid;
    const scaled = (/** @type {Point} */ point) => [point[0] * scale[0], point[1] * scale[1]];
    const space = new Space();
    const counters = spots.map((spot, index) => {
      const gate = gateWidths[index - names.length];
      return [...scaled(spot), gate ?? size + 3, gate && !terse ? 30 : size + 3];
    });
    for (const counter of counters) space.take(counter);
    /** @type {import("./label-layout.js").Sheet} */
    const map = {
      size: scaled([shapes.width, shapes.height]),
      space,
      landAt: (x, y) => landAt(x / scale[0], y / scale[1]),
    };

    // Long leaders would clutter a small board, where a name is only a pinch away.
    const reach = terse ? 5 : small ? 29 : Infinity;
    const fontSize = clamp(Math.round(size * 0.38), 10, 13);
    /** @type {(text: string, pixels: number) => Point} */
    const extent = (text, pixels) => {
      const lines = folded(text).split("\n");
      const widths = lines.map((line) => textWidth(line, `600 ${pixels}px ${fontFamily}`));
      return [Math.max(...widths) + 3, pixels * lines.length + 1];
    };
    const choices = [];
    for (const [t, name] of names.entries()) {
      const inside = within.every((edge, side) => (spots[t][side % 2] - edge) * (side < 2 ? 1 : -1) >= 0);
      choices.push(named && inside ? placesForName(map, t, counters[t], extent(name, fontSize), reach) : []);
      yield;
    }
    for (const [index, { territories }] of regions.entries()) {
      const anchor = shapes.regionLabels?.[index];
      const [w, h] = extent(regionNames[index], 12);
      const needs = terse ? [26, 18] : [w + 34, Math.max(h, 20)];
      choices.push(anchor ? placesForRegion(map, territories, scaled(anchor), needs) : []);
      yield;
    }
    const places = yield* chooseLabels(choices);
    yield true;

    places.forEach((place, index) => {
      const node = nodes[index];
      if (node.hidden !== !place) node.hidden = !place;
      if (!place) return;
      const [x, y, w, h] = place.rect;
      if (index < names.length) node.dataset.text = folded(names[index]);
      node.style.cssText = `margin:${y - h / 2}px ${x - w / 2}px;width:${w}px;height:${h}px`;
    });
    const lines = places.map((place) => (place?.leader ? `M${place.leader.join("L")}` : "")).join("");
    for (const path of leaders) path.setAttribute("d", lines);
    sheet.style.fontSize = `${fontSize}px`;
    laidOutFor = wanted;
    rects = places.flatMap((place, index) => (place ? [[...place.rect, Number(index >= names.length)]] : []));
  }

  return { draw, show, rects: () => rects };
}
