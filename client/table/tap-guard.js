/**
 * Keeps a tap from landing on a control that the player has had no time to see. A control that has just appeared,
 * moved or changed its words ignores pointers for a moment. That is done by animating `pointer-events`, which
 * leaves the markup, the keyboard and screen readers alone, and which browser automation waits for by itself.
 */
import { afterPaint } from "./dom.js";

/** Longer than the gap in a double tap, and shorter than it takes to read a button and reach it. */
export const SETTLE_MS = 450;
/** A finger that goes on drumming keeps a new control from taking taps, for at most this long. */
const LONGEST_MS = 1500;
/** How far, in pixels, the second half of a double tap may land from the first. */
const REACH = 24;
/** A control that shifts by no more pixels than this has not moved. */
const DRIFT = 8;

/** The map and a sheet's backing each count as one control. */
const SURFACES = ".tk-viewport,.tk-backing";
const CONTROLS = `:is(a,button,input,label,select,summary,textarea,${SURFACES}):not(.tk-viewport *,label *)`;
/** A part that sets its own `pointer-events`, as the map's counters do, takes the value from `--guard-taps`. */
const NO_TAPS = { pointerEvents: "none", "--guard-taps": "none" };
const OUT_OF_REACH = "[inert],details:not([open])>:not(summary)";

/** The control that a tap on `element` is for. The inside of a sheet is no part of its backing. @param {unknown} element */
const controlOf = (element) =>
  /** @type {HTMLElement | null} */ (element instanceof Element ? element.closest(`${CONTROLS},.tk-sheet`) : null);

/** @param {Node} node */
const isOnMap = (node) => (node instanceof Element ? node : node.parentElement)?.closest(".tk-viewport");

/**
 * What a control does, as far as its markup tells. The numbers in a label are left out, since odds change as dice
 * are thrown.
 * @param {HTMLElement} control
 */
const meaningOf = (control) =>
  control.matches(SURFACES)
    ? ""
    : [
        control.textContent,
        control.getAttribute("aria-label")?.replace(/\P{L}/gu, ""),
        Object.values(control.dataset),
      ].join();

/**
 * Where the layout puts an element's middle, whatever has been scrolled or is sliding in.
 * @param {HTMLElement} element @param {HTMLElement} root
 */
function placeOf(element, root) {
  let [x, y] = [element.offsetWidth / 2, element.offsetHeight / 2];
  for (let box = element; box && box !== root; box = /** @type {HTMLElement} */ (box.offsetParent)) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  return { x, y };
}

/** @param {Element} control @param {{x: number, y: number}} point @param {number} reach */
function isNear(control, { x, y }, reach) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
}

/**
 * Guards every control inside `root`, present and future, for as long as `root` lives.
 * @param {HTMLElement} root
 */
export function guardTaps(root) {
  if (root.closest("[data-tap-guard]")) return;
  root.toggleAttribute("data-tap-guard");
  /** @type {Map<HTMLElement, {x: number, y: number, meaning: string}>} */
  let known = new Map();
  /** @type {Map<Element, {pause: Animation, since: number}>} */
  const settling = new Map();
  let finger = { x: 0, y: 0, time: -Infinity };
  /** The control that was tapped last. @type {{parent: Node | null, meaning: string} | undefined} */
  let tapped;
  /** Whether anything has changed since the controls were last reviewed. */
  let stale = false;

  /** @param {Element} control */
  function settle(control, since = performance.now()) {
    settling.get(control)?.pause.cancel();
    // An animation that is waiting out its delay needs no frames, and one that is under way would ask for every one.
    const pause = control.animate([NO_TAPS, NO_TAPS], { id: "tk-settle", delay: SETTLE_MS, fill: "backwards" });
    settling.set(control, { pause, since });
  }

  function forgetSettled() {
    for (const [control, { pause }] of settling) if (pause.playState !== "running") settling.delete(control);
  }

  function review() {
    if (!stale) return;
    stale = false;
    forgetSettled();
    // What a tap brings up is expected, and so is a danger only where the finger still is.
    const expected = performance.now() - finger.time < SETTLE_MS;
    const page = /** @type {Document} */ (root.getRootNode());
    const beneath = expected && controlOf(page.elementFromPoint?.(finger.x, finger.y));
    const before = known;
    known = new Map();
    for (const control of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(CONTROLS))) {
      if (!control.offsetWidth || control.closest(OUT_OF_REACH)) continue;
      known.set(control, { ...placeOf(control, root), meaning: meaningOf(control) });
    }
    const unseen = [...known].filter(([control, { x, y, meaning }]) => {
      // The same button may be tapped again and again, even if it is drawn afresh in between.
      if (control.parentNode === tapped?.parent && meaning === tapped.meaning) return false;
      const old = before.get(control);
      const changed = old?.meaning !== meaning || Math.hypot(x - old.x, y - old.y) > DRIFT;
      return control === beneath || (changed && (!expected || isNear(control, finger, REACH)));
    });
    for (const [control] of unseen) settle(control);
  }

  /** Once the frame is painted, measuring forces no layout and delays nothing. A press that comes sooner reviews first. */
  function reviewSoon() {
    if (!stale) afterPaint(review);
    stale = true;
  }

  /** @param {PointerEvent} event */
  function onPress({ clientX: x, clientY: y, target }) {
    review();
    forgetSettled();
    finger = { x, y, time: performance.now() };
    const control = controlOf(target);
    if (control && !settling.has(control)) tapped = { parent: control.parentNode, meaning: meaningOf(control) };
    for (const [waiting, { since }] of [...settling]) {
      if (finger.time - since < LONGEST_MS - SETTLE_MS && isNear(waiting, finger, 0)) settle(waiting, since);
    }
  }

  root.addEventListener("pointerdown", onPress, true);
  // A slow press is answered when it ends, and one that turns into a scroll is no tap.
  root.addEventListener("pointerup", () => (finger.time = performance.now()), true);
  root.addEventListener("pointercancel", () => (finger.time = -Infinity), true);
  new ResizeObserver(reviewSoon).observe(root);
  new MutationObserver((changes) => {
    if (!stale && changes.some(({ target }) => !isOnMap(target))) reviewSoon();
  }).observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}
