import { h, icon, svg } from "./dom.js";
import { ICONS } from "./icons.js";

/** @import { TenkaCardFace } from "./types.js" */

/**
 * The back of the deck.
 * @typedef {object} TenkaBack
 * @property {string} [colour]
 * @property {string} [ink]
 * @property {string} [mark] A character or two in the middle.
 * @property {string} [image] The address of a picture that covers the back.
 * @property {string} [logo] The address of a picture shown in place of the mark.
 * @property {string} [art] SVG markup that covers the back, in a box of 100 by 140. It is shown as a picture.
 */

/** @type {Readonly<TenkaBack>} */
export const TENKA_BACK = Object.freeze({ colour: "#24503f", ink: "#ecdcae", mark: "天" });

/**
 * A card's face: its territory's outline, its name and its symbol.
 * @param {TenkaCardFace} face
 */
export function drawCard({ kind, name, outline, box: [left, top, right, bottom], label }) {
  const picture = outline
    ? svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}` }, svg("path", { d: outline }))
    : icon(ICONS[kind]);
  const symbols = kind === "wild" ? [ICONS.land, ICONS.sea, ICONS.air] : [ICONS[kind]];
  return h(
    "span",
    { class: "tk-card", "data-kind": kind, role: "img", "aria-label": label },
    h("span", "tk-symbols", symbols.map(icon)),
    h("span", "tk-card-art", picture),
    h("span", "tk-card-name", name),
  );
}

/**
 * The deck, face down, with the number of cards left in it.
 * @param {{count: number, label: string}} deck
 * @param {TenkaBack} [back]
 */
export function drawBack({ count, label }, back) {
  const { colour, ink, mark, image, logo, art } = { ...TENKA_BACK, ...back };
  const drawing = art && `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${art}</svg>`;
  const cover = image ?? (drawing && `data:image/svg+xml,${encodeURIComponent(drawing)}`);
  const deck = h(
    "span",
    { class: "tk-card tk-deck", role: "img", "aria-label": label },
    cover
      ? h("img", { class: "tk-cover", src: cover, alt: "" })
      : h("b", null, logo ? h("img", { src: logo, alt: "" }) : mark),
    h("small", null, count),
  );
  deck.style.setProperty("--back", colour ?? "");
  deck.style.setProperty("--back-ink", ink ?? "");
  return deck;
}
