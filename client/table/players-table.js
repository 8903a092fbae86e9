import { armiesHeld, reserveFor, territoriesHeld } from "../rules/turn.js";
import { clockText } from "./clock.js";
import { h } from "./dom.js";
import { hasResigned, nameTag, nextSet, seatAttributes } from "./players.js";
import { nextRoundOf } from "./turn-order.js";

/** @import { Table, TenkaGame } from "./types.js" */

/**
 * Every player's lands, armies, cards and next income, and whether they are here.
 * @param {Table} table
 * @param {TenkaGame} game
 */
export function playersTable(table, game) {
  const { say, state } = table;
  const banks = state.banks ?? [];
  const rows = game.players.map((_, seat) => {
    const { connected, computer, note } = state.seats[seat] ?? {};
    const notes = [
      state.mine.length === 1 && state.mine[0] === seat && say("seatYou"),
      game.out[seat] && say("seatOut"),
      computer ? say("seatComputer") : typeof connected === "boolean" && say(connected ? "seatHere" : "seatAway"),
      note,
      !computer &&
        !game.out[seat] &&
        !hasResigned(table, seat) &&
        seat in banks &&
        say("clockBank", { time: clockText(table, banks[seat]) }),
      !game.out[seat] && game.counts?.[seat] && say("seatCounted", { n: game.counts[seat].at(-2) ?? 0 }),
    ].filter((word) => word && word !== table.name(seat));
    const figures = [
      territoriesHeld(game.owners, seat),
      armiesHeld(game, seat),
      ...(table.hasCards() ? [game.hands[seat].length] : []),
      `+${reserveFor(game, seat, nextRoundOf(game, seat))}`,
    ];
    return h(
      "tr",
      seatAttributes(table, game, seat),
      h("th", { scope: "row" }, nameTag(table, seat), h("small", null, notes.join(" · "))),
      figures.map((figure) => h("td", null, game.out[seat] ? "–" : figure)),
    );
  });
  const columns = [
    "playersTitle",
    "columnLands",
    "columnArmies",
    ...(table.hasCards() ? ["columnCards"] : []),
    "columnIncome",
  ];
  return h(
    "table",
    "tk-players",
    table.hasCards() && h("caption", null, say("nextSet"), " ", h("b", null, nextSet(table, game))),
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map((key) => h("th", { scope: "col" }, say(key))),
      ),
    ),
    h("tbody", null, rows),
  );
}
