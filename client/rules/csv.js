import { tenkaMapOf } from "./map.js";
import { tenkaRecord } from "./record.js";

/** @import { TenkaGame, TenkaRecordEntry } from "./types.js" */

/** The CSV export's header. */
// biome-ignore format: one list, not eighteen lines
export const TENKA_CSV_COLUMNS = /** @type {const} */ ([
  "move", "round", "seat", "player", "kind", "from", "to", "armies", "dice", "attack", "defend",
  "attackerLost", "defenderLost", "throws", "took", "cards", "out", "winners",
]);

/**
 * A spreadsheet would run text that starts like a formula, so such text gets an apostrophe.
 * @param {string | number | undefined} value
 */
function cell(value = "") {
  const text = String(value).replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @type {(game: TenkaGame, entry: TenkaRecordEntry) => (string | number | undefined)[]} */
function row(game, { n, round, seat, move, roll, trade, moved, out, winners }) {
  /** @type {{kind: string, from?: number, to?: number, territory?: number, armies?: number, dice?: number}} */
  const given = { ...move, ...moved };
  const key = (territory = -1) => tenkaMapOf(game).territories[territory]?.key;
  return [
    n,
    round,
    seat + 1,
    game.players[seat],
    move.kind,
    key(given.from),
    key(given.to ?? given.territory),
    trade?.armies ?? given.armies,
    given.dice,
    roll?.attackDice.join(" "),
    roll?.defendDice.join(" "),
    roll?.attackerLost,
    roll?.defenderLost,
    roll?.throws,
    roll && (roll.took ? "yes" : "no"),
    move.kind === "trade" ? move.cards.join(" ") : "",
    out === undefined ? "" : out + 1,
    winners?.map((winner) => winner + 1).join(" "),
  ];
}

/**
 * A game as CSV for a spreadsheet: a header, then a row for each move, with CRLF line ends.
 * @param {TenkaGame} game
 */
export function tenkaToCSV(game) {
  const rows = [[...TENKA_CSV_COLUMNS], ...tenkaRecord(game).map((entry) => row(game, entry))];
  return rows.map((cells) => `${cells.map((value) => cell(value)).join(",")}\r\n`).join("");
}
