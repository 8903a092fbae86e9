import { h } from "../../table/dom.js";
import { initialOf } from "../../table/names.js";
import { field, select } from "../forms/controls.js";
import { teamsOf } from "./lobby-teams.js";

/** Gives up this device's own seat, or as the host frees another's. @param {import("../types.js").Room} room @param {number} seat */
export async function freeSeat({ view, seats, device, code }, seat, name = view.seats[seat].name) {
  const own = seats.seated().find((line) => line.view?.you === seat);
  const { lobbyName } = device.notes(code);
  if (own) {
    seats.leaving.add(own);
    // Another tab may hear that the seat has gone before this one does, and must not take that for a removal.
    device.note(code, { lobbyName: undefined });
  }
  try {
    await (own ?? seats.host())?.call("DELETE", `/seats/${seat}?name=${encodeURIComponent(name)}`);
    if (own) seats.remove(own);
  } catch (error) {
    device.note(code, { lobbyName });
    throw error;
  } finally {
    if (own) seats.leaving.delete(own);
  }
}

/** Returns the key of the words for a reserved seat's answer. @param {import("../../relay/types.js").RoomView["seats"][0]} seat */
function answerOf({ invited, reserved, standIn }) {
  // In a club's game, a seat that is declined stays.
  if (standIn === "resigned") return "seatResigned";
  return invited ? "invite.waiting" : reserved ? "reserved.notYet" : "reserved.accepted";
}

/**
 * Returns a lobby's seats as list items, under their teams if it has any: who has each, and a way to free it for those who may.
 * @param {import("../types.js").Room} room @param {import("../forms/controls.js").Controls} controls
 * @param {ReturnType<typeof import("./lobby-teams.js").teamSwapper>} swapper
 */
export function seatList(room, { button }, swapper) {
  const { view, seats } = room;
  const { t } = room.words;

  const n = view.capacity - view.seats.length;
  const vacant = n > 0 && h("li", "tp-empty", h("span", "tp-face"), h("span", "tp-hint", t("lobby.free", { n })));
  const teams = teamsOf(view);
  const items = view.seats.map((taken, seat) => {
    const name = room.nameOf(seat);
    const own = seats.mine().includes(seat);
    const here = own || view.present.includes(seat);
    const notes = taken.computer
      ? [t("lobby.computerAt", { level: t(`level.${taken.computer}`) })]
      : [
          view.start === "ready" && t(answerOf(taken)),
          own ? t("seatYou") : here ? t("seatHere") : !taken.reserved && t("seatAway"),
          view.hosts.includes(seat) && t("lobby.host"),
        ];
    const team = teams?.find((members) => members.includes(seat));
    const action = own ? "leave" : "remove";
    // A reserved seat can't be taken again, so giving one up has a button elsewhere that asks first.
    const mayFree = own ? view.start !== "ready" : seats.host();
    const freeing = mayFree && button(action, t(`lobby.${action}`), () => freeSeat(room, seat, taken.name), "tp-quiet");
    if (freeing && !own) freeing.setAttribute("aria-label", t("lobby.removeName", { name }));
    return h(
      "li",
      { "data-seat": seat, class: taken.reserved ? "tp-reserved" : null },
      h("span", { class: "tp-face", "aria-hidden": "true" }, initialOf(name)),
      h("span", "tp-grow", h("b", null, name), h("span", "tp-hint", notes.filter(Boolean).join(" · "))),
      !swapper.isChoosing() && freeing,
      team && seats.host() && view.seats.length > 2 && swapper.control(seat, team),
    );
  });
  const declined = view.chat
    .filter(({ event }) => event === "declined")
    .map(({ name }) => h("li", "tp-hint", t("event.declined", { name: room.nameOf(null, name) })));
  if (!teams) return [...items, ...declined, !(view.start === "ready" && view.locked) && vacant];
  const gap = () => h("li", "tp-empty", h("span", "tp-face"), h("span", "tp-hint", t("lobby.freeSeat")));
  const listed = teams.flatMap((team, index) => [
    h("li", "tp-team", t("teamName", { team: "ABC"[index] })),
    ...team.map((seat) => items[seat] ?? gap()),
  ]);
  const isEven = teams.flat().length === view.seats.length;
  return [...listed, ...declined, isEven && n > 0 && h("li", "tp-hint", t("lobby.anotherTeam"))];
}

/**
 * The host's list for choosing who goes first. The choice follows its player when seats are renumbered.
 * A lobby that starts by itself is told at once, and any other with the start.
 * @param {import("../types.js").Room} room @param {import("../forms/controls.js").Controls} controls
 */
export function firstSeatField(room, { run }) {
  const { t } = room.words;
  const list = select("first", []);
  /** @type {string | undefined} */
  let picked;
  let shown = "";
  const chosen = () => (list.value ? Number(list.value) : undefined);
  list.onchange = run(async () => {
    if (!room.view.start) picked = list.value ? room.nameOf(Number(list.value)) : undefined;
    else
      await room.seats
        .host()
        ?.call("PATCH", "", { first: chosen() ?? null })
        .catch(showAsItIs);
  });

  /** @param {unknown} error */
  function showAsItIs(error) {
    list.value = String(room.view.first ?? "");
    throw error;
  }

  function refresh() {
    const { seats, first, start } = room.view;
    const names = seats.map((_, seat) => room.nameOf(seat));
    // Replacing the options would close a list that is open.
    if (JSON.stringify([names, first]) === shown) return;
    shown = JSON.stringify([names, first]);
    const drawn = (start || first === undefined) && h("option", { value: "" }, t("form.first.drawn"));
    list.replaceChildren(
      ...(drawn ? [drawn] : []),
      ...names.map((name, seat) => h("option", { value: String(seat) }, name)),
    );
    const seat = picked && names.includes(picked) ? names.indexOf(picked) : first;
    if (seat !== undefined && seat in names) list.value = String(seat);
  }

  return { node: field(t("form.first"), list), refresh, chosen };
}
