import { adoptStyles } from "./adopt-styles.js";
import { BOARD_CSS } from "./board/styles.js";
import { h } from "./dom.js";
import { TABLE_CSS } from "./styles.js";
import { guardTaps } from "./tap-guard.js";

/**
 * The arrangement for a table of this size: a phone upright, a phone sideways, or room for a side column.
 * @param {number} width
 * @param {number} height
 */
function layoutFor(width, height) {
  if (width >= 900 && height >= 520) return "desk";
  return width >= 540 && width > height * 1.25 ? "wide" : "tall";
}

/**
 * Builds the table's empty parts inside `element`, and keeps their arrangement suited to its size.
 * @param {HTMLElement} element
 * @param {() => void} onLayout
 */
export function buildFrame(element, onLayout) {
  const [bar, end, smallPrint] = [1, 2, 3].map(() => h("div", "tk-slot"));
  const slots = { bar, menu: h("div", "tk-list"), end, smallPrint, side: h("div") };
  const parts = {
    heading: h("div", "tk-heading"),
    clock: h("span", { class: "tk-clock", role: "timer" }),
    strip: h("div", "tk-strip-area"),
    map: h("div", "tk-map-box"),
    tray: h("div", { class: "tk-tray", hidden: true }),
    notice: h("div", { class: "tk-notice", role: "alert" }),
    banner: h("div", { class: "tk-notice", role: "alert" }),
    goal: h("div", { class: "tk-goal", hidden: true }),
    line: h("p", { class: "tk-status", role: "status" }),
    aside: h("div"),
    detail: h("div", "tk-detail"),
    buttons: h("div", "tk-buttons"),
    extras: h("div", "tk-extras"),
    spoken: h("div", { class: "tk-unseen", "aria-live": "polite" }),
  };
  const dock = h("div", "tk-dock", h("div", "tk-lead", parts.line, parts.aside), parts.detail, parts.buttons);
  const frame = h(
    "div",
    "tk-frame",
    h("div", "tk-bar", parts.heading, parts.clock, slots.bar),
    parts.strip,
    parts.goal,
    h("div", "tk-field", parts.map, parts.tray, parts.banner),
    dock,
    h("div", "tk-side", parts.extras, slots.side),
  );
  const root = h("div", "tk-root", frame, parts.notice, parts.spoken);
  element.append(root);
  guardTaps(root);

  function arrange() {
    // An element that was mounted before it joined the page finds its document or shadow root only now.
    adoptStyles(root, BOARD_CSS);
    adoptStyles(root, TABLE_CSS);
    const layout = layoutFor(root.clientWidth, root.clientHeight);
    if (layout === root.dataset.layout) return false;
    root.dataset.layout = layout;
    return true;
  }
  arrange();
  const observer = new ResizeObserver(() => arrange() && onLayout());
  observer.observe(root);

  return {
    ...parts,
    root,
    frame,
    dock,
    slots,
    remove() {
      observer.disconnect();
      root.remove();
    },
  };
}
