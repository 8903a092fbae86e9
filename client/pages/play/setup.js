import { createRoom } from "../../relay/calls.js";
import { RelayError } from "../../relay/request.js";
import { TENKA_MAPS } from "../../rules/all-maps.js";
import { mapName } from "../../rules/map.js";
import { tenkaExported } from "../../rules/saved.js";
import { h } from "../../table/dom.js";
import { findLookAlike, shownNames } from "../../table/names.js";
import { LEVELS } from "../forms/choices.js";
import { check, controls, field, hint, more, select } from "../forms/controls.js";
import { checkedName, nameInput } from "../forms/name-field.js";
import { tableFields } from "../forms/table-fields.js";
import { device, relay, roomAddress } from "../shell.js";

/** @typedef {import("../words.js").Words} Words */

const COMPUTER_NAMES = ["Hoshi", "Kaze", "Yama", "Umi", "Sora", "Mori"];

/**
 * Makes a room, keeps the host's token and these seats', and goes there.
 * @param {Record<string, unknown>} body @param {number[]} seats
 * @param {(address: string) => void} [onMade] Gets the room's address, with no token, before the page is left.
 */
async function goToRoom(body, seats, onMade) {
  const { room, hostToken, tokens } = await createRoom(relay, { ...body, majority: true });
  const mine = seats.map((seat) => String(tokens[seat]));
  for (const token of [hostToken, ...mine]) device.keep({ room, token });
  device.note(room, { taken: mine[0] });
  onMade?.(roomAddress(room));
  location.assign(roomAddress(room, mine[0] ?? hostToken));
}

/**
 * The form for a game on this device. Only the classic computer plays here, so a stronger one opens a room.
 * @param {Words} words @param {(options: import("../../ui.js").TenkaGameOptions) => Promise<void>} deal
 */
export function newGameForm(words, deal) {
  const { t, lang } = words;
  const { form, submit, problem } = controls(words);
  const maps = Object.entries(TENKA_MAPS).map(([key, map]) => ({ key, name: mapName(map, lang) }));
  const table = tableFields(words, maps);
  const note = h("p", { class: "tp-hint", role: "status" });
  const kinds = [
    ["person", t("local.person")],
    ...LEVELS.map((level) => [level, t("form.holder.computer", { level: t(`level.${level}`) })]),
    ["", t("local.nobody")],
  ];
  const seats = COMPUTER_NAMES.map((computerName, seat) => {
    const n = seat + 1;
    const kind = select(`kind${seat}`, kinds, ["person", "classic", "classic"][seat] ?? "");
    const value = seat ? "" : (device.preferences().name ?? t("local.you"));
    const name = nameInput(value, { name: `name${seat}`, "aria-label": t("local.name", { n }) });
    kind.setAttribute("aria-label", t("local.seat", { n }));
    return { kind, name, computerName, node: h("div", "tp-pair", kind, name) };
  });
  const needsRelay = () => seats.some(({ kind }) => LEVELS.indexOf(kind.value) > 0);

  function refresh() {
    const last = seats.map(({ kind }) => kind.value !== "").lastIndexOf(true);
    for (const [seat, { kind, name, computerName, node }] of seats.entries()) {
      node.hidden = seat > last + 1;
      name.hidden = !kind.value;
      name.placeholder = kind.value === "person" ? t("page.player", { n: seat + 1 }) : computerName;
    }
    note.textContent = needsRelay() ? t("local.stronger") : "";
  }

  async function start() {
    const taken = seats.filter(({ kind }) => kind.value);
    if (taken.length < 2) throw new RelayError({ error: "too_few" });
    const chosen = await table.read();
    const computers = taken.map(({ kind }) => kind.value !== "person");
    const typed = taken.map(({ name }) => name.value);
    const spare = COMPUTER_NAMES.filter((name) => !findLookAlike(name, typed));
    /** @type {string[]} */
    const players = [];
    for (const [seat, { name, computerName }] of taken.entries()) {
      const free = [computerName, ...spare].find((other) => spare.includes(other) && !players.includes(other));
      players.push(name.value.trim() ? checkedName(words, name, players) : computers[seat] ? (free ?? "") : "");
    }
    if (!needsRelay()) return deal({ ...chosen, players, computers });
    const seated = taken.map(({ kind }, seat) => (computers[seat] ? { computer: kind.value } : players[seat]));
    const people = [...computers.keys()].filter((seat) => !computers[seat]);
    await goToRoom({ ...chosen, players: seated }, people);
  }

  refresh();
  const node = form(
    start,
    seats.map((seat) => seat.node),
    table.basic,
    more("more", t("form.more"), table.extra),
    note,
    submit("deal", t("local.start")),
    problem,
  );
  node.onchange = refresh;
  return node;
}

/**
 * The form that carries the game on the table into a room.
 * @param {Words} words @param {ReturnType<typeof import("../../local/mount.js").mountLocal>} local
 */
export function moveForm(words, { handle: table, movedTo, pointTo }) {
  const { t } = words;
  const { form, submit, problem } = controls(words);
  const computers = table.computers();
  const people = [...computers.keys()].filter((seat) => !computers[seat]);
  const boxes = people.map((seat, n) => h("input", { type: "checkbox", name: `stay${seat}`, checked: n === 0 }));
  const names = shownNames(table.game().players, t("page.player"));
  // On other people's phones, a player called "You" would read as themselves.
  const unnamed = table.game().players.findIndex((old) => old === t("local.you") || old === "You");
  const name = nameInput(device.preferences().name);

  async function move() {
    // Another tab may have moved the game while this form was open.
    if (movedTo()) return location.assign(String(movedTo()));
    const game = tenkaExported(table.game());
    const others = game.players.filter((_, seat) => seat !== unnamed);
    const players = game.players.map((old, seat) => (seat === unnamed ? checkedName(words, name, others) : old));
    const body = { game: { ...game, players }, computers: computers.map((computer) => (computer ? "classic" : null)) };
    const staying = people.filter((_, n) => boxes[n].checked);
    await goToRoom(body, staying, pointTo);
  }

  return form(
    move,
    unnamed >= 0 && field(t("form.name"), name),
    h("p", null, t("local.moveNote")),
    people.map((seat, n) => check(boxes[n], names[seat])),
    hint(t("form.holder.note")),
    submit("move", t("local.move")),
    problem,
  );
}
