/** @import {Box, Point, Shapes} from "./types.js" */
import { still } from "../dom.js";
import { clamp, leastZoom } from "./layout.js";

const GLIDE_MS = 240;
/** How far past the map's edge the view may be pulled, in pixels. */
const SLACK = 24;
/** The room kept round what is centred, in pixels. */
const MARGIN = 32;
/** The most that the map is drawn taller than it is. */
const STRETCH = 1.8;

/** Returns the box round some points or boxes. @param {readonly (Point | Box)[]} parts */
export const boxRound = (parts) =>
  [0, 1, 2, 3].map((side) => Math[side < 2 ? "min" : "max"](...parts.map((part) => part[side] ?? part[side - 2])));

/**
 * Which part of the map is in view: a map point `p` is drawn at `p * scale() + [x, y]`. Zooming out past `tall` narrows
 * the map and keeps its height, so that the whole of a wide map still fills an upright board.
 */
export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** The least scale that the map's height is given, as far as `STRETCH` allows. */
  tall = 0;
  /** The part of the board that no bar covers, in pixels. @type {Box} */
  clear = [0, 0, 1, 1];
  /** The board's width and height. @type {Point} */
  size = [1, 1];
  /** The view that a glide will end at, as `[x, y, zoom]`. @type {Point | null} */
  goal = null;
  frame = 0;

  /**
   * @param {Shapes} shapes
   * @param {() => void} onMove
   */
  constructor(shapes, onMove) {
    this.shapes = shapes;
    this.whole = [0, 0, shapes.width, shapes.height];
    this.onMove = onMove;
  }

  /** Returns the pixels to a map unit, across and down. */
  scale(zoom = this.zoom) {
    return [zoom, clamp(this.tall, zoom, zoom * STRETCH)];
  }

  /** Returns where a map point is drawn on the board. @param {Point} point */
  toPixel([x, y]) {
    return [x * this.zoom + this.x, y * this.scale()[1] + this.y];
  }

  /** Returns the map point that is drawn at a pixel of the board. @param {Point} pixel */
  toMap([x, y]) {
    return [(x - this.x) / this.zoom, (y - this.y) / this.scale()[1]];
  }

  /** Returns the zoom at which a box just fits. @param {Box} box */
  fit(box, margin = 0) {
    const [across, down] = [0, 1].map(
      (axis) => Math.max(40, this.clear[axis + 2] - this.clear[axis] - 2 * margin) / (box[axis + 2] - box[axis]),
    );
    return Math.min(across, down < this.tall ? down / STRETCH : down);
  }

  /** Returns the nearest zoom that is allowed. @param {number} zoom */
  allowed(zoom) {
    const least = leastZoom(this.shapes);
    const fit = this.fit(this.whole, 2);
    return clamp(zoom, Math.max(fit, least), Math.max(fit * 3, least * 12));
  }

  /** Returns whether a box is in the clear, or will be when the glide ends. @param {Box} box */
  shows(box, margin = 0) {
    const view = this.goal ?? [this.x, this.y, this.zoom];
    const scale = this.scale(view[2]);
    return box.every(
      (edge, side) =>
        (edge * scale[side % 2] + view[side % 2] - this.clear[side]) * (side < 2 ? 1 : -1) >= margin - 0.5,
    );
  }

  /** Returns the nearest view that keeps the map in sight. @type {(x: number, y: number, zoom: number) => Point} */
  held(x, y, zoom) {
    const hold = (/** @type {number} */ offset, /** @type {number} */ axis) => {
      const near = this.clear[axis];
      const far = this.clear[axis + 2] - this.whole[axis + 2] * this.scale(zoom)[axis];
      return far > near ? clamp(offset, near, far) : clamp(offset, far - SLACK, near + SLACK);
    };
    return [hold(x, 0), hold(y, 1), zoom];
  }

  /** Zooms by `factor` about a pixel, then pans by `dx`, `dy`. @param {Point} about */
  move(about, factor = 1, dx = 0, dy = 0) {
    const zoom = factor === 1 ? this.zoom : this.allowed(this.zoom * factor);
    const [x, y] = this.toMap(about).map((at, axis) => about[axis] - at * this.scale(zoom)[axis]);
    this.go(this.held(x + dx, y + dy, zoom));
  }

  /**
   * Shows a box at a zoom, as near the middle as it can be while the map still fills the board.
   * @type {(box: Box, zoom: number, glide?: boolean) => void}
   */
  centre(box, zoom, glide) {
    const [x, y] = [0, 1].map((axis) => {
      const scale = this.scale(zoom)[axis];
      const [near, far, span] = [this.clear[axis], this.clear[axis + 2], this.whole[axis + 2] * scale];
      if (span < far - near) return (near + far - span) / 2;
      const middle = (near + far - (box[axis] + box[axis + 2]) * scale) / 2;
      const play = Math.max(0, (far - near - (box[axis + 2] - box[axis]) * scale) / 2 - MARGIN);
      return clamp(clamp(middle, Math.min(near, this.size[axis] - span), near), middle - play, middle + play);
    });
    this.go(this.held(x, y, zoom), glide);
  }

  /** Carries on after a flick, given in pixels a millisecond. @type {(vx: number, vy: number) => void} */
  coast(vx, vy) {
    if (!still()) this.go(this.held(this.x + (vx * GLIDE_MS) / 3, this.y + (vy * GLIDE_MS) / 3, this.zoom), true);
  }

  /** Stops a glide where it is. */
  stop() {
    cancelAnimationFrame(this.frame);
    this.goal = null;
  }

  /** @type {(goal: Point, glide?: boolean) => void} */
  go(goal, glide) {
    this.stop();
    const start = [this.x, this.y, this.zoom];
    const began = performance.now();
    const time = glide && !still() ? GLIDE_MS : 0;
    const step = () => {
      const left = time ? Math.max(0, 1 - (performance.now() - began) / time) ** 3 : 0;
      [this.x, this.y, this.zoom] = goal.map((end, index) => end + (start[index] - end) * left);
      this.goal = left ? goal : null;
      if (left) this.frame = requestAnimationFrame(step);
      this.onMove();
    };
    step();
  }
}
