import { h } from "../../table/dom.js";
import { card, hint, row } from "../forms/controls.js";
import { ratingsTable } from "./members.js";
import { clubNightCard, openTablesCard } from "./open-tables.js";
import { actList, gameList, memberLink, pagedList, playsIn, viewButton } from "./pieces.js";
import { contestStage, standingsTable } from "./standings-table.js";

/** @import { ClubPage, Contest, View } from "./types.js" */

const SHOWN = 5;

/** @type {(page: ClubPage, contest: Contest) => HTMLElement} */
function contestCard(page, contest) {
  const { words, club } = page;
  const { id, title, standings } = contest;
  const leading = standings.filter((row, n) => n < SHOWN || row.id === club.you);
  return card(
    title,
    hint(contestStage(words, contest)),
    contest.kind === "league" && standingsTable(words, leading, (row) => memberLink(page, row.id), club.you),
    viewButton(page, `contest=${id}`, `contest-${id}`, words.t(`club.open.${contest.kind}`)),
  );
}

/** @type {(page: ClubPage, contests: Contest[]) => HTMLElement} */
function pastContests(page, contests) {
  const rows = contests.map(({ id, title, standings, cancelled }) => {
    const winners = standings.filter(({ rank }) => rank === 1).map((row) => row.id);
    const outcome = cancelled ? page.words.t("club.stage.cancelled") : `★ ${page.names(winners)}`;
    return h(
      "li",
      null,
      h(
        "a",
        { class: "tp-grow club-row", href: page.address(`contest=${id}`) },
        h("b", null, title),
        h("span", "tp-hint", outcome),
      ),
    );
  });
  return card(page.words.t("club.past"), h("ul", "tp-list", rows));
}

/** A club's front page: what needs the viewer first, then what is going on. @type {View} */
export function overview(page) {
  const { t } = page.words;
  const { you, organiser } = page.club;
  const { live } = page;
  return [
    live(
      ({ playing = [] }) => playing.filter((game) => playsIn(page, game)),
      (games) => games.length > 0 && card(t("club.yourGames"), gameList(page, games)),
    ),
    organiser &&
      live(
        ({ members, contests }) => ({ n: members.length, isNew: contests.length === 0 }),
        ({ n, isNew }) =>
          card(
            t("club.organise"),
            hint(t(n > 1 ? "club.memberCount" : "club.inviteFirst", { n })),
            row(
              viewButton(page, "view=invite", "invite", t("club.invite"), n > 1 ? "" : "tp-primary"),
              n > 1 && viewButton(page, "view=new", "new-contest", t("club.newContest"), isNew ? "tp-primary" : ""),
              viewButton(page, "view=settings", "club-settings", t("club.settings")),
            ),
          ),
      ),
    live(
      ({ contests }) => contests.filter(({ status }) => status === "playing").reverse(),
      (contests) => contests.map((contest) => contestCard(page, contest)),
    ),
    you !== null && [openTablesCard(page), clubNightCard(page)],
    live(
      ({ playing = [] }) => playing.filter((game) => !playsIn(page, game)),
      (games) => games.length > 0 && card(t("club.otherGames"), gameList(page, games)),
    ),
    live(
      ({ results }) => results.slice(0, SHOWN),
      (games) =>
        games.length > 0 &&
        card(
          t("club.results"),
          gameList(page, games),
          viewButton(page, "view=results", "results", t("club.allResults")),
        ),
    ),
    live(
      ({ members }) => members,
      (members) =>
        card(
          t("club.ratings"),
          ratingsTable(page, members, SHOWN),
          members.some(({ provisional }) => provisional) && hint(t("club.provisionalNote")),
          viewButton(page, "view=members", "members", t("club.allMembers")),
        ),
    ),
    live(
      ({ contests }) => contests.filter(({ status }) => status === "over").reverse(),
      (contests) => contests.length > 0 && pastContests(page, contests),
    ),
    live(
      ({ acts = [] }) => acts.slice(0, SHOWN),
      (acts) =>
        acts.length > 0 &&
        card(t("club.acts"), actList(page, acts), viewButton(page, "view=acts", "acts", t("club.allActs"))),
    ),
  ];
}

/** @param {ClubPage} page */
export async function results(page) {
  const { t } = page.words;
  return card(
    t("club.results"),
    await pagedList(page, "/results?", ({ games }) => gameList(page, games), t("club.noResults")),
  );
}

/** @param {ClubPage} page */
export async function acts(page) {
  const { t } = page.words;
  return card(
    t("club.acts"),
    await pagedList(page, "/acts?", (answer) => actList(page, answer.acts), t("club.noActs")),
  );
}
