import { h } from "../../table/dom.js";
import { card, controls, hint, more, stack } from "../forms/controls.js";
import { nameGame } from "../games/rows.js";
import { callAsPlayer } from "../player/account.js";

/** The rest are folded away. */
const LATEST_SHOWN = 5;

/** The player's finished games, newest first. @param {import("./sections.js").MePage} page */
export async function recordCard({ words, me, listeners }) {
  const { t, lang } = words;
  const { problem, report } = controls(words);
  const body = stack();
  /** @type {string | undefined} */
  let drawn;

  /** @param {any} game */
  function entry(game) {
    const { name, about } = nameGame(words, game);
    const placed = game.place && t("games.place", { place: game.place, seats: game.players.length });
    const told = [
      game.won ? t("games.youWon") : placed || t("games.abandoned"),
      game.resigned && t("games.resigned"),
      game.forfeited && t("games.forfeited"),
      new Date(game.ended).toLocaleDateString(lang, { dateStyle: "medium" }),
    ];
    const lines = [about, told.filter(Boolean).join(" · ")].map((line) => h("span", "tp-hint", line));
    return h("li", { "data-record": game.room }, h("span", "tp-grow", h("b", null, h("bdi", null, name)), lines));
  }

  /** The record changes only when a listed game ends. @param {import("../player/account.js").Me} latest */
  async function draw(latest) {
    const ended = latest.games.flatMap(({ room, waitsFor }) => (waitsFor ? [] : room)).join();
    if (ended === drawn) return;
    /** @type {{games: any[]}} */
    const { games } = await callAsPlayer("GET", "api/me/record");
    [drawn, problem.textContent] = [ended, ""];
    if (!games.length) return body.replaceChildren(hint(t("record.empty")));
    const totals = { n: games.filter(({ place }) => place).length, won: games.filter(({ won }) => won).length };
    const [recent, older] = [games.slice(0, LATEST_SHOWN), games.slice(LATEST_SHOWN)];
    body.replaceChildren(h("p", null, t("record.totals", totals)), h("ul", "tp-list", recent.map(entry)));
    if (older.length) body.append(more("older-games", t("record.older"), h("ul", "tp-list", older.map(entry))));
  }

  listeners.push((latest) => draw(latest).catch(() => {}));
  await draw(me).catch(report);
  return card(t("record.title"), body, problem);
}
