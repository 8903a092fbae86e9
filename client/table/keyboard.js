import { focusedIn } from "./modal.js";

/**
 * Lets a turn flow from the keyboard: Escape and undo, and a focus that goes from the map to the dock and back.
 * @param {import("./types.js").Table} table
 */
export function watchKeys(table) {
  const { root, frame, dock, map, buttons } = table.parts;
  let typing = false;
  /** Where the focus is to go after the next drawing. @type {"buttons" | "map" | null} */
  let wanted = null;
  const mainButton = () => /** @type {HTMLElement | null} */ (buttons.querySelector(".tk-primary:enabled"));

  root.addEventListener("pointerdown", () => (typing = false), true);
  frame.addEventListener("keydown", (event) => {
    typing = true;
    const { key, ctrlKey, metaKey } = event;
    const { staged, planning } = table.draft;
    const target = /** @type {Element} */ (event.target);
    // A hint lines a move up, and leaves the focus on its button.
    if (target.closest(".tk-side,.tk-bar") && !target.closest("[data-act=hint]")) return;
    if (key === "Escape" && table.viewer) table.viewer.close();
    else if (key === "Escape" && planning) table.edit({ planning: false });
    else if (key === "Escape") table.letGo();
    else if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey))) {
      if (!table.routes?.undo()) table.edit({ staged: staged.slice(0, -1) });
    } else if (key === "Enter" && (ctrlKey || metaKey)) {
      event.preventDefault();
      if (!event.repeat) mainButton()?.click();
    }
  });
  // The focus moves on by itself, so a key that is still held down must not press the button that it comes to.
  buttons.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target === mainButton()) event.preventDefault();
  });

  return {
    /** Whether the keyboard was used more lately than a pointer. */
    typing: () => typing,
    /** Asks for the dock's main button to have the focus after the next drawing. */
    goToButtons() {
      if (typing) wanted = "buttons";
    },
    /** Asks for the map to have the focus after the next drawing. */
    goToMap() {
      if (typing) wanted = "map";
      table.redraw();
    },
    /** Call before drawing. What it returns finds the focus a home if the drawing took its button away. */
    hold() {
      const before = focusedIn(dock);
      return () => {
        const lost = before && (!before.isConnected || before.matches(":disabled"));
        const land = () => /** @type {HTMLElement | null} */ (map.querySelector('[tabindex="0"]'));
        if (wanted === "map") land()?.focus({ preventScroll: true });
        else if (wanted || (lost && typing)) (mainButton() ?? (lost ? land() : null))?.focus({ preventScroll: true });
        wanted = null;
      };
    },
  };
}
