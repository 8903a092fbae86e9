import { h } from "../../table/dom.js";
import { stack } from "./controls.js";
import { checkedName, nameInput } from "./name-field.js";

/**
 * Boxes for the names of the people whose seats are to be reserved. One more box shows than is filled.
 * @param {import("../words.js").Words} words @param {number} most
 */
export function namedPlayers(words, most) {
  const boxes = Array.from({ length: most }, (_, index) => {
    const label = words.t("form.guest", { n: index + 1 });
    return nameInput("", { name: `guest${index}`, "aria-label": label, placeholder: label, autocomplete: "off" });
  });
  const filled = () => boxes.filter((box) => box.value.trim());

  function refresh() {
    const last = boxes.indexOf(/** @type {HTMLInputElement} */ (filled().at(-1)));
    for (const [index, box] of boxes.entries()) box.hidden = index > last + 1;
  }

  const node = stack(
    h("p", "tp-field", words.t("form.guests"), h("span", "tp-hint", words.t("form.guestsNote"))),
    boxes,
  );
  node.oninput = refresh;
  refresh();
  return {
    node,
    /**
     * Returns the names, or none for an open lobby. Throws if one looks like another, or if they make no table.
     * @param {string} own The host's name, or "" if they don't play.
     */
    read(own) {
      /** @type {string[]} */
      const names = [];
      for (const box of filled()) names.push(checkedName(words, box, own ? [own, ...names] : names));
      const n = names.length + (own ? 1 : 0);
      if (names.length && (n < 2 || n > most)) throw new Error(words.t("form.guestsCount", { most }));
      return names;
    },
  };
}
