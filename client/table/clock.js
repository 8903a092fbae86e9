import { h, patch } from "./dom.js";

/** @typedef {import("./types.js").Table} Table */

/** A length of time as a clock shows it. @param {Table} table @param {number} milliseconds */
export function clockText({ say }, milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return say("clockDays", { d: Math.floor(hours / 24), h: hours % 24 });
  return hours ? say("clockHours", { h: hours, m: minutes % 60 }) : `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** Shows the time left in the turn over the bank that follows it, and then the bank as it is spent. @param {Table} table */
export function drawClock(table) {
  const { parts, state, say } = table;
  const left = (state.deadline ?? 0) - Date.now();
  const bank = state.banks?.[state.timed ?? -1] ?? 0;
  const spending = bank > 0 && left <= bank;
  patch(
    parts.clock,
    !!state.deadline && [
      h("span", "tk-unseen", say("clockLeft")),
      clockText(table, spending ? left : left - bank),
      bank > 0 &&
        h("small", null, spending ? say("clockFromBank") : say("clockBank", { time: clockText(table, bank) })),
    ],
  );
  parts.clock.classList.toggle("tk-spending", spending);
  parts.clock.classList.toggle("tk-urgent", left <= 15000);
}
