import { NO_CHOICE } from "../rules/taps.js";
import { focusedIn } from "./modal.js";

/**
 * Lets a turn flow from the keyboard: Escape and undo, and a focus that goes from the map to the dock and back.
 * @param {import("./types.js").Table} table
 */
export function watchKeys(table) {
  const { root, frame, dock, map, buttons } = table.parts;
  let typing = false;
  let toButtons = false;

  root.addEventListener("pointerdown", () => (typing = false), true);
  frame.addEventListener("keydown", (event) => {
    typing = true;
    const { key, ctrlKey, metaKey } = event;
    const { staged } = table.draft;
    if (/** @type {Element} */ (event.target).closest(".tk-side,.tk-bar")) return;
    if (key === "Escape" && table.viewer) table.viewer.close();
    else if (key === "Escape") table.edit({ choice: NO_CHOICE, asking: false });
    else if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey))) table.edit({ staged: staged.slice(0, -1) });
  });

  return {
    /** Asks for the dock's main button to have the focus after the next drawing. */
    goToButtons() {
      toButtons = typing;
    },
    /** Call before drawing. What it returns finds the focus a home if the drawing took its button away. */
    hold() {
      const before = focusedIn(dock);
      return () => {
        const lost = before && (!before.isConnected || before.matches(":disabled"));
        if (toButtons || (lost && typing)) {
          const next =
            buttons.querySelector(".tk-primary:enabled") ?? (lost ? map.querySelector('[tabindex="0"]') : null);
          /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
        }
        toButtons = false;
      };
    },
  };
}
