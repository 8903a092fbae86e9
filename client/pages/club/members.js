import { h, svg } from "../../table/dom.js";
import { card, controls, hint } from "../forms/controls.js";
import { pageAddress } from "../shell.js";
import { dateOf, gameList, memberLink, pagedList } from "./pieces.js";
import { rankingTable } from "./standings-table.js";

/** @import { Child, ClubPage, Member, View } from "./types.js" */

const FIRST_RATING = 1500;
const [WIDTH, HEIGHT] = [320, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 312, 10, 126];

/** @type {(member: Member) => string} */
const ratingOf = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/**
 * Members by rating, with those who have no rated game last.
 * @param {ClubPage} page @param {Member[]} members @param {number} [most] The viewer is shown beyond these.
 */
export function ratingsTable(page, members, most = Infinity) {
  const { t } = page.words;
  const ranked = [...members].sort((a, b) => Math.sign(b.ratedGames) - Math.sign(a.ratedGames) || b.rating - a.rating);
  const rows = ranked.map((member) => ({
    rank: member.ratedGames ? ranked.findIndex(({ rating }) => rating === member.rating) + 1 : "–",
    name: [memberLink(page, member.id), member.organiser && h("small", null, t("club.organiser"))],
    figures: [member.games, h("b", null, ratingOf(member))],
    own: member.id === page.club.you,
  }));
  const columns = ["player", "games", "rating"].map((column) => t(`club.column.${column}`));
  const shown = rows.filter(({ own }, n) => n < most || own);
  return rankingTable(t("club.ratings"), columns, shown);
}

/** @type {View} */
export function members(page) {
  const { t } = page.words;
  const { button, problem } = controls(page.words);
  return card(
    t("club.ratings"),
    page.live(
      (club) => club.members,
      (all) => ratingsTable(page, all),
    ),
    hint(t("club.ratingsNote")),
    button("csv", t("club.csv"), () => page.download("/ratings.csv", "ratings.csv")),
    problem,
  );
}

/** A rating after each of a member's games. @type {(page: ClubPage, history: {time: number, rating: number}[]) => Node} */
function ratingChart(page, history) {
  const ratings = [FIRST_RATING, ...history.map(({ rating }) => rating)];
  const [low, high] = [
    Math.floor(Math.min(...ratings) / 50 - 0.2) * 50,
    Math.ceil(Math.max(...ratings) / 50 + 0.2) * 50,
  ];
  const x = (/** @type {number} */ n) => LEFT + ((RIGHT - LEFT) * n) / history.length;
  const y = (/** @type {number} */ rating) => BOTTOM - ((BOTTOM - TOP) * (rating - low)) / (high - low);
  const grid = [low, (low + high) / 2, high].flatMap((rating) => [
    svg("path", { d: `M${LEFT} ${y(rating)}H${RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(rating) + 4, "text-anchor": "end" }, rating),
  ]);
  const last = history[history.length - 1];
  const label = page.words.t("club.chart", {
    low: Math.round(Math.min(...ratings)),
    high: Math.round(Math.max(...ratings)),
  });
  return svg(
    "svg",
    { class: "club-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    grid,
    svg("text", { x: LEFT, y: HEIGHT - 6 }, dateOf(page, history[0].time)),
    svg("text", { x: RIGHT, y: HEIGHT - 6, "text-anchor": "end" }, dateOf(page, last.time)),
    svg("polyline", { points: ratings.map((rating, n) => `${x(n)},${y(rating)}`).join(" ") }),
    svg("circle", { cx: RIGHT, cy: y(last.rating), r: 4 }),
  );
}

/** One member's rating and results, and what may be done about them. @type {(page: ClubPage, id: number) => Promise<Child>} */
export async function member(page, id) {
  const { t } = page.words;
  const { button, drastic, problem } = controls(page.words);
  const path = `/members/${id}`;
  /** @type {{now: Member & {gone: boolean, history: {time: number, rating: number}[]}}} */
  const followed = await page.follow(path);
  const name = page.name(id);

  async function remove() {
    await page.call("DELETE", path);
    location.assign(id === page.club.you ? pageAddress("c") : page.address("view=members"));
  }

  /** @param {typeof followed.now} one */
  function actions(one) {
    const { organiser, you } = page.club;
    const promote = () => page.change("PATCH", path, { organiser: !one.organiser });
    const role = one.organiser ? "demote" : "promote";
    const going = id === you ? "leave" : "remove";
    return [
      organiser &&
        (id === you
          ? drastic("stepDown", t("club.stepDown"), t("club.stepDownWarning"), promote)
          : button(role, t(`club.${role}`), promote)),
      (organiser || id === you) && drastic(going, t(`club.${going}`), t(`club.${going}Warning`, { name }), remove),
    ];
  }

  const about = page.live(
    ({ organiser }) => ({ ...followed.now, byOrganiser: organiser }),
    (one) => [
      h("p", "club-rating", ratingOf(one)),
      hint(
        [
          t("club.gameCount", { n: one.games }),
          one.provisional && t("club.provisional"),
          one.organiser && t("club.organiser"),
          one.gone && t("club.gone"),
        ]
          .filter(Boolean)
          .join(" · "),
      ),
      one.ratedGames > 0 && ratingChart(page, one.history),
      !one.gone && actions(one),
    ],
  );
  const games = await pagedList(
    page,
    `/results?member=${id}&`,
    (answer) => gameList(page, answer.games),
    t("club.noResults"),
  );
  return [card(name, about, problem), card(t("club.results"), games)];
}
