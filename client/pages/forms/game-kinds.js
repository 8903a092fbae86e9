import { h } from "../../table/dom.js";
import { field, select } from "./controls.js";

/** What each kind of game sets. Every field can still be changed afterwards. */
const KINDS = {
  tonight: { pace: "none", sealed: false, order: "classic", forfeitAfter: "" },
  post: { pace: "daily", sealed: false, order: "classic", forfeitAfter: "" },
  competitive: { pace: "live", sealed: true, order: "even", forfeitAfter: "3" },
};

/**
 * The field that sets several of the new-room form's others at once, and the line that says what they now hold.
 * @param {import("../words.js").Words} words
 * @param {ReturnType<typeof import("./pace-fields.js").paceFields>} pace
 */
export function kindField({ t }, pace) {
  const kind = select(
    "kind",
    Object.keys(KINDS).map((name) => [name, t(`form.kind.${name}`)]),
  );
  const node = field(t("form.kind"), kind);
  const note = h("p", { class: "tp-hint", role: "status" });
  /** @param {string} name */
  const control = (name) => /** @type {HTMLInputElement} */ (kind.form?.elements.namedItem(name));

  kind.onchange = () => {
    const chosen = KINDS[/** @type {keyof typeof KINDS} */ (kind.value)];
    // A competitive game can be played at any pace, so it keeps a clock that has been chosen.
    if (kind.value !== "competitive" || !pace.read().turnSeconds) pace.choose(chosen.pace);
    control("sealed").checked = chosen.sealed;
    control("order").value = chosen.order;
    control("forfeitAfter").value = chosen.forfeitAfter;
  };

  return {
    node,
    note,
    /** Call it once the field is in its form, and after each change there. */
    describe() {
      const rules = [control("sealed").checked && "sealed", control("order").value === "even" && "even"];
      // The field is hidden beside a saved game, which brings its own rules.
      const chosen = node.hidden ? [] : rules.filter(Boolean);
      const sentences = [...pace.describe(), ...chosen.map((rule) => t(`form.about.${rule}`))];
      note.textContent = sentences.join(t("form.about.gap"));
    },
  };
}
