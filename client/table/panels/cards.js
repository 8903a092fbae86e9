import { offers } from "../advice.js";
import { createHand, faceOf } from "../cards.js";
import { tradeButton } from "../dock/placing.js";
import { h, patch } from "../dom.js";

/**
 * The hand and the deck, with every set that the hand holds and its worth.
 * @param {import("../types.js").Table} table
 * @returns {import("./open.js").Panel}
 */
export function cardsPanel(table) {
  const hand = createHand(table);
  const sets = h("div", "tk-sets");

  function draw() {
    const { game, say } = table;
    const holder = table.holder();
    const found = holder === null ? [] : offers(game, holder);
    const disabled = !table.acting() || game.phase !== "reinforce";
    const rows = found.map((offer) =>
      h(
        "div",
        null,
        h("span", "tk-note", table.list(offer.cards.map((card) => faceOf(table, card).name))),
        tradeButton(table, offer, { disabled }),
      ),
    );
    hand.draw();
    patch(sets, rows, h("p", "tk-note", say(rows.length && disabled ? "tradeLater" : "helpSets")));
  }

  return { title: "cardsTitle", parts: [hand.element, sets], draw, close: hand.destroy };
}
