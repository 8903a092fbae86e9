import { adoptStyles } from "../../table/adopt-styles.js";
import { h } from "../../table/dom.js";
import { controls } from "../forms/controls.js";
import { paint } from "../frame.js";
import { bringIn } from "../player/bring-in.js";
import { roomAddress } from "../shell.js";
import css from "../styles/games.js";
import { fetchGames, removeGame } from "./list.js";
import { isRemovable, nameGame, sayDetails, sayEnding, sayUnread, sayWait } from "./rows.js";

/**
 * My games, hidden while there are none. `onGames` hears each new list.
 * @param {HTMLElement} frame @param {import("../words.js").Words} words
 * @param {(games: import("./list.js").Games) => unknown} [onGames]
 */
export function gamesCard(frame, words, onGames) {
  const { t } = words;
  const { button, problem } = controls(words);
  const count = h("p", { class: "tp-hint", role: "status" });
  const list = h("ul", "tp-list");
  const offer = bringIn(words, refresh);
  const head = h("div", "games-head", h("h2", null, t("games.title")), count);
  const node = h("section", { class: "tp-stack tp-card", hidden: true }, head, offer.node, list, problem);
  let asked = 0;

  /** @param {import("./rows.js").Row} row */
  function entry(row) {
    const { name, about } = nameGame(words, row);
    const details = sayDetails(words, row).flatMap((detail) => ["\u00a0· ", h("span", "games-detail", detail)]);
    const remove = button("forget", t("games.forget"), () => removeGame(row).then(refresh), "tp-quiet");
    remove.ariaLabel = t("games.forgetNamed", { name });
    return h(
      "li",
      { "data-room": row.room, "data-state": row.state },
      h(
        "a",
        { class: "games-link tp-grow", href: roomAddress(row.room, row.token) },
        h("b", { dir: "auto" }, name),
        about && h("span", "tp-hint", about),
        h("span", "tp-hint", h("span", "games-wait", sayWait(words, row)), details),
        sayEnding(words, row).map((line) => h("span", "tp-hint", line)),
        row.unread > 0 &&
          h("span", "tp-hint games-unread", t("games.unread", { n: row.unread, count: sayUnread(row) })),
      ),
      isRemovable(row) && remove,
    );
  }

  /** @param {import("./list.js").Games} games */
  function show({ me, rows, waiting }) {
    node.hidden = !rows.length;
    paint(list, rows.map(entry));
    offer.show(me, rows);
    const said = waiting.length ? t("games.waiting", { n: waiting.length }) : "";
    if (count.textContent !== said) count.textContent = said;
    document.title = waiting.length ? `(${waiting.length}) Tenka` : "Tenka";
  }

  async function refresh() {
    const turn = ++asked;
    const games = await fetchGames();
    if (turn !== asked) return;
    show(games);
    await onGames?.(games);
  }

  adoptStyles(frame, css);
  return { node, show, refresh };
}
