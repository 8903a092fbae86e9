/** @import {Box, Look, Point, Position} from "./types.js" */
import { tenkaSay } from "../../rules/words.js";
import { h, icon, patch } from "../dom.js";
import { ICONS } from "../icons.js";
import { clamp } from "./layout.js";
import { part } from "./pieces.js";
import { overlap } from "./space.js";

/** In the order of a box's sides. */
const SIDES = ["Left", "Above", "Right", "Below"];

/**
 * Returns a function that draws a marker at each edge of the board beyond which the player has lands. It says how many
 * they are and how many are threatened, and a tap on it goes to the one that is worst off, or else the nearest.
 * @param {HTMLElement} stage It is inside the viewport, so a drag or a pinch may begin on a marker.
 * @param {(t: number, byKey: boolean) => void} goTo
 */
export function createEdges(stage, goTo) {
  const markers = SIDES.map((side) => {
    const node = part("tk-edge", stage, "button");
    node.dataset.side = side;
    node.hidden = true;
    return { node, along: 0, says: "" };
  });

  /**
   * @param {Position} position
   * @param {Point[]} pixels where each counter is on the board
   * @param {number[][]} labels the rectangle of each name on the board, followed by 1 if it is a region's
   * @param {Box} sight the part of the board in which the map is seen
   * @param {Box} clear the part that no bar ever covers
   * @param {Look} look
   */
  return ({ own = [], threatened = [] }, pixels, labels, sight, clear, { words = {} }) => {
    /** How far each land lies beyond each side. */
    const beyond = (/** @type {number} */ t) =>
      sight.map((edge, side) => (pixels[t][side % 2] - edge) * (side < 2 ? -1 : 1));
    /** The side that each land lies farthest beyond, or -1 if it is in sight. */
    const sides = own.map(beyond).map((far) => (Math.max(...far) > 0 ? far.indexOf(Math.max(...far)) : -1));
    markers.forEach((marker, side) => {
      const { node } = marker;
      const lands = own.filter((_, index) => sides[index] === side);
      const threats = threatened.filter((t) => lands.includes(t));
      if (node.hidden !== !lands.length) node.hidden = !lands.length;
      if (!lands.length) return;
      const goal = threats[0] ?? lands.sort((a, b) => beyond(a)[side] - beyond(b)[side])[0];
      node.onclick = ({ detail }) => goTo(goal, !detail);

      // It stands level with its land, or as near to that as it can without covering a counter or a name.
      const [axis, length] = side % 2 ? [0, threats.length ? 76 : 48] : [1, threats.length ? 60 : 44];
      const across = clear[side] + (side < 2 ? 22 : -22);
      const rectAt = (/** @type {number} */ at) => (axis ? [across, at, 44, length] : [at, across, length, 44]);
      const near = pixels.filter((pixel) => Math.abs(pixel[1 - axis] - across) < 36);
      // What is seen of a marker at the side is narrower than what takes taps.
      const seenAt = (/** @type {number} */ at) =>
        axis ? [clear[side], at, 56, length - 6] : [at, across, length, 22];
      const names = labels.filter((rect) => Math.abs(rect[1 - axis] - across) < 22 + rect[3 - axis] / 2);
      const [first, last] = [
        clear[axis] + length / 2 + (axis ? 0 : 44),
        clear[axis + 2] - length / 2 - (axis ? 0 : 44),
      ];
      const cost = (/** @type {number} */ at) =>
        Math.abs(at - clamp(pixels[goal][axis], first, last)) -
        (at === marker.along ? 60 : 0) +
        4000 * near.filter((pixel) => overlap(rectAt(at), [...pixel, 26, 26])).length +
        names.reduce((sum, rect) => sum + (overlap(seenAt(at), rect) ? 400 + 1200 * rect[4] : 0), 0);
      let [best, least] = [first, Infinity];
      for (let at = first; at <= last; at += 8) {
        const here = cost(at);
        if (here < least) [best, least] = [at, here];
      }
      marker.along = best;

      const label = [`boardBeyond${SIDES[side]}`, threats.length && "boardBeyondThreats"]
        .map((key) => tenkaSay(words[key] ?? "", { n: lands.length, threats: threats.length }))
        .join("");
      const [x, y, width, height] = rectAt(best);
      const style = `left:${x - width / 2}px;top:${y - height / 2}px;width:${width}px;height:${height}px`;
      if (label + style === marker.says) return;
      marker.says = label + style;
      node.style.cssText = style;
      node.title = label;
      node.setAttribute("aria-label", label);
      // The numbers are drawn by CSS, since a label has to contain its control's text word for word.
      const figures = [
        h("b", { "data-text": lands.length }, icon(ICONS.lands)),
        threats.length > 0 && h("b", { "data-text": threats.length }, h("i", "tk-threat")),
      ];
      patch(node, h("span", null, figures));
    });
  };
}
