import { h } from "../../table/dom.js";

/** @import { ClubPage, Game, WholeContest } from "./types.js" */

/**
 * A cup as a tree that grows from its first round on the left to its final. On a phone it scrolls sideways, a round at a time.
 * @param {ClubPage} page @param {WholeContest} cup
 */
export function bracket(page, { rounds }) {
  const { t } = page.words;
  const games = new Map(rounds.flatMap((round) => round.games.map((game) => [game.id, game])));

  /** @param {Game} game @returns {HTMLElement} */
  function branch(game) {
    const players = game.seats.map(({ member }) =>
      h(
        "span",
        {
          "data-own": member !== null && member === page.club.you,
          "data-out": game.through !== null && member !== game.through,
        },
        member === null ? t("club.undecided") : page.name(member),
        member !== null && member === game.through && h("b", null, " ★"),
      ),
    );
    const feeders = game.seats.flatMap(({ winnerOf }) => games.get(Number(winnerOf)) ?? []);
    return h(
      "div",
      "club-branch",
      feeders.length > 0 && h("div", "club-feeders", feeders.map(branch)),
      h(
        "a",
        { class: "club-tie", href: page.address(`game=${game.id}`), "data-game": game.id, "data-status": game.status },
        players,
      ),
    );
  }

  const titles = rounds.map(({ round }) =>
    h("b", null, t(round === rounds.length ? "club.final" : "club.round", { n: round })),
  );
  const byes = rounds[0].byes;
  return [
    h("div", "club-bracket", h("div", "club-rounds", titles), rounds[rounds.length - 1].games.map(branch)),
    byes.length > 0 && h("p", "tp-hint", t("club.byes", { names: page.names(byes) })),
  ];
}
