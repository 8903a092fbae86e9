import { h } from "../../table/dom.js";

/**
 * The way back from a club's game to its contest, or to the club. Other rooms have none.
 * @param {import("../types.js").Room} room @param {string} look Its class.
 */
export function clubLink({ view: { club }, options: { home } }, look) {
  if (!club || !home) return null;
  const href = `${home}c/${club.club}${club.contest ? `?contest=${club.contest}` : ""}`;
  return h(
    "a",
    { class: look, href, "data-do": "club" },
    h("span", { "aria-hidden": "true" }, "‹\u00a0"),
    h("bdi", null, club.name),
  );
}
