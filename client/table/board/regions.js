/** @import {BoardMap, Box, Look, Position, Shapes} from "./types.js" */
import { tenkaSay } from "../../rules/words.js";
import { boxRound } from "./camera.js";
import { folded } from "./layout.js";
import { part } from "./pieces.js";
import { drawn, seatMark } from "./seats.js";

/**
 * Returns the regions' labels on the map and their chips in `bar`. Both show the bonus, and the mark of a seat that
 * holds the whole region.
 * @param {HTMLElement} layer
 * @param {HTMLElement} bar
 * @param {BoardMap} map
 * @param {Shapes} shapes
 * @param {(key: string | null) => void} onChip
 */
export function createRegions(layer, bar, map, shapes, onChip) {
  /** @type {(key: string | null, box: Box, d: string) => HTMLElement} */
  const addChip = (key, [left, top, right, bottom], d) => {
    const chip = part("tk-region-chip", bar, "button");
    const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
    drawn("path", { d }, drawn("svg", { viewBox, "aria-hidden": "true" }, chip));
    chip.dataset.region = key ?? "";
    chip.onclick = () => onChip(key);
    return chip;
  };
  const whole = addChip(null, [0, 0, 24, 24], "M3 3h7v2H5v5H3zm18 0v7h-2V5h-5V3zM3 21v-7h2v5h5v2zm18 0h-7v-2h5v-5h2z");
  const wholeName = part("tk-region-name", whole);
  const regions = map.continents.map(({ key, bonus, territories }) => {
    const box = boxRound(territories.map((t) => shapes.boxes[t]));
    const chip = addChip(key, box, territories.map((t) => shapes.outlines[t]).join(""));
    const label = part("tk-region", layer);
    label.setAttribute("aria-hidden", "true");
    return { key, bonus, territories, box, chip, label, captions: [part("tk-caption", chip), label], state: "" };
  });

  return {
    regions,
    /** Marks the chip of the view that is shown: a region's key, null for the whole map. @param {string | null} [key] */
    press(key) {
      for (const { chip, key: own } of [{ chip: whole, key: null }, ...regions]) {
        chip.setAttribute("aria-pressed", `${own === key}`);
      }
    },
    /** @type {(position: Position, names: string[], look: Look, afresh: boolean) => void} */
    draw({ owners, players }, names, { words = {}, colours }, afresh) {
      if (afresh) {
        bar.setAttribute("aria-label", words.boardRegions);
        whole.setAttribute("aria-label", words.boardWhole);
        whole.title = wholeName.textContent = words.boardWhole;
      }
      regions.forEach((region, index) => {
        const { territories, bonus, chip } = region;
        const first = owners[territories[0]];
        const seat = territories.every((t) => owners[t] === first) ? first : -1;
        const holder = players?.[seat] || seat + 1;
        const state = `${seat} ${holder}`;
        if (state === region.state && !afresh) return;
        region.state = state;
        for (const caption of region.captions) {
          caption.replaceChildren(seat < 0 ? "" : seatMark(seat, colours));
          part("tk-region-name", caption, "span", `${caption === region.label ? folded(names[index]) : names[index]} `);
          part("tk-bonus", caption, "b", `+${bonus}`);
        }
        const line = words[seat < 0 ? "boardRegion" : "boardRegionHeld"] ?? "";
        chip.title = tenkaSay(line, { name: names[index], n: bonus, holder });
        chip.setAttribute("aria-label", chip.title);
      });
    },
  };
}
