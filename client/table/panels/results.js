import { armiesHeld, territoriesHeld } from "../../rules/turn.js";
import { verdict } from "../dock/dock.js";
import { h, patch, still } from "../dom.js";
import { historyOf } from "../record/history.js";
import { chart } from "./chart.js";

/** @import { Table, TenkaGame } from "../types.js" */

/** The last throw is left in view for this long before the results cover it. */
const LAST_LOOK_MS = 1200;

/**
 * Why the winners won.
 * @param {Table} table
 */
function reason({ game, say }) {
  const { winners, owners, players, out, round } = game;
  const others = players.map((_, seat) => seat).filter((seat) => !winners.includes(seat));
  if (others.length && others.every((seat) => out[seat])) return say("wonOutright", { round });
  const lands = territoriesHeld(owners, winners[0]);
  const values = { round, lands, armies: armiesHeld(game, winners[0]) };
  if (winners.length > 1) return say("wonShared", values);
  return say(others.some((seat) => territoriesHeld(owners, seat) === lands) ? "wonOnArmies" : "wonOnLands", values);
}

/**
 * Who won and why, the final standings, and how the game went round by round.
 * @param {Table} table
 * @returns {import("./open.js").Panel}
 */
export function resultsPanel(table) {
  const { say, game } = table;
  const [top, rest] = [h("div", "tk-verdict"), h("div", "tk-panel")];
  const { games } = historyOf(table);
  const dealt = games.find(({ phase }) => phase !== "setUp") ?? game;
  const byRound = [dealt, ...games.filter((now, n) => now.round > (games[n - 1]?.round ?? 1)), game];
  const seats = game.players.map((_, seat) => seat);
  /** @type {(position: TenkaGame, seat: number) => number} */
  const lands = (position, seat) => territoriesHeld(position.owners, seat);
  const lasted = (/** @type {number} */ seat) => games.filter(({ out }) => !out[seat]).length;
  const won = (/** @type {number} */ seat) => Number(game.winners.includes(seat));
  const ranked = [...seats].sort(
    (a, b) =>
      won(b) - won(a) ||
      lands(game, b) - lands(game, a) ||
      armiesHeld(game, b) - armiesHeld(game, a) ||
      lasted(b) - lasted(a),
  );
  const series = (/** @type {typeof lands} */ count) => seats.map((seat) => byRound.map((now) => count(now, seat)));

  function draw() {
    // A rematch or a new deal leaves nothing to show.
    if (table.game.phase !== "over") return table.modal?.close();
    patch(
      top,
      h("div", "tk-winners", game.winners.map(table.mark)),
      h("h3", null, verdict(table, game)),
      h("p", "tk-note", reason(table)),
    );
    const columns = ["playersTitle", "columnLands", "columnArmies"];
    const rows = ranked.map((seat) =>
      h(
        "tr",
        { class: "tk-player", "data-moving": !!won(seat), "data-out": game.out[seat] },
        h("th", { scope: "row" }, h("span", "tk-name", table.mark(seat), h("span", null, table.name(seat)))),
        [lands(game, seat), armiesHeld(game, seat)].map((figure) => h("td", null, figure)),
      ),
    );
    patch(
      rest,
      h(
        "div",
        "tk-box",
        h(
          "table",
          "tk-players",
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
        ),
      ),
      h(
        "div",
        "tk-charts",
        chart(table, say("chartLands"), series(lands)),
        chart(table, say("chartArmies"), series(armiesHeld)),
      ),
    );
  }

  return { title: "resultsTitle", parts: [top, table.parts.slots.end, rest], draw };
}

/**
 * The results as they open by themselves, unless the player is by then looking at something else.
 * @param {Table} table
 */
export async function endingPanel(table) {
  if (table.news && !still()) {
    await new Promise((resolve) => {
      table.timers.ending = window.setTimeout(resolve, LAST_LOOK_MS);
    });
  }
  return table.viewer || table.modal || table.game.phase !== "over" ? undefined : resultsPanel(table);
}
