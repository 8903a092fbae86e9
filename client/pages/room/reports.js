import { isolate } from "../../table/names.js";

/**
 * Returns a function that tells the page what has changed in a room since its last call.
 * @param {import("../types.js").Room} room
 */
export function reportChanges(room) {
  /** @type {Record<string, string>} */
  const told = {};

  /**
   * Emits an event if its detail has changed. With `once`, it does so once for that key, and when `again` changes.
   * @type {<K extends keyof import("../types.js").PageEvents>(type: K, detail: import("../types.js").PageEvents[K], once?: string, again?: unknown) => void}
   */
  function tell(type, detail, once, again) {
    const key = type + (once ?? "");
    const text = JSON.stringify(once ? [again] : detail);
    if (told[key] === text) return;
    told[key] = text;
    room.emit(type, detail);
  }

  return () => {
    const { code, view, seats, words } = room;
    const { status, toPlay } = view;
    const mine = toPlay !== null && seats.mine().includes(toPlay) && !view.seats[toPlay].standIn;
    const shown = view.seats.map((_, seat) => room.nameOf(seat));
    const players = view.seats.map(({ name }, seat) => name || words.t("page.player", { n: seat + 1 }));
    if (seats.live() && seats.known()) tell("address", { room: code, token: seats.first()?.token ?? null });
    for (const { token, view } of seats.seated()) {
      if (token) tell("joined", { room: code, seat: Number(view?.you), token }, token, view?.you);
    }
    tell("title", {
      title: words.t(mine ? "page.titleTurn" : "page.title", {
        players: isolate(view.title ?? "") || shown.join(", ") || code,
      }),
    });
    if (status === "playing") tell("started", { room: code, players }, code);
    if (status === "playing" || told.turn) tell("turn", { room: code, seat: toPlay, mine });
    if ((status === "over" && view.endedBy !== null) || status === "abandoned") {
      const { winners, endedBy, results } = view;
      tell("over", { room: code, winners, abandoned: status === "abandoned", endedBy, results }, code);
    }
  };
}
