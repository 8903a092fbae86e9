import { h } from "../../table/dom.js";

/** @import { Child, Standing } from "./types.js" */

/**
 * A table whose rows each have a rank, a name and some figures.
 * @param {string} label @param {string[]} columns
 * @param {{rank: Child, name: Child, figures: Child[], own?: boolean}[]} rows
 */
export const rankingTable = (label, columns, rows) =>
  h(
    "table",
    { class: "club-table", "aria-label": label, part: "table" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        ["#", ...columns].map((column) => h("th", { scope: "col" }, column)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map(({ rank, name, figures, own }) =>
        h(
          "tr",
          { "data-own": own },
          h("td", null, rank),
          h("th", { scope: "row" }, name),
          figures.map((figure) => h("td", null, figure)),
        ),
      ),
    ),
  );

/**
 * A contest's standings. Nobody is ranked until a game has ended.
 * @param {import("../words.js").Words} words @param {Standing[]} standings
 * @param {(row: Standing) => Node} nameOf @param {number | null} [you]
 */
export const standingsTable = ({ t }, standings, nameOf, you) =>
  rankingTable(
    t("club.standings"),
    ["player", "played", "won", "points"].map((column) => t(`club.column.${column}`)),
    standings.map((row) => ({
      rank: standings.some(({ played }) => played) ? row.rank : "–",
      name: [
        nameOf(row),
        (row.withdrawn || !!row.replacedBy) && h("small", null, t(row.replacedBy ? "club.replaced" : "club.withdrawn")),
      ],
      figures: [row.played, row.won, h("b", null, row.points)],
      own: row.id === you,
    })),
  );

/**
 * How far a contest has got, in a few words.
 * @param {import("../words.js").Words} words @param {import("./types.js").Contest} contest
 */
export function contestStage({ t }, { kind, status, cancelled, together, round, roundCount }) {
  const stage = cancelled ? "cancelled" : status === "over" ? "over" : together ? "together" : "round";
  return `${t(`club.kind.${kind}`)} · ${t(`club.stage.${stage}`, { round, of: roundCount })}`;
}

export const TABLE_CSS = `
.club-table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}
.club-table :is(th,td){height:44px;padding:4px 0 4px 10px;box-sizing:border-box;text-align:end;white-space:nowrap;font-weight:400}
.club-table :is(th,td):first-child{padding-left:4px;color:var(--tp-muted)}
.club-table :is(th,td):last-child{padding-right:4px}
.club-table th:nth-child(2){width:99%;text-align:start;white-space:normal;font-weight:600}
.club-table thead th,.club-table thead th:nth-child(2){height:28px;color:var(--tp-muted);font-size:12px;font-weight:400;white-space:nowrap}
.club-table tbody tr{border-top:1px solid var(--tp-edge)}
.club-table small{display:block;color:var(--tp-muted);font-weight:400}
.club-table [data-own]{background:#8882}
`;
