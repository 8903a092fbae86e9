import { h } from "../../table/dom.js";
import { card, hint, stack } from "../forms/controls.js";
import { paint } from "../frame.js";
import { pageAddress } from "../shell.js";

/** Links to a player's clubs. @param {{club: string, name: string}[]} clubs */
export const clubLinks = (clubs) =>
  clubs.map(({ club, name }) =>
    h("a", { class: "tp-button", href: pageAddress(`c/${club}`), "data-club": club }, h("bdi", null, name)),
  );

/** The player's clubs, and the way to found one. @param {import("../words.js").Words} words */
export function clubsCard({ t }) {
  const list = stack();
  const found = h(
    "a",
    { class: "tp-button tp-quiet", href: pageAddress("c"), "data-do": "clubs" },
    t("games.startClub"),
  );
  return {
    node: card(t("games.clubs"), list, found),
    /** @param {import("../player/account.js").Me | null | undefined} me */
    show: (me) => paint(list, me?.clubs.length ? clubLinks(me.clubs) : hint(t("games.clubsNote"))),
  };
}

/** The same, as a section of the player's page. @param {import("../me/sections.js").MePage} page */
export function clubsSection({ words, me, listeners }) {
  const { node, show } = clubsCard(words);
  show(me);
  listeners.push(show);
  return node;
}
