import { RelayError } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { card, controls, field, hint, more } from "../forms/controls.js";
import { relay } from "../shell.js";
import { bracket } from "./bracket.js";
import { contestForms, gameForms } from "./organiser-forms.js";
import { describeSettings, gameList, gameStatus, gameTitle, memberLink, roomButton, viewButton } from "./pieces.js";
import { contestStage, rankingTable, standingsTable } from "./standings-table.js";

/** @import { Child, ClubPage, Contest, Game, Round } from "./types.js" */

/**
 * A league's rounds, each folded but for the one being played. A round is read only while it is open, since a long league
 * has thousands of games.
 * @param {ClubPage} page @param {Contest} league
 */
async function leagueRounds(page, { id, round: latest, roundCount, together }) {
  const { t } = page.words;
  const { run, problem } = controls(page.words);

  /** @param {number} round */
  async function fold(round) {
    const folded = more(`round-${round}`, t("club.round", { n: round }));
    const inside = /** @type {HTMLElement} */ (folded.lastElementChild);
    async function fill() {
      if (!folded.open || inside.firstChild) return;
      /** @type {{now: Round}} */
      const followed = await page.follow(`/contests/${id}/rounds/${round}`, () => folded.open);
      inside.append(
        page.live(
          () => followed.now,
          ({ games, byes }) => [
            gameList(page, games, false),
            byes.length > 0 && hint(t("club.resting", { names: page.names(byes) })),
          ],
        ),
      );
    }
    folded.open = round === (together ? 1 : latest);
    await fill();
    folded.ontoggle = run(fill);
    return folded;
  }

  return [h("div", null, await Promise.all(Array.from({ length: roundCount }, (_, n) => fold(n + 1)))), problem];
}

/** The tag that shows a contest's standings on another site. @type {(page: ClubPage, id: number) => HTMLElement} */
function embedOffer({ club, words: { t } }, id) {
  const tag = `<script src="${relay}embed.js"></script>\n<tenka-standings club="${club.club}" contest="${id}"></tenka-standings>`;
  const box = h(
    "textarea",
    { class: "tp-input", name: "tag", readonly: true, rows: 5, onfocus: () => box.select() },
    tag,
  );
  return more("embed", t("club.embed"), club.public ? field(t("club.embedLabel"), box) : hint(t("club.embedPrivate")));
}

/** A league or a cup: its standings, its games and its rules. @type {(page: ClubPage, id: number) => Promise<Child>} */
export async function contest(page, id) {
  const { words, live } = page;
  const { t } = words;
  const { button, problem } = controls(words);
  const now = () => page.club.contests[id - 1];
  if (!now()) throw new RelayError({ error: "not_found", reason: "noSuchContest" });
  const { title, kind, settings, points } = now();
  const stage = live(() => contestStage(words, now()), hint);
  const standings = live(
    () => now().standings,
    (rows) => standingsTable(words, rows, (row) => memberLink(page, row.id), page.club.you),
  );
  const csv = button("csv", t("club.csv"), () => page.download(`/contests/${id}/standings.csv`, "standings.csv"));
  const cup = kind === "cup" && card(title, stage, bracket(page, await page.follow(`/contests/${id}`)));
  if (cup) cup.classList.add("club-wide");
  const forms = live(
    ({ members }) => [
      now().status,
      page.club.organiser && members.length,
      now()
        .standings.flatMap((row) => [row.withdrawn, row.replacedBy])
        .filter(Boolean).length,
    ],
    () => {
      const offered = now().status === "playing" && contestForms(page, now());
      return offered && card(t(page.club.organiser ? "club.organise" : "club.yourEntry"), offered);
    },
  );
  return [
    cup,
    card(
      cup ? t("club.standings") : title,
      !cup && stage,
      standings,
      csv,
      problem,
      page.club.organiser && embedOffer(page, id),
    ),
    !cup && card(t("club.games"), await leagueRounds(page, now())),
    card(
      t("club.rules"),
      h("p", null, t("club.pointsRule", points)),
      h("p", null, t(`club.tieRule.${kind}`)),
      hint(describeSettings(page, settings)),
    ),
    forms,
  ];
}

/** @type {(page: ClubPage, game: Game) => HTMLElement} */
function seatsTable(page, { seats, contest }) {
  const { t } = page.words;
  const placed = seats.some(({ place }) => place);
  const rows = [...seats]
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map((seat) => {
      const notes = [
        seat.withdrawn
          ? t("club.withdrawn")
          : seat.forfeited
            ? t("club.forfeited")
            : seat.resigned && t("club.resigned"),
        seat.standInTurns && t("club.standInTurns", { n: seat.standInTurns }),
        placed && !seat.rated && t("club.unrated"),
      ];
      return {
        rank: seat.place ?? "–",
        name: [
          seat.member === null ? t("club.undecided") : memberLink(page, seat.member),
          h("small", null, notes.filter(Boolean).join(" · ")),
        ],
        figures: placed && contest ? [seat.points] : [],
        own: seat.member !== null && seat.member === page.club.you,
      };
    });
  const columns = [t("club.column.player"), ...(placed && contest ? [t("club.column.points")] : [])];
  return rankingTable(t("club.games"), columns, rows);
}

/** One of a club's games: who played, how it ended, and an organiser's ruling. @type {(page: ClubPage, id: number) => Promise<Child>} */
export async function game(page, id) {
  const { t } = page.words;
  /** @type {{now: Game}} */
  const followed = await page.follow(`/games/${id}`);
  const { contest } = followed.now;
  const about = page.live(
    () => followed.now,
    (now) => [
      hint(`${t("club.gameNumber", { n: id })} · ${gameStatus(page, now)}`),
      seatsTable(page, now),
      roomButton(page, now),
    ],
  );
  const forms = page.live(
    () => followed.now.status,
    (status) =>
      page.club.organiser && status !== "scheduled" && card(t("club.organise"), gameForms(page, followed.now)),
  );
  const back =
    contest !== null && viewButton(page, `contest=${contest}`, "contest", t(`club.open.${followed.now.kind}`));
  return [card(gameTitle(page, followed.now), about, back), forms];
}
