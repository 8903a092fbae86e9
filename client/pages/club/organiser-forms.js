// What an organiser can do about a game or a contest. Members see each of these acts, with its note.
import { h } from "../../table/dom.js";
import { duration } from "../forms/choices.js";
import { check, controls, field, hint, input, more, select } from "../forms/controls.js";

/** @import { Child, ClubPage, Contest, Game } from "./types.js" */

const EXTENSIONS = [600, 3600, 86400, 3 * 86400, 7 * 86400];

/**
 * A folded form that posts one act, with a note, after asking.
 * @param {ClubPage} page @param {string} name @param {string} path @param {Child} fields
 * @param {() => Record<string, unknown>} read
 */
function actForm(page, name, path, fields, read) {
  const { t } = page.words;
  const { drastic, problem } = controls(page.words);
  const note = input("note", { dir: "auto", autocomplete: "off" });
  const done = h("p", { class: "tp-good", role: "status" });
  async function send() {
    done.textContent = "";
    await page.change("POST", path, { ...read(), note: note.value.trim() || undefined });
    [note.value, done.textContent] = ["", t("club.done")];
  }
  const go = drastic(`do-${name}`, t(`club.do.${name}`), t(`club.do.${name}.warning`), send);
  return more(name, t(`club.do.${name}`), fields, field(t("club.note"), note), go, done, problem);
}

/**
 * A field for one of these members. It starts with nobody, so that a hasty tap can't withdraw whoever is listed first.
 * @param {ClubPage} page @param {string} name @param {string} label @param {number[]} ids
 */
function memberField(page, name, label, ids) {
  const list = select(name, [["", "–"], ...page.byName(ids).map((id) => [id, page.name(id)])]);
  function read() {
    if (!list.value) throw new Error(page.words.t("club.chooseSomeone"));
    return Number(list.value);
  }
  return { node: field(label, list), read };
}

/** @type {(page: ClubPage, path: string) => HTMLElement} */
function extensionForm(page, path) {
  const { t, lang } = page.words;
  const choices = EXTENSIONS.map((seconds) => [seconds, duration(lang, seconds)]);
  const time = select("seconds", choices, 86400);
  return actForm(page, "extend", `${path}/extension`, field(t("club.by"), time), () => ({
    seconds: Number(time.value),
  }));
}

/** Ruling on a game or correcting it, and extending its deadline. @type {(page: ClubPage, game: Game) => Child} */
export function gameForms(page, { id, kind, status, seats }) {
  const { t } = page.words;
  const members = seats.map(({ member }) => Number(member));
  const boxes = seats.map(({ member, won }) => h("input", { type: "checkbox", name: `winner${member}`, checked: won }));
  const winners = () => members.filter((_, n) => boxes[n].checked);
  const fields = [
    hint(t("club.rulingNote")),
    ...boxes.map((box, n) => check(box, page.name(members[n]))),
    page.club.members.some((one) => one.organiser && members.includes(one.id)) && hint(t("club.ownGameNote")),
    kind === "cup" && status === "over" && hint(t("club.cupCorrectionNote")),
  ];
  function read() {
    if (!winners().length) throw new Error(t("club.noWinner"));
    return { winners: winners() };
  }
  return [
    actForm(page, status === "over" ? "correct" : "rule", `/games/${id}/ruling`, fields, read),
    actForm(page, "annul", `/games/${id}/ruling`, null, () => ({ winners: [] })),
    status === "playing" && extensionForm(page, `/games/${id}`),
  ];
}

/** The forms for a contest in play: an organiser's, or an entrant's own way out. @type {(page: ClubPage, contest: Contest) => Child} */
export function contestForms(page, { id, standings }) {
  const { t } = page.words;
  const { you, organiser, members } = page.club;
  const path = `/contests/${id}`;
  const entrants = standings.filter(({ withdrawn, replacedBy }) => !withdrawn && !replacedBy).map((row) => row.id);
  if (!organiser) {
    return (
      entrants.includes(Number(you)) && actForm(page, "giveUp", `${path}/withdrawals`, null, () => ({ member: you }))
    );
  }
  const others = members.map((member) => member.id).filter((other) => !standings.some((row) => row.id === other));
  // Someone who has withdrawn or left is the likeliest to be replaced.
  const replaceable = standings.filter(({ replacedBy }) => !replacedBy).map((row) => row.id);
  const leaving = memberField(page, "member", t("club.entrant"), entrants);
  const going = memberField(page, "replaced", t("club.entrant"), replaceable);
  const coming = memberField(page, "replacement", t("club.replacement"), others);
  const swap = () => ({ member: going.read(), replacement: coming.read() });
  return [
    extensionForm(page, path),
    actForm(page, "withdraw", `${path}/withdrawals`, leaving.node, () => ({ member: leaving.read() })),
    others.length > 0
      ? actForm(page, "replace", `${path}/replacements`, [going.node, coming.node], swap)
      : more("replace", t("club.do.replace"), hint(t("club.noReplacement"))),
    actForm(page, "cancel", `${path}/cancellation`, null, () => ({})),
  ];
}
