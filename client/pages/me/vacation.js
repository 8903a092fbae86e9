import { h } from "../../table/dom.js";
import { duration } from "../forms/choices.js";
import { card, controls, field, hint, row, select, stack } from "../forms/controls.js";
import { nameGame } from "../games/rows.js";
import { callAsPlayer } from "../player/account.js";

const DAY_MS = 86400000;
/** Offered while the player has no game whose allowance could say more. */
const DEFAULT_DAYS = 21;

/** One vacation for all games. @param {import("./sections.js").MePage} page */
export function vacationCard({ words, me: first, refreshAll, listeners }) {
  const { t, lang } = words;
  const { button, problem } = controls(words);
  const state = h("p", { role: "status" });
  const body = stack();
  let drawn = "";
  /** @param {number} time */
  const date = (time) => new Date(time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });

  /** @param {import("../player/account.js").Me} me */
  function draw({ vacationUntil: until, games, now }) {
    const daysTo = (/** @type {number | null | undefined} */ time) =>
      Math.ceil(Math.max(0, (time ?? 0) - now) / DAY_MS);
    const covered = games.filter(
      ({ status, standing }) => status === "playing" && !standing?.out && standing?.standIn !== "resigned",
    );
    const allowances = covered.map((game) => (game.vacationDays ?? 0) + daysTo(game.vacationUntil));
    const most = Math.max(daysTo(until), ...(covered.length ? allowances : [DEFAULT_DAYS]));
    // Drawing the same again would undo a choice of days.
    const facts = JSON.stringify([until, most, covered.map((game) => game.vacationUntil)]);
    if (facts === drawn) return;
    drawn = facts;
    const choices = Array.from({ length: most }, (_, n) => [n + 1, duration(lang, (n + 1) * 86400)]);
    const days = select("days", choices, daysTo(until));
    const shorter = until ? covered.filter((game) => daysTo(game.vacationUntil) < daysTo(until)) : [];

    /** @param {import("../games/rows.js").ListedSeat} game */
    function shortfall(game) {
      const { name, about } = nameGame(words, game);
      const end = game.vacationUntil ? t("vacation.only", { date: date(game.vacationUntil) }) : t("vacation.none");
      return h("li", null, h("span", null, h("b", null, h("bdi", null, name)), h("span", "tp-hint", about), end));
    }

    state.className = until ? "tp-good" : "tp-hint";
    state.textContent = until ? t("vacation.until", { date: date(until) }) : t("vacation.how");
    const take = button("vacation", t(until ? "vacation.change" : "vacation.take"), () => set(Number(days.value)));
    body.replaceChildren(
      stack(
        shorter.length > 0 && [h("p", "tp-bad", t("vacation.short")), h("ul", "tp-list", shorter.map(shortfall))],
        most ? row(field(t("vacation.days"), days), take) : hint(t("vacation.used")),
        Boolean(until) && button("end-vacation", t("vacation.end"), () => set(0)),
      ),
    );
  }

  /** @param {number} days */
  async function set(days) {
    draw(await callAsPlayer("PUT", "api/me/vacation", { days }));
    body.querySelector("button")?.focus();
    await refreshAll();
  }

  listeners.push(draw);
  draw(first);
  return card(t("vacation.title"), state, body, problem);
}
