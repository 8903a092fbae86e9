/** @import {Point, Shapes} from "./types.js" */
import { part, stamp } from "./pieces.js";

/** @type {(shapes: Shapes, at: Point) => Keyframe} */
const place = ({ width, height }, [x, y]) => ({ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });

/** @type {(node: HTMLElement, frames: Keyframe[], duration: number, easing: string) => Promise<void>} */
function play(node, frames, duration, easing) {
  node.setAttribute("aria-hidden", "true");
  return new Promise((done) => {
    const animation = node.animate(frames, { duration, easing });
    animation.onfinish = animation.oncancel = () => done(node.remove());
  });
}

/**
 * Sends a counter along each leg of a journey, all at once. Resolves when they have arrived.
 * @param {HTMLElement} layer
 * @param {Shapes} shapes
 * @param {Point[][]} legs
 * @param {{seat: number, armies: number}} troop
 * @param {readonly string[]} [colours]
 */
export async function march(layer, shapes, legs, { seat, armies }, colours) {
  const journeys = legs.map(([from, to]) => {
    const node = part("tk-counter tk-marcher", layer);
    stamp(node, seat, armies, colours);
    const frames = [place(shapes, from), { transform: "scale(1.25)" }, place(shapes, to)];
    return play(node, frames, 450, "ease-in-out");
  });
  await Promise.all(journeys);
}

/**
 * Shows a gain or loss of armies at an offset from a counter, in pixels. Resolves when it has faded.
 * @type {(layer: HTMLElement, shapes: Shapes, t: number, at: Point, offset: Point, delta: number) => Promise<void>}
 */
export function flash(layer, shapes, t, at, [x, y], delta) {
  const node = part(`tk-delta${delta < 0 ? " tk-loss" : ""}`, layer, "b", delta < 0 ? `−${-delta}` : `+${delta}`);
  node.dataset.flash = `${t}`;
  Object.assign(node.style, place(shapes, at), { margin: `${y}px ${x}px` });
  const sized = (/** @type {number} */ scale) => `translate(-50%, -50%) scale(${scale})`;
  const frames = [
    { transform: sized(0.4), opacity: 0 },
    { transform: sized(1), opacity: 1, offset: 0.15 },
    { transform: sized(1), opacity: 1, offset: 0.8 },
    { transform: sized(0.9), opacity: 0 },
  ];
  return play(node, frames, 900, "linear");
}
