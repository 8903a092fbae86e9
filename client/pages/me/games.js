import { gamesCard } from "../games/card.js";

/** Each new list is passed on to the other sections. @param {import("./sections.js").MePage} page */
export function myGamesCard({ frame, words, games, onRefresh, listeners }) {
  const card = gamesCard(frame, words, (latest) => {
    const { me } = Object.assign(games, latest);
    return me && Promise.all(listeners.map((listener) => listener(me)));
  });
  card.show(games);
  onRefresh(card.refresh);
  return card.node;
}
