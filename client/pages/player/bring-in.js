import { h } from "../../table/dom.js";
import { findLookAlike, isolate, shownNames } from "../../table/names.js";
import { check, controls, more, row } from "../forms/controls.js";
import { nameGame } from "../games/rows.js";
import { addSeats, declineSeat, isDeclined } from "./sync.js";

/** @import { ListedSeat, Row } from "../games/rows.js" */

/**
 * Returns the seats that only this device holds, one token for each. A seat gets a new token when it is accepted, so one
 * that waits for that is left out.
 * @param {Row[]} rows
 */
function deviceOnlySeats(rows) {
  const firstOfEach = rows.flatMap(({ seats }) =>
    seats.filter((seat) => seats.find(({ you }) => you === seat.you) === seat),
  );
  return firstOfEach.filter(({ you, owned, needs }) => typeof you === "number" && !owned && needs !== "accept");
}

/**
 * Offers to make this device's seats the player's with one tap. Where it holds several seats of one game, as a phone
 * that is passed round does, only one with the player's name is chosen at first.
 * @param {import("../words.js").Words} words @param {() => unknown} onChange
 */
export function bringIn(words, onChange) {
  const { t } = words;
  const { button, problem } = controls(words);
  const offer = h("div", "tp-stack games-offer");
  const node = h("div", "tp-stack", offer, problem);
  let drawn = "";

  /** @param {import("./account.js").Me | null} me @param {Row[]} rows */
  function show(me, rows) {
    const seats = me ? deviceOnlySeats(rows).filter((seat) => !isDeclined(seat)) : [];
    offer.hidden = !seats.length;
    node.hidden = !seats.length && !problem.textContent;
    const state = JSON.stringify([me?.name, seats.map(({ room, token }) => room + token)]);
    if (state === drawn || !me) return;
    drawn = state;

    /** @param {ListedSeat} seat */
    function choice(seat) {
      const { players = [], you } = seat;
      const held = rows.find(({ room }) => room === seat.room)?.seats.filter((other) => typeof other.you === "number");
      const alone = held?.every((other) => other.you === you);
      const named = findLookAlike(String(me?.name), [players[Number(you)]]) !== undefined;
      const box = h("input", { type: "checkbox", name: "seat", value: `${seat.room} ${you}`, checked: alone || named });
      const { name, about } = nameGame(words, seat);
      const label = t("bring.seat", { seat: shownNames(players, t("page.player"))[Number(you)] });
      return { seat, box, named, node: check(box, label, `${isolate(name)} · ${about}`) };
    }

    const choices = seats.map(choice);
    async function add() {
      const chosen = choices.filter(({ box }) => box.checked).map(({ seat }) => seat);
      const answers = await addSeats(chosen);
      const refused = chosen.filter((_, n) => answers[n].error);
      for (const seat of seats) if (!chosen.includes(seat) || refused.includes(seat)) declineSeat(seat);
      if (refused.length) problem.textContent = t("bring.refused", { n: refused.length });
      await onChange();
    }
    function leave() {
      seats.forEach(declineSeat);
      return onChange();
    }
    const which = more("choose-seats", t("bring.choose"), ...choices.map(({ node }) => node));
    which.open = choices.some(({ named }) => !named);
    offer.replaceChildren(
      h("p", null, t("bring.ask", { n: seats.length, name: isolate(me.name) })),
      which,
      row(button("bring-in", t("bring.add"), add, "tp-primary"), button("leave-seats", t("bring.leave"), leave)),
    );
  }

  return { node, show };
}
