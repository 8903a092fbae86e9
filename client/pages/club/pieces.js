// Small parts that several of a club's views show.
import { h } from "../../table/dom.js";
import { duration, nameIn } from "../forms/choices.js";
import { controls, hint, stack } from "../forms/controls.js";
import { termsOf } from "../forms/terms.js";
import { roomAddress } from "../shell.js";

/** @import { Act, Child, ClubPage, Game, Settings } from "./types.js" */

/** @type {(page: ClubPage, query: string, name: string, label: string, look?: string) => HTMLElement} */
export const viewButton = (page, query, name, label, look = "") =>
  h("a", { class: `tp-button ${look}`, href: page.address(query), "data-do": name }, label);

/** @type {(page: ClubPage, id: number) => HTMLElement} */
export const memberLink = (page, id) =>
  h("a", { class: "club-name", href: page.address(`member=${id}`) }, page.name(id));

/** @type {(page: ClubPage, time: number) => string} */
export const dateOf = ({ words }, time) => new Date(time).toLocaleDateString(words.lang, { dateStyle: "medium" });

/** @type {(page: ClubPage, settings: Settings) => string} */
export function describeSettings({ words, maps }, settings) {
  const map = nameIn(maps.find(({ key }) => key === settings.map)?.name ?? settings.map, words.lang);
  return [map, ...termsOf(words, settings, settings)].join(" · ");
}

/** What a game belongs to: its contest and round, or its own title. @type {(page: ClubPage, game: Game) => string} */
export function gameTitle({ club, words: { t } }, { contest, round, title, kind }) {
  const owner = club.contests.find(({ id }) => id === contest);
  return owner ? `${owner.title} · ${t("club.round", { n: Number(round) })}` : (title ?? t(`club.kind.${kind}`));
}

/** @type {(page: ClubPage, game: Game) => string} */
export const gameStatus = ({ words: { t } }, { status, endedBy }) =>
  t(status === "over" ? `club.ended.${endedBy}` : `club.status.${status}`);

/** Whether the viewer has a seat at a game, and has not withdrawn. @type {(page: ClubPage, game: Game) => boolean} */
export const playsIn = ({ club: { you } }, { seats }) =>
  you !== null && seats.some(({ member, withdrawn }) => member === you && !withdrawn);

/** A link into a game's room: to play in it, to watch it, or for its replay. @type {(page: ClubPage, game: Game) => HTMLElement | "" | null} */
export function roomButton(page, game) {
  const { t } = page.words;
  const { room, status } = game;
  const what = status === "over" ? "replay" : playsIn(page, game) ? "play" : "watch";
  const look = what === "play" ? "tp-primary" : "";
  return room && h("a", { class: `tp-button ${look}`, href: roomAddress(room), "data-do": what }, t(`club.${what}`));
}

/**
 * A list of games, each with its players in the order of their places.
 * @param {ClubPage} page @param {Game[]} games @param {boolean} [titled] False where the list is all of one round.
 */
export function gameList(page, games, titled = true) {
  const rows = games.map((game) => {
    const seats = [...game.seats].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
    const players = seats.map(({ member, won }, n) => [
      n > 0 && ", ",
      h(won ? "b" : "span", "club-names", won && "★\u00a0", member === null ? "…" : page.name(member)),
    ]);
    const about = [titled && gameTitle(page, game), gameStatus(page, game), game.ended && dateOf(page, game.ended)];
    const summary = h("span", "tp-hint", about.filter(Boolean).join(" · "));
    const link = h("a", { class: "tp-grow club-row", href: page.address(`game=${game.id}`) }, players, summary);
    return h("li", { "data-game": game.id }, link, roomButton(page, game));
  });
  return rows.length > 0 && h("ul", "tp-list", rows);
}

/** Returns which sentence tells of an act. @param {Act} act */
function wordingOf({ act, by, member, game, winners }) {
  if (winners?.length === 0) return "annulled";
  if (act === "extended" && game) return "extendedGame";
  return by === member && (act === "withdrew" || act === "demoted") ? `${act}Self` : act;
}

/** What organisers did, a sentence for each. @type {(page: ClubPage, acts: Act[]) => Child} */
export function actList(page, acts) {
  const { t, lang } = page.words;
  const rows = acts.map((act) => {
    const { contest, game, winners, note } = act;
    const title = page.club.contests.find(({ id }) => id === contest)?.title ?? "";
    const sentence = t(`club.act.${wordingOf(act)}`, {
      by: page.name(act.by),
      contest: title,
      game: game ?? "",
      member: page.name(act.member),
      replacement: page.name(act.replacement),
      winners: page.names(winners ?? []),
      time: duration(lang, act.seconds ?? 0),
      name: act.name ?? "",
      n: act.tables ?? 0,
    });
    const href = page.address(game ? `game=${game}` : contest ? `contest=${contest}` : "");
    const lines = [sentence, note && h("q", { dir: "auto" }, note), h("span", "tp-hint", dateOf(page, act.time))];
    return h(
      "li",
      null,
      h(game || contest ? "a" : "span", { class: "tp-grow club-row", href: (game || contest) && href }, lines),
    );
  });
  return rows.length > 0 && h("ul", "tp-list", rows);
}

/**
 * A list that the relay gives a page at a time, with a button for the next.
 * @param {ClubPage} page @param {string} path It ends in `?` or `&`.
 * @param {(answer: any) => Child} draw @param {string} empty
 */
export async function pagedList(page, path, draw, empty) {
  const { button, problem } = controls(page.words);
  const pages = stack();
  const older = button("older", page.words.t("club.older"), load);
  let before = "";

  async function load() {
    const answer = await page.call("GET", path + before);
    pages.append(h("div", null, draw(answer) || hint(empty)));
    [before, older.hidden] = [`before=${answer.next}`, answer.next === null];
  }

  await load();
  return stack(pages, older, problem);
}
