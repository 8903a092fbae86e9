import { h } from "../../table/dom.js";
import { card, check, controls, field, hint, input, more, row, select, stack } from "../forms/controls.js";
import { seatsSelect } from "./open-tables.js";
import { settingsFields } from "./settings-fields.js";

/** @import { ClubPage, View } from "./types.js" */

/**
 * @typedef {object} Preview A schedule that has not been started.
 * @property {string} draw
 * @property {number[]} entrants
 * @property {number} tables
 * @property {{tables: (number | {winnerOf: number})[][]}[]} rounds
 * @property {number} [gamesEach]
 * @property {number[]} [meetings]
 */

/** Says how often a league's players meet, and whether any sit out. @param {ClubPage} page @param {Preview} preview */
function aboutLeague({ words: { t } }, { rounds, gamesEach = 0, meetings: [fewest, most] = [0, 0] }) {
  const how = most === 1 ? (fewest ? "once" : "onceAtMost") : fewest === most ? "equally" : "range";
  return [
    h("p", null, t("club.gamesOfEach", { n: gamesEach }), " ", t(`club.meet.${how}`, { fewest, most })),
    most - fewest > 1 && hint(t("club.meet.uneven")),
    rounds.length > gamesEach && hint(t("club.someRest")),
  ];
}

/**
 * A schedule, with each round drawn when it is opened. `start` stands above the rounds, which may be many screens long.
 * @param {ClubPage} page @param {Preview} preview @param {HTMLElement} start
 */
function schedule(page, preview, start) {
  const { entrants, rounds, tables, gamesEach } = preview;
  const { t } = page.words;
  const seat = (/** @type {number | {winnerOf: number}} */ one) =>
    typeof one === "number" ? page.name(one) : t("club.winnerOf", { n: one.winnerOf });
  const folds = rounds.map((round, index) => {
    const folded = more(`round-${index + 1}`, t("club.round", { n: index + 1 }));
    function fill() {
      const rows = round.tables.map((table) => h("li", "club-names", table.map(seat).join(", ")));
      const seated = new Set(round.tables.flat());
      // After a cup's first round, whoever is not named may be a winner, or out.
      const others = gamesEach || index === 0 ? entrants.filter((id) => !seated.has(id)) : [];
      const note =
        others.length > 0 && hint(t(gamesEach ? "club.resting" : "club.byes", { names: page.names(others) }));
      folded.lastElementChild?.append(stack(h("ol", null, rows), note));
    }
    folded.addEventListener("toggle", fill, { once: true });
    folded.open = index === 0;
    return folded;
  });
  return stack(
    h("p", null, t("club.scheduleSize", { games: tables, rounds: rounds.length })),
    gamesEach && aboutLeague(page, preview),
    start,
    gamesEach && hint(t("club.inOrderOfPlay")),
    h("div", null, folds),
  );
}

/** The form for a league or a cup. It shows the schedule, and starts only the one that it has shown. @type {View} */
export function newContest(page) {
  const { t } = page.words;
  const { form, submit, button, problem } = controls(page.words);
  const starting = controls(page.words);
  const title = input("title", { required: true, dir: "auto", autocomplete: "off" });
  const kind = select(
    "kind",
    ["league", "cup"].map((name) => [name, t(`club.kind.${name}`)]),
  );
  const seats = seatsSelect(page, 2);
  const gamesEach = input("gamesEach", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    placeholder: t("club.automatic"),
  });
  const together = h("input", { type: "checkbox", name: "together" });
  const settings = settingsFields(page, "daily");
  /** Each member's box, by id. @type {Map<number, HTMLInputElement>} */
  let boxes = new Map();
  const entered = () => [...boxes].flatMap(([id, box]) => (box.checked ? [id] : []));
  let edits = 0;
  const leagueFields = stack(
    field(t("club.gamesEach"), gamesEach, t("club.gamesEachNote")),
    check(together, t("club.together"), t("club.togetherNote")),
  );
  const shown = stack();

  function tickAll() {
    const all = entered().length === boxes.size;
    for (const box of boxes.values()) box.checked = !all;
    changed();
  }

  const list = stack();
  const entrants = more("entrants", "", button("tick-all", t("club.tickAll"), tickAll), list);

  /** People may still be joining. A newcomer is entered if everyone else is. @param {number[]} ids */
  function listMembers(ids) {
    const before = entered();
    const checked = before.length === boxes.size;
    const boxOf = (/** @type {number} */ id) =>
      boxes.get(id) ?? h("input", { type: "checkbox", name: `entrant${id}`, checked });
    boxes = new Map(ids.map((id) => [id, boxOf(id)]));
    list.replaceChildren(...[...boxes].map(([id, box]) => check(box, page.name(id))));
    if (`${entered()}` !== `${before}`) changed();
  }

  /** A schedule that is on show is no longer the one that the fields describe. */
  function changed() {
    edits++;
    shown.replaceChildren();
    leagueFields.hidden = kind.value !== "league";
    entrants.firstElementChild?.replaceChildren(t("club.entrants", { n: entered().length }));
  }

  async function preview() {
    const editsBefore = edits;
    const league = kind.value === "league" && {
      gamesEach: Number(gamesEach.value) || undefined,
      together: together.checked,
    };
    const body = {
      kind: kind.value,
      title: title.value,
      seats: Number(seats.value),
      entrants: entered(),
      settings: await settings.read(),
      ...league,
    };
    /** @type {Preview} */
    const drawn = await page.call("POST", "/contests/preview", body);
    if (edits !== editsBefore) return preview();
    async function start() {
      const { id } = await page.call("POST", "/contests", { ...body, draw: drawn.draw });
      location.replace(page.address(`contest=${id}`));
    }
    const go = starting.button("start", t(`club.start.${kind.value}`), start, "tp-primary");
    shown.replaceChildren(
      card(t("club.schedule"), schedule(page, drawn, stack(hint(t("club.startNote")), go, starting.problem))),
    );
    shown.scrollIntoView({ block: "start" });
  }

  const node = form(
    preview,
    field(t("club.title"), title),
    row(field(t("club.kind"), kind), field(t("club.seats"), seats)),
    leagueFields,
    settings.node,
    entrants,
    submit("preview", t("club.preview")),
    problem,
  );
  node.addEventListener("input", changed);
  page.watch(({ members }) => page.byName(members.map(({ id }) => id)), listMembers);
  return [card(t("club.newContest"), node), shown];
}
