import { duration } from "../forms/choices.js";
import { seatsLacking } from "./lobby-teams.js";

/** @typedef {import("../types.js").Room} Room */

/** Returns the sentences that say what the lobby is waiting for, if any. @param {Room} room */
export function waitingFor(room) {
  const { view, seats, options, words } = room;
  const { t } = words;
  const lacking = seatsLacking(view);
  const seated = seats.mine().length > 0;
  if (view.start) return selfStarting(room).filter(Boolean).join(" ");
  if (view.startsAt && !lacking) return t("lobby.soon");
  if (seats.host()) {
    if (lacking) return t(view.table.rules?.teams ? "lobby.needTeams" : "lobby.needTwo", { n: lacking });
    return seated ? "" : t("lobby.unseated");
  }
  if (!seated && !options.tv && view.seats.length >= view.capacity) return t("lobby.full");
  if (!seated && !options.tv && view.locked) return t("lobby.locked");
  if (view.majority?.hostGone) return t(lacking ? "vote.computer" : "vote.start");
  // With no host at the table, it may be a site that starts the game.
  if (!view.hosts.length) return t("lobby.notStarted");
  if (view.hosts.some((seat) => view.present.includes(seat))) return t("lobby.waiting");
  if (view.majority) return t("lobby.hostAway", { time: duration(words.lang, view.majority.waitSeconds) });
  return `${t("lobby.onlyHost")} ${t("vote.newRoom")}`;
}

/** Returns what a lobby that starts by itself waits for, and until when. @param {Room} room */
function selfStarting(room) {
  const { view, seats, options, words } = room;
  const { t, lang } = words;
  const n = view.capacity - view.seats.length;
  if (view.start === "full" && !n) return [t("lobby.soon")];
  const names = view.seats.flatMap(({ reserved }, seat) => (reserved ? [room.nameOf(seat)] : []));
  const format = /** @type {const} */ ({
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const date =
    view.startsAt &&
    new Date(view.startsAt).toLocaleString(navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang, format);
  const short = seats.host() ? "reserved.shortYou" : view.hosts.length ? "reserved.shortHost" : "reserved.short";
  return [
    view.start === "full" && t("lobby.whenFull"),
    names.length > 0 && t("reserved.waiting", { names: new Intl.ListFormat(lang).format(names) }),
    view.start === "ready" && n > 0 && (!names.length || seats.host()) && t(short),
    date && t(view.start === "full" ? "lobby.startsBy" : "reserved.startsAt", { date }),
    view.majority?.hostGone && seats.mine().length > 0 && t(seatsLacking(view) ? "vote.computer" : "vote.start"),
    view.locked && !seats.first() && !options.tv && t("lobby.locked"),
  ];
}
