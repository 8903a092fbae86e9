import { sideOf } from "../../rules/rules.js";
import { h } from "../../table/dom.js";
import { check, input, select } from "../forms/controls.js";
import { paint } from "../frame.js";

/** @typedef {import("../types.js").Room} Room */

/** The seats' names as a list in the reader's language. @param {Room} room @param {number[]} seats */
export const namesOf = (room, seats) =>
  new Intl.ListFormat(room.words.lang).format(seats.map((seat) => room.nameOf(seat)));

/**
 * The "To" of a chat line: everyone, my team, one person, or several. It shows only once the game has started, since
 * a lobby's seats are renumbered as people leave, and a line could reach the wrong one.
 * @param {Room} room @param {() => void} onChange
 */
export function recipientPicker(room, onChange) {
  const { t } = room.words;
  const node = h("div", "tp-to");
  const bySender = room.device.notes(room.code).writingTo ?? {};
  let drawn = "";

  /** The choice outlives the sheet and the page, so that a private exchange doesn't turn public. */
  function changed() {
    room.device.note(room.code, { writingTo: bySender });
    onChange();
  }

  function current() {
    const me = Number(room.view.you);
    const game = room.seats.lead?.game;
    const people = game
      ? [...room.view.seats.keys()].filter((seat) => seat !== me && !room.view.seats[seat].computer)
      : [];
    const team = game ? sideOf(game, me).filter((seat) => people.includes(seat)) : [];
    bySender[me] ??= { choice: "all", ticked: [] };
    return { me, people, team, state: bySender[me] };
  }

  /** The chosen seats, or undefined for everyone. @returns {number[] | undefined} */
  function to() {
    const { team, state } = current();
    if (state.choice === "all") return undefined;
    return state.choice === "team" ? team : state.choice === "some" ? state.ticked : [Number(state.choice)];
  }

  /** Chooses these seats, as a reply does. @param {number[]} seats */
  function choose(seats) {
    const { me, team, state } = current();
    state.ticked = [...new Set(seats)].filter((seat) => seat !== me).sort();
    const isTeam = String(state.ticked) === String(team);
    state.choice = isTeam ? "team" : state.ticked.length === 1 ? String(state.ticked[0]) : "some";
    drawn = "";
    changed();
  }

  function refresh() {
    const { me, people, team, state } = current();
    // A private choice stays in view when the host turns private lines off: the relay refuses the line and says why.
    const offered = people.length > 0 && (room.view.privateChat || state.choice !== "all");
    const now = JSON.stringify([me, offered, people.map((seat) => room.nameOf(seat))]);
    if (now === drawn) return;
    drawn = now;
    if (!offered) return paint(node);
    const options = [
      ["all", t("chat.everyone")],
      ...(team.length ? [["team", t("chat.team")]] : []),
      ...people.map((seat) => [String(seat), room.nameOf(seat)]),
      ...(people.length > 1 || state.choice === "some" ? [["some", t("chat.several")]] : []),
    ];
    const list = select("to", options, state.choice);
    const boxes = h("div", { class: "tp-row", hidden: state.choice !== "some" }, people.map(tick));
    list.onchange = () => {
      state.choice = list.value;
      boxes.hidden = state.choice !== "some";
      changed();
    };
    paint(node, h("label", null, t("chat.to"), list), boxes);

    /** @param {number} seat */
    function tick(seat) {
      const box = input(`to-${seat}`, { type: "checkbox", class: null, checked: state.ticked.includes(seat) });
      box.onchange = () => {
        state.ticked = people.filter((other) => (other === seat ? box.checked : state.ticked.includes(other)));
        changed();
      };
      return check(box, room.nameOf(seat));
    }
  }

  return { node, to, choose, refresh };
}
