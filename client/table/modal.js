import { h, iconButton } from "./dom.js";
import { ICONS } from "./icons.js";

/**
 * The element with the keyboard's focus, if it is inside `root`.
 * @param {HTMLElement} root
 */
export function focusedIn(root) {
  const active = /** @type {Document} */ (root.getRootNode()).activeElement;
  return root.contains(active) ? /** @type {HTMLElement} */ (active) : null;
}

/**
 * Covers the table with a dialog, which Escape, its button and a tap outside it all close.
 * @param {{root: HTMLElement, frame: HTMLElement}} parts
 * @param {{title: string, closeLabel: string, content: Node, onClose: () => void}} dialog
 * @returns {{close: () => void}}
 */
export function openModal({ root, frame }, { title, closeLabel, content, onClose }) {
  const opener = focusedIn(root);
  const box = h(
    "div",
    { class: "tk-sheet", role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1 },
    h("div", "tk-sheet-head", h("h2", null, title), iconButton("close", ICONS.close, closeLabel, close)),
    h("div", { class: "tk-sheet-body", tabindex: 0 }, content),
  );
  const veil = h("div", "tk-backing", box);
  veil.onclick = (event) => {
    if (event.target === veil) close();
  };
  veil.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  };

  function close() {
    if (!veil.parentNode) return;
    const hadFocus = focusedIn(root);
    veil.remove();
    frame.inert = false;
    if (hadFocus) opener?.focus({ preventScroll: true });
    onClose();
  }

  // A table in someone else's page must not take the focus from what they are typing there.
  const typing = !opener && document.activeElement?.matches("input,textarea,select,[contenteditable]");
  root.append(veil);
  frame.inert = true;
  if (!typing) box.focus({ preventScroll: true });
  return { close };
}
