import { sideOf } from "../../rules/rules.js";

/** @typedef {import("../types.js").Room} Room */

/**
 * Returns what this device's players should know of who has left a game that goes on, or soon may. `key` names each, so
 * that it can be dismissed. With `leave` they have nothing left to play for, and `winners` have nobody left to beat.
 * @param {Room} room @returns {{key: string, text: string, leave?: boolean, winners?: readonly number[]}[]}
 */
export function departures(room) {
  const { view, seats } = room;
  const { t, lang } = room.words;
  const { results, forfeitAfter = 0 } = view;
  const game = seats.lead?.game;
  if (view.status !== "playing" || !game || !results) return [];
  const mine = seats.mine();
  const all = [...view.seats.keys()];
  const gaveUp = all.filter((seat) => view.seats[seat].standIn === "resigned");
  const playing = all.filter((seat) => !game.out[seat] && !gaveUp.includes(seat));
  const leave = !playing.some((seat) => mine.includes(seat));

  /** @type {ReturnType<typeof departures>} */
  const told = mine.flatMap((seat) => {
    const [name, { place, forfeited }, { lateTurns }] = [room.nameOf(seat), results[seat], view.seats[seat]];
    if (place) {
      const how = t(`left.${forfeited ? "forfeited" : gaveUp.includes(seat) ? "resigned" : "out"}`, { name });
      const settled = gaveUp.includes(seat) && (view.walkover || forfeitAfter);
      const worst = t(settled ? "left.place" : "left.placeAtWorst", { place, of: all.length });
      return [{ key: `left ${seat}`, text: [how, worst, leave ? t("left.mayGo") : ""].join(t("sentenceGap")), leave }];
    }
    if (game.out[seat] && view.table.rules?.teams) {
      const text = [t("left.outOfTeam", { name }), leave ? t("left.mayGo") : ""].join(t("sentenceGap"));
      return [{ key: `out ${seat}`, text, leave }];
    }
    if (!lateTurns || !playing.includes(seat)) return [];
    const n = forfeitAfter - lateTurns;
    return [{ key: `late ${seat} ${n}`, text: t(n > 1 ? "left.lateTurns" : "left.lastChance", { name, n }) }];
  });

  const winners = playing.length ? sideOf(game, playing[0]) : [];
  if (!leave && gaveUp.length && playing.every((seat) => winners.includes(seat))) {
    const rivals = gaveUp.filter((seat) => !winners.includes(seat));
    const names = new Intl.ListFormat(lang).format(rivals.map((seat) => room.nameOf(seat)));
    const next = t(seats.host() ? "left.playOnOrEnd" : view.hosts.length ? "left.playOnOrAsk" : "left.playOn");
    told.push({ key: "unopposed", text: [t("left.unopposed", { names }), next].join(t("sentenceGap")), winners });
  }
  return told;
}
