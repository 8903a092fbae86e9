/** @import {Camera} from "./camera.js" */
/** @import {Point} from "./types.js" */

/** @typedef {{move: (point: Point) => void, end: (cancelled: boolean) => void}} Trace A drag that draws, and doesn't pan. */

/** A press that strays less than this many pixels is a tap. */
const TAP_SLOP = 9;
/** A press that stays still for this many milliseconds is a hold. */
const HOLD_MS = 500;
/** Where styles.js puts the map in the viewport's idle scrolling room, in pixels. */
const SCROLL_REST = 20000;

/**
 * Lets a person drag, flick, pinch and wheel the map, and reports taps and holds. Returns a function that stops
 * watching.
 * @param {HTMLElement} viewport
 * @param {Camera} camera
 * @param {object} on
 * @param {(point: Point | null, event: MouseEvent) => void} on.tap with no point if no pointer made the click
 * @param {(point: Point, target: unknown) => boolean} on.hold false if a hold means nothing there, and the press is still a tap
 * @param {(point: Point) => Trace | undefined} on.grab may take over a drag that began at this point
 * @param {(point: Point | null) => void} on.hover
 * @param {(pressed: boolean, moved: boolean) => void} on.handle
 */
export function watchGestures(viewport, camera, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let dragged = false;
  /** @type {Point | null} */
  let pressedAt = null;
  let liftedAt = -Infinity;
  let flick = [0, 0, 0];
  let held = false;
  let holdTimer = 0;
  /** @type {Trace | undefined} */
  let trace;

  const endPress = (/** @type {boolean} */ cancelled) => {
    clearTimeout(holdTimer);
    trace?.end(cancelled);
    trace = undefined;
  };

  /** Where the viewport is. Asking forces a layout, so it is not asked again during a drag. @type {DOMRect} */
  let box;
  const pointOf = (/** @type {MouseEvent} */ event) => {
    if (!fingers.size) box = viewport.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  /** The fingers' midpoint and spread. */
  const grip = () => {
    const [a, b = a] = fingers.values();
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, Math.hypot(a[0] - b[0], a[1] - b[1]) || 1];
  };

  viewport.onpointerdown = (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    dragged = fingers.size > 0;
    held = false;
    endPress(true);
    const point = pointOf(event);
    pressedAt = point;
    const { target } = event;
    if (!dragged) holdTimer = window.setTimeout(() => (held = on.hold(point, target)), HOLD_MS);
    fingers.set(event.pointerId, point);
    flick = [0, 0, event.timeStamp];
    on.handle(true, false);
  };
  viewport.onpointermove = (event) => {
    const point = pointOf(event);
    const last = fingers.get(event.pointerId);
    // A mouse's button may have been let go outside the window, unheard.
    if (event.pointerType === "mouse" && !(last && event.buttons)) return on.hover(point);
    if (!last) return;
    if (!dragged) {
      if (Math.hypot(point[0] - last[0], point[1] - last[1]) <= TAP_SLOP) return;
      dragged = true;
      clearTimeout(holdTimer);
      trace = on.grab(last);
    }
    viewport.setPointerCapture(event.pointerId);
    if (trace) {
      fingers.set(event.pointerId, point);
      return trace.move(point);
    }
    const before = grip();
    fingers.set(event.pointerId, point);
    const after = grip();
    const [dx, dy] = [after[0] - before[0], after[1] - before[1]];
    const time = fingers.size > 1 ? Infinity : Math.max(8, event.timeStamp - flick[2]);
    flick = [dx / time, dy / time, event.timeStamp];
    camera.move(before, after[2] / before[2], dx, dy);
    on.handle(true, true);
  };
  viewport.onpointerup = viewport.onpointercancel = (event) => {
    if (!fingers.delete(event.pointerId) || fingers.size) return;
    liftedAt = event.timeStamp;
    const [vx, vy, at] = flick;
    if (dragged && liftedAt - at < 50 && Math.hypot(vx, vy) > 0.4) camera.coast(vx, vy);
    on.handle(false, dragged && !trace);
    endPress(event.type === "pointercancel");
  };
  viewport.onpointerleave = (event) => {
    on.hover(null);
    if (dragged || !fingers.delete(event.pointerId)) return;
    endPress(true);
    on.handle(false, false);
  };
  // Acting on the click, not on the lift, keeps it from landing on a control that the tap brings up. Browsers shift
  // a touch's click towards the nearest button, so the place is the press's.
  viewport.onclick = (event) => {
    const byPointer = event.detail > 0 && event.timeStamp - liftedAt < 500;
    if (!(byPointer && (dragged || held))) on.tap(byPointer ? pressedAt : null, event);
  };
  // Android answers a long touch with its own menu, and cancels the pointer.
  viewport.oncontextmenu = (event) => {
    if (fingers.size && /** @type {PointerEvent} */ (event).pointerType === "touch") event.preventDefault();
  };
  // Without this Chromium starts a fling of its own, which swallows the next tap.
  viewport.addEventListener("touchmove", (event) => dragged && event.preventDefault(), { passive: false });
  viewport.onwheel = (event) => {
    const { zoom, x } = camera;
    const unit = event.deltaMode ? 30 : 1;
    const factor = 2 ** ((-event.deltaY * unit) / (event.ctrlKey ? 100 : 350));
    camera.move(pointOf(event), factor, -event.deltaX * unit);
    // With the whole map in view, the wheel goes back to scrolling the page round the board.
    if (event.ctrlKey || factor > 1 || zoom !== camera.zoom || x !== camera.x) event.preventDefault();
    on.handle(false, true);
  };

  // Screen readers and scrollIntoView() reach a territory by scrolling. That is turned into a pan here,
  // before it is painted.
  const rest = () => viewport.scrollTo(SCROLL_REST, SCROLL_REST);
  viewport.onscroll = () => {
    const { scrollLeft, scrollTop } = viewport;
    const [dx, dy] = [SCROLL_REST - scrollLeft, SCROLL_REST - scrollTop];
    if (Math.hypot(dx, dy) < 2) return;
    if (scrollLeft || scrollTop) camera.move([0, 0], 1, dx, dy);
    rest();
  };
  // A viewport that is new, was hidden or has been moved in the page is scrolled to its corner, and sends no event. A
  // sticky map would not mind that, but doubles the time that Chromium takes to sort each frame into layers.
  const restore = () => viewport.scrollLeft || rest();
  const observers = [new ResizeObserver(restore), new IntersectionObserver(restore, { root: viewport })];
  for (const observer of observers) observer.observe(viewport.children[0]);
  return () => {
    for (const observer of observers) observer.disconnect();
  };
}
