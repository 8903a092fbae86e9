import { h } from "../../table/dom.js";
import { clockSelect, duration } from "./choices.js";
import { field, select } from "./controls.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
/** Each named pace, as the seconds of a turn and of a seat's time bank. @type {Record<string, number[]>} */
const PACES = { none: [0, 0], live: [2 * MINUTE, 10 * MINUTE], daily: [DAY, 3 * DAY], slow: [3 * DAY, 7 * DAY] };
const BANK_SECONDS = [2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, 2 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const LATE_TURNS = [1, 2, 3, 5, 9];

/**
 * The fields that set a room's clock: a named pace in `basic`, and its numbers in `extra`. Each follows the other.
 * @param {import("../words.js").Words} words @param {number} [turnSeconds] What the time for a turn starts as.
 */
export function paceFields(words, turnSeconds) {
  const { t, lang } = words;
  const pace = select(
    "pace",
    Object.keys(PACES).map((name) => [name, t(`form.pace.${name}`)]),
  );
  const custom = h("option", { value: "custom" }, t("form.pace.custom"));
  const turn = clockSelect(words, turnSeconds);
  const bank = select("bankSeconds", [["", t("form.noBank")], ...BANK_SECONDS.map((s) => [s, duration(lang, s)])]);
  const forfeit = select("forfeitAfter", [
    ["", t("form.noForfeit")],
    ...LATE_TURNS.map((n) => [n, t("form.lateTurns", { n })]),
  ]);

  /** A bank and forfeits mean nothing with no clock, so they count only beside one. */
  const read = () =>
    turn.value
      ? {
          turnSeconds: Number(turn.value),
          bankSeconds: Number(bank.value) || undefined,
          forfeitAfter: Number(forfeit.value) || undefined,
        }
      : {};

  function followNumbers() {
    const { turnSeconds = 0, bankSeconds = 0 } = read();
    const named = Object.keys(PACES).find((name) => `${PACES[name]}` === `${[turnSeconds, bankSeconds]}`);
    if (named) custom.remove();
    else pace.append(custom);
    pace.value = named ?? "custom";
    bank.disabled = forfeit.disabled = !turnSeconds;
  }

  /** @param {string} name */
  function choose(name) {
    [turn.value, bank.value] = PACES[name].map((seconds) => String(seconds || ""));
    followNumbers();
  }

  pace.onchange = () => choose(pace.value);
  turn.onchange = bank.onchange = followNumbers;
  followNumbers();
  return {
    basic: field(t("form.pace"), pace),
    extra: [
      field(t("form.clock"), turn, t("form.clockNote")),
      field(t("form.bank"), bank, t("form.bankNote")),
      field(t("form.forfeit"), forfeit),
    ],
    choose,
    read,
    /** Returns the choices as sentences. */
    describe() {
      const { turnSeconds, bankSeconds, forfeitAfter } = read();
      if (!turnSeconds) return [t("form.about.noClock")];
      const times = { turn: duration(lang, turnSeconds), bank: duration(lang, bankSeconds ?? 0) };
      const clock = t(bankSeconds ? "form.about.bank" : "form.about.clock", times);
      return forfeitAfter ? [clock, t("form.about.forfeit", { n: forfeitAfter })] : [clock];
    },
  };
}
