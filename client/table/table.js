import { Table } from "./controller.js";
import { keepDraft } from "./kept-draft.js";

/**
 * Draws a table that fills `element`. It shows the games that it is handed and reports the player's moves.
 * @param {HTMLElement} element
 * @param {import("./types.js").TableOptions} options
 */
export function createTable(element, options) {
  const table = new Table(element, options);
  if (options.draftStore) keepDraft(table, options.draftStore);
  return {
    /** Places where a page may put its own controls. */
    slots: table.parts.slots,
    /**
     * Hands over the newest game, once for each move, and whatever else has changed.
     * @param {Partial<import("./types.js").TableState>} state
     */
    show: (state) => table.show(state),
    /** @param {Partial<import("./types.js").TableOptions>} changes */
    set: (changes) => table.set(changes),
    /**
     * Shows a page's own content in a dialog, in place of any that is open.
     * @type {(title: string, content: Node, onClose?: () => void) => {close: () => void}}
     */
    open: (title, content, onClose) => table.open(title, content, onClose),
    /** Shows a sentence for a few seconds, and has it read out. @param {string} sentence */
    say: (sentence) => table.toast(sentence),
    /** Opens the replay viewer. @param {{from?: number, at?: number, play?: boolean}} [where] */
    replay: (where) => table.replay(where),
    /** Offers a summary and a playback, if others have moved since this device's last turn. */
    offerMissed: () => table.panel("missed"),
    /** Hands the table's own state to a part that a page fetches late. @param {(table: Table) => unknown} part */
    attach: (part) => void part(table),
    destroy: () => table.destroy(),
  };
}
