import { h } from "../../table/dom.js";
import { check, hint, more, stack } from "../forms/controls.js";
import { paceFields } from "../forms/pace-fields.js";
import { tableFields } from "../forms/table-fields.js";

/**
 * The fields that choose a club's games. They start sealed and even, with a forfeit after two late turns.
 * @param {import("./types.js").ClubPage} page @param {"live" | "daily"} startingPace
 */
export function settingsFields({ words, maps }, startingPace) {
  const { t } = words;
  const table = tableFields(words, maps, { rules: { order: "even" } });
  const pace = paceFields(words);
  const sealed = h("input", { type: "checkbox", name: "sealed", checked: true });
  // A club's schedule sets the order of play, and its games are on the relay's own maps.
  const rules = table.extra.filter((field) => !field.querySelector("[name=first],[name=mapFile]"));
  const noClock = Object.assign(hint(t("club.noClockNote")), { hidden: true });
  const node = stack(
    table.basic,
    pace.basic,
    noClock,
    more("more", t("form.more"), pace.extra, check(sealed, t("form.sealed"), t("form.sealedNote")), rules),
  );
  pace.choose(startingPace);
  node.onchange = () => {
    noClock.hidden = Boolean(pace.read().turnSeconds);
  };
  /** @type {HTMLSelectElement} */ (node.querySelector("[name=forfeitAfter]")).value = "2";
  return {
    node,
    async read() {
      const { map, rounds, placing, rules } = await table.read();
      const clock = pace.read();
      return {
        map,
        rounds,
        placing,
        rules: { order: "classic", ...rules },
        sealed: sealed.checked,
        turnSeconds: clock.turnSeconds ?? null,
        bankSeconds: clock.bankSeconds,
        forfeitAfter: clock.forfeitAfter ?? null,
      };
    },
  };
}
