import { h, iconButton, patch } from "../../table/dom.js";
import { drawWithWords, factsOf } from "./coach-words.js";
import { lineUp } from "./line-up.js";
import { suggest } from "./suggest.js";

const BULB = "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 20.5h4";

/**
 * Whether one person plays, on this device, and every other seat is a computer's own. A stand-in holds a person's seat.
 * @param {import("../../table/types.js").TableState} state
 */
const isAgainstComputers = ({ mine, seats }) =>
  mine.length === 1 && seats.every(({ computer }, seat) => Boolean(computer) !== mine.includes(seat));

/**
 * Adds to a table's bar the button that lines up a good move and says why. It shows only against computers alone.
 * @param {import("../../table/types.js").Table} table
 */
export function addHint(table) {
  const place = h("div");
  table.parts.slots.bar.prepend(place);
  drawWithWords(table, (t) => {
    function hint() {
      const suggestion = suggest(table.game);
      const { move, attack } = suggestion;
      const facts = factsOf(table, suggestion);
      const kind = move.kind === "place" && !attack ? "placeBehind" : move.kind;
      lineUp(table, suggestion);
      table.toast(t(`hint.${kind}`, { ...facts, why: attack ? t(`hint.why.${attack.why}`, facts) : "" }).trim());
    }
    const offered = isAgainstComputers(table.state) && table.game.phase !== "over" && !table.state.winners;
    const disabled = !table.acting() || Boolean(table.viewer || table.routes?.runner.running);
    patch(place, offered && iconButton("hint", BULB, t("hint.title"), hint, { disabled }));
  });
}
