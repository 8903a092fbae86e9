import { h } from "../../table/dom.js";

/** @import { ClubPage, Game, Round, WholeContest } from "./types.js" */

/**
 * A cup's bracket. On a phone it scrolls sideways, and opens at the round that is being played and the one before.
 * @param {ClubPage} page @param {{now: WholeContest}} cup
 */
export function bracket(page, cup) {
  const scroller = page.live(
    () => cup.now.rounds,
    (rounds) => tree(page, rounds),
  );
  scroller.className = "club-bracket";
  const onceShown = new ResizeObserver(() => {
    const titles = scroller.querySelectorAll(".club-rounds>b");
    const left = (/** @type {number} */ n) => titles[n].getBoundingClientRect().left;
    scroller.scrollLeft = left(Math.max(0, cup.now.round - 2)) - left(0);
    if (scroller.isConnected) onceShown.disconnect();
  });
  onceShown.observe(scroller);
  const byes = page.live(
    () => cup.now.rounds[0].byes,
    (ids) => ids.length > 0 && h("p", "tp-hint", page.words.t("club.byes", { names: page.names(ids) })),
  );
  return [scroller, byes];
}

/** The games as a tree, from the first round on the left to the final. @param {ClubPage} page @param {Round[]} rounds */
function tree(page, rounds) {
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
        member !== null && member === game.through && "★ ",
        member === null ? t("club.undecided") : page.name(member),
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
  return [h("div", "club-rounds", titles), rounds[rounds.length - 1].games.map(branch)];
}
