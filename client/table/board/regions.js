/** @import {BoardMap, Box, Look, Position, Shapes} from "./types.js" */
import { tenkaSay } from "../../rules/words.js";
import { h } from "../dom.js";
import { boxRound } from "./camera.js";
import { folded } from "./layout.js";
import { part } from "./pieces.js";
import { drawn, seatColour, seatMark } from "./seats.js";

/**
 * Returns the owners of a region's lands as `[seat, how many]`, the seat with most first and the neutral army last.
 * @type {(territories: readonly number[], owners: readonly number[]) => number[][]}
 */
export function sharesOf(territories, owners) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const t of territories) counts.set(owners[t], (counts.get(owners[t]) ?? 0) + 1);
  return [...counts].sort(([a, aHas], [b, bHas]) => Number(a < 0) - Number(b < 0) || bHas - aHas || a - b);
}

/**
 * Returns the regions' chips in `bar`, and their labels for the map. Both show the bonus, and the mark of a seat that
 * holds the whole region. A chip's bar shows each seat's share, and is bolder once one seat has over half.
 * @param {HTMLElement} bar
 * @param {BoardMap} map
 * @param {Shapes} shapes
 * @param {(key: string | null) => void} onChip
 * @param {(territories: readonly number[]) => void} onSpotlight told the lands of the region that is pointed at or in view
 */
export function createRegions(bar, map, shapes, onChip, onSpotlight) {
  /** @type {string | null | undefined} */
  let pressed;
  let drawnFor = "";
  /** @param {typeof pressed} key */
  const spotlight = (key) => onSpotlight(map.continents.find((region) => region.key === key)?.territories ?? []);
  /** @type {(key: string | null, box: Box, d: string) => HTMLElement} */
  const addChip = (key, [left, top, right, bottom], d) => {
    const chip = part("tk-region-chip", bar, "button");
    const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
    drawn("path", { d }, drawn("svg", { viewBox, "aria-hidden": "true" }, chip));
    chip.dataset.region = key ?? "";
    chip.onclick = () => onChip(key);
    chip.onpointerenter = ({ pointerType }) => pointerType === "mouse" && spotlight(key);
    chip.onpointerleave = () => spotlight(pressed);
    return chip;
  };
  const whole = addChip(null, [0, 0, 24, 24], "M3 3h7v2H5v5H3zm18 0v7h-2V5h-5V3zM3 21v-7h2v5h5v2zm18 0h-7v-2h5v-5h2z");
  const wholeName = part("tk-region-name", whole);
  const regions = map.continents.map(({ key, bonus, territories }) => {
    const box = boxRound(territories.map((t) => shapes.boxes[t]));
    const chip = addChip(key, box, territories.map((t) => shapes.outlines[t]).join(""));
    const [caption, meter] = [part("tk-caption", chip), part("tk-shares", chip)];
    return { key, bonus, territories, box, chip, caption, meter, label: h("span", "tk-region"), state: "" };
  });

  return {
    regions,
    /** Marks the chip of the view that is shown: a region's key, null for the whole map. @param {string | null} [key] */
    press(key) {
      pressed = key;
      spotlight(key);
      for (const { chip, key: own } of [{ chip: whole, key: null }, ...regions]) {
        if (chip.getAttribute("aria-pressed") !== `${own === key}`) chip.setAttribute("aria-pressed", `${own === key}`);
      }
    },
    /** @type {(position: Position, names: string[], look: Look, afresh: boolean) => void} */
    draw({ owners, players }, names, { words = {}, colours }, afresh) {
      if (afresh) {
        bar.setAttribute("aria-label", words.boardRegions);
        whole.setAttribute("aria-label", words.boardWhole);
        whole.title = wholeName.textContent = words.boardWhole;
      }
      if (!afresh && drawnFor === `${owners} ${players}`) return;
      drawnFor = `${owners} ${players}`;
      regions.forEach((region, index) => {
        const { territories, bonus, chip, caption, meter, label } = region;
        const shares = sharesOf(territories, owners);
        const nameOf = (/** @type {number} */ seat) => players?.[seat] || seat + 1;
        const state = shares.map(([seat, n]) => `${seat} ${nameOf(seat)} ${n}`).join();
        if (state === region.state && !afresh) return;
        region.state = state;
        const [[leader, most]] = shares;
        const all = territories.length;
        const held = leader >= 0 && most === all;
        const gain = () => h("b", "tk-bonus", held && seatMark(leader, colours), `+${bonus}`);
        const near = leader >= 0 && !held && most * 2 > all;
        label.replaceChildren(h("span", "tk-region-name", folded(names[index])), gain());
        caption.replaceChildren(
          h("span", "tk-region-name", `${names[index]} `),
          near ? h("span", { class: "tk-near", "data-text": `${most}/${all}` }, seatMark(leader, colours)) : "",
          gain(),
        );
        meter.classList.toggle("tk-at-stake", held || near);
        meter.replaceChildren(
          ...shares.map(([seat, n]) => h("i", { style: `flex:${n};background:${seatColour(seat, colours)}` })),
        );
        const standing = shares.map(([seat, n]) =>
          held || seat < 0 ? "" : tenkaSay(words.boardShare ?? "", { holder: nameOf(seat), n, all }),
        );
        const line = words[held ? "boardRegionHeld" : "boardRegion"] ?? "";
        chip.title = tenkaSay(line, { name: names[index], n: bonus, holder: nameOf(leader) }) + standing.join("");
        chip.setAttribute("aria-label", chip.title);
      });
    },
  };
}
