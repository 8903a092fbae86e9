import { ballot, mayVote } from "./votes.js";

/** @typedef {import("../types.js").Room} Room */

const LONG_WAIT_MS = 120000;

/** What each room was last seen waiting for, and whether for long. @type {WeakMap<Room, {what: string, long: boolean}>} */
const waits = new WeakMap();

/** Whether this page has watched the room wait for the same thing for two minutes. @param {Room} room @param {string} what */
function hasWaitedLong(room, what) {
  if (waits.get(room)?.what !== what) {
    const wait = { what, long: false };
    waits.set(room, wait);
    setTimeout(() => {
      wait.long = true;
      if (waits.get(room) === wait) room.refresh();
    }, LONG_WAIT_MS);
  }
  return Boolean(waits.get(room)?.long);
}

/**
 * Returns what holds up a game whose host is away: each is a vote to offer, or where there are no votes, advice.
 * `key` names it, so that it can be dismissed.
 * @param {Room} room @returns {{key: string, text: string, vote?: ReturnType<typeof ballot>}[]}
 */
export function holdUps(room) {
  const { view, seats } = room;
  const { t } = room.words;
  const { toPlay, paused, present, hosts } = view;
  const mine = seats.mine();
  if (view.status !== "playing" || !mine.length || seats.host()) return [];
  const holder = toPlay === null || mine.includes(toPlay) ? undefined : view.seats[toPlay];
  const awaited = holder && !holder.computer && !holder.standIn && !holder.vacationUntil ? toPlay : null;
  const now = `${paused} ${toPlay} ${view.moves.length}`;
  const long = Boolean(paused || awaited !== null) && hasWaitedLong(room, now);
  if (!view.majority) {
    const hostAway = hosts.length > 0 && !hosts.some((seat) => present.includes(seat));
    const stuck = paused === "host" || (awaited !== null && !view.deadline && !present.includes(awaited));
    const text = `${t("vote.onlyHost")} ${t(view.sealed ? "vote.newRoom" : "vote.saveAndGoOn")}`;
    return hostAway && stuck && long ? [{ key: "advice", text }] : [];
  }
  if (!mayVote(room)) return [];
  const targets = new Set(view.majority.votes.flatMap(({ action, target }) => (action === "standIn" ? [target] : [])));
  // Someone whose page is open may have left it in the background, which only the relay knows.
  if (awaited !== null && !view.forfeitAfter && (long || hosts.includes(awaited) || !present.includes(awaited)))
    targets.add(awaited);
  const standIns = [...targets]
    .filter((seat) => !mine.includes(Number(seat)))
    .map((seat) => ({
      key: `standIn ${seat} ${now}`,
      text: t(hosts.includes(Number(seat)) ? "vote.standInHost" : "vote.standIn", { name: room.nameOf(seat) }),
      vote: ballot(room, "standIn", seat),
    }));
  const resume = { key: `resume ${now}`, text: t(`vote.resume.${paused}`), vote: ballot(room, "resume") };
  return paused ? [resume, ...standIns] : standIns;
}
