import { select } from "./controls.js";

/** @typedef {import("../words.js").Words} Words */

const HOUR = 3600;
const DAY = 24 * HOUR;
const TURN_SECONDS = [30, 60, 120, 300, 900, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const UNITS = /** @type {const} */ ([
  ["day", DAY],
  ["hour", HOUR],
  ["minute", 60],
]);
export const LEVELS = ["classic", "greedy", "planner", "master"];

/** Says a length of time in its largest whole unit, rounded down. @param {string} lang @param {number} seconds */
export function duration(lang, seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? ["second", 1];
  return inUnits(lang, Math.max(0, Math.floor(seconds / size)), unit);
}

/**
 * Says the time to a deadline as the relay's notices do: in the largest unit of which there are two, rounded down
 * but for the last tenth of a unit.
 * @param {string} lang @param {number} seconds
 */
export function timeLeft(lang, seconds) {
  for (const [unit, size] of UNITS) {
    const amount = Math.floor((seconds + size / 10) / size);
    if (amount >= 2) return inUnits(lang, amount, unit);
  }
  return duration(lang, seconds);
}

/** @param {string} lang @param {number} amount @param {string} unit */
function inUnits(lang, amount, unit) {
  const said = new Intl.NumberFormat(lang, { style: "unit", unit, unitDisplay: "long" }).format(amount);
  return lang === "ja" ? said.replace(" ", "") : said;
}

/** Its value is seconds, or empty for no limit. @param {Words} words @param {number | null} [chosen] */
export function clockSelect({ t, lang }, chosen) {
  const offered = [...new Set([...TURN_SECONDS, chosen ?? DAY])].sort((a, b) => a - b);
  return select("turnSeconds", [["", t("form.noClock")], ...offered.map((s) => [s, duration(lang, s)])], chosen);
}

/** @param {Words} words */
export const levelSelect = ({ t }) =>
  select(
    "level",
    LEVELS.map((level) => [level, t(`level.${level}`)]),
    "greedy",
  );

/** Returns a name that is a string or has one for each language. @param {any} name @param {string} lang @returns {string} */
export const nameIn = (name, lang) =>
  typeof name === "string" ? name : (name[lang] ?? name.en ?? Object.values(name)[0]);

/** Returns a code in two halves, as it is read aloud. @param {string} code */
export const spaced = (code) => `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
