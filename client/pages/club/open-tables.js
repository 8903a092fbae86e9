import { h } from "../../table/dom.js";
import { card, controls, field, hint, input, more, row, select } from "../forms/controls.js";
import { describeSettings } from "./pieces.js";
import { settingsFields } from "./settings-fields.js";

/** @import { ClubPage, OpenTable } from "./types.js" */

/** @type {(page: ClubPage, chosen: number) => HTMLSelectElement} */
export const seatsSelect = ({ words: { t } }, chosen) =>
  select(
    "seats",
    [2, 3, 4, 5, 6].map((n) => [n, t("club.players", { n })]),
    chosen,
  );

/** The tables that members have posted, and the form that posts one. @param {ClubPage} page */
export function openTablesCard(page) {
  const { t } = page.words;
  const { button, form, submit, problem } = controls(page.words);
  const [title, seats, settings] = [
    input("title", { dir: "auto" }),
    seatsSelect(page, 4),
    settingsFields(page, "daily"),
  ];

  /** @param {OpenTable} table */
  function entry({ id, title, seats, members, postedBy, settings }) {
    const { you, organiser } = page.club;
    const seated = members.includes(Number(you));
    const sit = () => page.change(seated ? "DELETE" : "PUT", `/tables/${id}/seat`);
    return h(
      "li",
      { class: "club-wrap", "data-table": id },
      h(
        "span",
        "tp-grow",
        h("b", null, title ? `${title} · ` : "", t("club.seated", { n: members.length, of: seats })),
        h("span", "club-line", page.names(members)),
        h("span", "tp-hint", describeSettings(page, settings)),
      ),
      row(
        (organiser || postedBy === you) &&
          button("take-down", t("club.takeDown"), () => page.change("DELETE", `/tables/${id}`), "tp-quiet"),
        button(
          seated ? "stand-up" : "sit-down",
          t(seated ? "club.standUp" : "club.sitDown"),
          sit,
          seated ? "" : "tp-primary",
        ),
      ),
    );
  }

  async function post() {
    const body = {
      seats: Number(seats.value),
      title: title.value.trim() || undefined,
      settings: await settings.read(),
    };
    await page.change("POST", "/tables", body);
    [posting.open, title.value] = [false, ""];
  }

  const fields = row(field(t("club.titleOptional"), title), field(t("club.seats"), seats));
  const posting = more(
    "post-table",
    t("club.postTable"),
    form(post, fields, settings.node, submit("post", t("club.post"))),
  );
  const list = page.live(
    ({ tables = [] }) => tables,
    (tables) => (tables.length ? h("ul", "tp-list", tables.map(entry)) : hint(t("club.noTables"))),
  );
  return card(t("club.openTables"), list, posting, problem);
}

/** Who is present tonight, and an organiser's button that seats them all. @param {ClubPage} page */
export function clubNightCard(page) {
  const { t } = page.words;
  const { button, problem } = controls(page.words);
  const [seats, settings] = [seatsSelect(page, 4), settingsFields(page, "live")];
  /** @type {(id: number | null, here: boolean) => Promise<unknown>} */
  const mark = (id, here) => page.change("PATCH", `/members/${id}`, { here });

  const seatAll = async () =>
    page.change("POST", "/nights", { seats: Number(seats.value), settings: await settings.read() });
  const present = page.live(
    ({ here = [] }) => here,
    (here) => {
      const { you, organiser } = page.club;
      const isHere = here.includes(Number(you));
      return [
        h(
          "p",
          here.length ? null : "tp-hint",
          here.length ? t("club.present", { n: here.length, names: page.names(here) }) : t("club.nightNote"),
        ),
        row(
          button(isHere ? "not-here" : "here", t(isHere ? "club.notHere" : "club.here"), () => mark(you, !isHere)),
          organiser && here.length > 1 && button("seat-all", t("club.seatAll"), seatAll, "tp-primary"),
        ),
      ];
    },
  );
  const register = () =>
    page.live(
      ({ members, here = [] }) =>
        page.byName(members.map(({ id }) => id)).map((id) => ({ id, isHere: here.includes(id) })),
      (members) =>
        h(
          "div",
          "club-chips",
          members.map(({ id, isHere }) => {
            const chip = button(`present-${id}`, page.name(id), () => mark(id, !isHere), isHere ? "tp-primary" : "");
            chip.setAttribute("aria-pressed", `${isHere}`);
            return chip;
          }),
        ),
    );
  const options =
    page.club.organiser &&
    more(
      "night-options",
      t("club.nightOptions"),
      hint(t("club.register")),
      register(),
      field(t("club.tableSize"), seats),
      settings.node,
    );
  return card(t("club.night"), present, options, problem);
}
