/** @import {Box, Point, Shapes} from "./types.js" */
import { boxRound, Camera } from "./camera.js";
import { clamp, median, roomOn } from "./layout.js";

/** After the person moves the map, it stays where they put it for this long. */
const COURTESY_MS = 4000;
/** The depth of the bar of region chips, and its width as a column with names. */
const BAR = 52;
const LIST = 210;
/** The least room that a chip takes along the bar. */
const CHIP = 48;
/** The room that a counter has in the opening view of a small board, in pixels. */
const ROOM = 56;

/**
 * Returns the choice of what to show: the opening view, regions, the action, and what to do as the board resizes.
 * @param {HTMLElement} root
 * @param {HTMLElement} bar the region chips
 * @param {Shapes} shapes
 * @param {boolean} playable a picture always shows the whole map
 * @param {() => void} onMove
 * @param {(key?: string | null) => void} onFrame told the region in view, null for the whole map, or nothing
 */
export function createView(root, bar, shapes, playable, onMove, onFrame) {
  const camera = new Camera(shapes, onMove);
  let [width, height] = [0, 0];
  let insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** The box that is kept in view as the board changes size. @type {Box | null} */
  let framed = null;
  /** The zoom that the person chose, which following the action goes back to when it can. */
  let liked = 0;
  let opening = true;
  let pressed = false;
  let movedAt = -Infinity;

  const zoomFor = (/** @type {Box} */ box) =>
    playable ? camera.allowed(camera.fit(box, box === camera.whole ? 2 : 10)) : camera.fit(box);
  const unframe = () => {
    if (framed) onFrame();
    framed = null;
    opening = false;
  };

  /** @type {(box: Box, key: string | null, glide: boolean) => void} */
  function frame(box, key, glide) {
    framed = box;
    liked = zoomFor(box);
    camera.centre(box, liked, glide);
    onFrame(key);
  }

  /** Shows the whole map if it is large on the board or its counters have room, and otherwise its middle. */
  function open() {
    const [left, top] = camera.clear;
    // A map's outer edge is mostly sea, so it may run a little way under the chips.
    const cover = Math.max((width - left) / shapes.width, (height - top / 2) / shapes.height);
    const roomy = ROOM / roomOn(shapes);
    const enough = Math.min(roomy * 1.25, 520 / Math.max(shapes.width, shapes.height));
    if (!playable || camera.fit(camera.whole) > enough) return frame(camera.whole, null, false);
    framed = null;
    liked = camera.allowed(clamp(cover, roomy, roomy * 2.5));
    camera.centre(boxRound([[0, 1].map((axis) => median(shapes.labels.map((label) => label[axis])))]), liked);
    onFrame();
  }

  /** @param {boolean} resized */
  function measure(resized) {
    if (!width || !height) return;
    const { top, right, bottom, left } = insets;
    const [across, down] = [width - left - right, height - top - bottom];
    // The chips go wherever they cost the map least.
    const spare = across - (down * shapes.width) / shapes.height;
    const short = across > down && height < 440;
    // On a short board, a column would hide its last chips.
    const upright = short ? down >= bar.children.length * CHIP : spare > BAR;
    const named = upright ? spare > LIST && height >= 440 : across >= bar.children.length * 125;
    const depth = playable ? (upright && named ? LIST : BAR) : 0;
    const middle = camera.toMap([0, 1].map((axis) => (camera.clear[axis] + camera.clear[axis + 2]) / 2));
    camera.clear = [left + (upright ? depth : 0), top + (upright ? 0 : depth), width - right, height - bottom];
    // Height is only worth distorting the map for while its counters are short of room.
    if (playable)
      camera.tall = Math.min((camera.clear[3] - camera.clear[1] - 24) / shapes.height, (1.5 * ROOM) / roomOn(shapes));
    bar.classList.toggle("tk-upright", upright);
    bar.classList.toggle("tk-named", named);
    bar.style.inset = `${top}px ${right}px ${bottom}px ${left}px`;
    root.style.scrollPadding = `${camera.clear[1]}px ${right}px ${bottom}px ${camera.clear[0]}px`;
    if (opening) open();
    else if (framed && (resized || !camera.shows(framed))) {
      liked = zoomFor(framed);
      camera.centre(framed, liked, !resized);
    } else if (resized) camera.centre(boxRound([middle]), camera.allowed(camera.zoom));
    else onMove();
  }

  const busy = () => pressed || performance.now() - movedAt < COURTESY_MS;

  /** Brings a box of counters into view, if it isn't already. @param {Box} box */
  function reveal(box) {
    if (!playable || !width || camera.shows(box, 14) || camera.shows(camera.whole)) return;
    unframe();
    camera.centre(box, camera.allowed(Math.min(liked, camera.fit(box, 32))), true);
  }

  return {
    camera,
    /** @type {(width: number, height: number) => void} */
    resize(...size) {
      if (size[0] === width && size[1] === height) return;
      [width, height] = camera.size = size;
      measure(true);
    },
    /** @param {Partial<typeof insets>} covered */
    setInsets(covered) {
      insets = { top: 0, right: 0, bottom: 0, left: 0, ...covered };
      measure(false);
    },
    /** @type {(box: Box, key: string | null) => void} */
    frame(box, key) {
      opening = false;
      frame(box, key, true);
    },
    /** Notes that the person has a finger on the map, or has moved it. @type {(down: boolean, moved: boolean) => void} */
    handle(down, moved) {
      const lifted = pressed && !down;
      pressed = down;
      opening = false;
      if (!moved) return;
      if (lifted) onMove();
      movedAt = performance.now();
      liked = camera.zoom;
      if (!camera.shows(camera.whole) || framed !== camera.whole) unframe();
    },
    /** Goes to a point at the person's own wish, however lately they moved the map. @param {Point} point */
    visit(point) {
      unframe();
      camera.centre(boxRound([point]), camera.zoom, true);
    },
    busy,
    /** Whether a finger is on the map. */
    pressed: () => pressed,
    reveal,
    /** Ends the wait after a drag: the person has found what they were looking for. */
    release() {
      movedAt = -Infinity;
    },
    /** Brings the nearest of some points into view, if none is. @param {Point[]} points */
    revealAny(points) {
      if (busy() || points.some((point) => camera.shows(boxRound([point])))) return;
      const away = (/** @type {Point} */ at) =>
        Math.hypot(...camera.toPixel(at).map((pixel, axis) => pixel - camera.size[axis] / 2));
      reveal(boxRound(points.sort((a, b) => away(a) - away(b)).slice(0, 1)));
    },
    /** Returns the part of the map on the board and `more` pixels round it, in steps so that a slight pan keeps it. */
    surroundings: (more = 60) =>
      [-more, -more, width + more, height + more].map(
        (edge, side) => (Math.round((edge - (side % 2 ? camera.y : camera.x)) / 20) * 20) / camera.scale()[side % 2],
      ),
  };
}
