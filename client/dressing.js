import { drawBack, drawCard } from "./table/card-art.js";
import { drawDie } from "./table/dice.js";

export { TENKA_BACK } from "./table/card-art.js";

/** @typedef {import("./table/types.js").TenkaDressing} TenkaDressing */
/** @typedef {import("./table/card-art.js").TenkaBack} TenkaBack */

/**
 * @typedef {object} TenkaDressingOptions
 * @property {boolean} [sound] True for the sound of dice with each throw.
 * @property {number} [tumbleMs] How long dice tumble: 600 unless given, and 0 lands them at once.
 * @property {TenkaBack} [back] Laid over `TENKA_BACK`.
 */

/**
 * The table's own dice and cards, with a page's choice of sound, tumbling and back.
 * @param {TenkaDressingOptions} [options]
 * @returns {Required<TenkaDressing>}
 */
export function tenkaDressing({ sound = false, tumbleMs = 600, back } = {}) {
  return {
    die(die) {
      if (sound && die.tumble) import("./table/sound.js").then(({ rattle }) => rattle());
      return drawDie(die, Math.max(0, tumbleMs));
    },
    card: drawCard,
    back: (deck) => drawBack(deck, back),
  };
}

/**
 * A card's id, such as `tenka-world-11`; with no territory, the wild card's.
 * @type {(map: string, territory: number | null) => string}
 */
export const tenkaCardId = (map, territory) => (territory === null ? "tenka-wild" : `tenka-${map}-${territory}`);

/**
 * The card that an id names, or null if it names none.
 * @param {string} id
 * @returns {{map: string, territory: number} | {wild: true} | null}
 */
export function tenkaCardOfId(id) {
  if (id === "tenka-wild") return { wild: true };
  const [, map, territory] = /^tenka-(.+)-(\d+)$/.exec(id) ?? [];
  return map ? { map, territory: Number(territory) } : null;
}
