import { createRoom, readRoom } from "../../relay/calls.js";
import { RelayError } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { shownNames } from "../../table/names.js";
import { openDevice } from "../device.js";
import { LEVELS } from "./choices.js";
import { check, controls, field, hint, input, more, row, select, stack } from "./controls.js";
import { kindField } from "./game-kinds.js";
import { takeSeat } from "./join.js";
import { checkedName, nameInput } from "./name-field.js";
import { namedPlayers } from "./named-players.js";
import { paceFields } from "./pace-fields.js";
import { keepReserved } from "./reserved.js";
import { fileField, tableFields } from "./table-fields.js";

/** @import { LookOptions, Preset, RoomOptions } from "../types.js" */
/** @typedef {LookOptions & Pick<RoomOptions, "onEvent"> & {preset?: Preset}} NewRoomOptions */

const MOST_SEATS = 6;

/** @param {File} file */
async function readSavedFile(file) {
  const [{ readSaved }, { tenkaExported }] = await Promise.all([
    import("../../rules/load.js"),
    import("../../rules/saved.js"),
    import("../../rules/all-maps.js"),
  ]);
  const read = readSaved(new Uint8Array(await file.arrayBuffer()));
  if (read.refusal) throw new RelayError({ error: "bad_request", ...read.refusal });
  return tenkaExported(read.game);
}

/**
 * Returns the form that makes a room. It keeps the maker's seat on this device, then fires `created`.
 * @param {NewRoomOptions} options @param {import("../words.js").Words} words
 * @param {{maps: {key: string, name: any}[], siteKeyRequired: boolean}} about What `GET /api/relay` said.
 */
export function newRoomForm(options, words, about) {
  const { relay, preset } = options;
  const { t } = words;
  const device = openDevice(options);
  const { form, submit, problem } = controls(words, (error) => options.onEvent?.("error", error));
  const name = nameInput(device.preferences().name);
  const title = input("title", { maxlength: 60, autocomplete: "off", dir: "auto" });
  const pace = paceFields(words, preset?.turnSeconds);
  const kind = kindField(words, pace);
  const guests = namedPlayers(words, MOST_SEATS);
  const walkover = h("input", { type: "checkbox", name: "walkover", checked: true });
  const sealed = h("input", { type: "checkbox", name: "sealed", checked: preset?.sealed });
  const majority = h("input", { type: "checkbox", name: "majority", checked: true });
  const siteKey = input("siteKey", { type: "password", required: true, autocomplete: "off" });
  const table = tableFields(words, about.maps, preset);
  const saved = fileField("gameFile", t("form.gameFile"), t("form.gameFileNote"), readSavedFile, words, showSaved);
  const savedSeats = stack();
  /** The fields that a saved game has no use for. */
  const fresh = {
    name: field(t("form.name"), name, t("form.nameNote")),
    kind: kind.node,
    table: table.basic,
    guests: guests.node,
    rules: stack(check(sealed, t("form.sealed"), t("form.sealedNote")), table.extra),
  };

  function showSaved() {
    const holders = [
      ["me", t("form.holder.me")],
      ["friend", t("form.holder.friend")],
    ];
    const choices = [
      ...holders,
      ...LEVELS.map((level) => [level, t("form.holder.computer", { level: t(`level.${level}`) })]),
    ];
    const seats = shownNames(saved.value?.players ?? [], t("page.player")).map((player, seat) =>
      field(player, select(`holder${seat}`, choices, seat ? "friend" : "me")),
    );
    savedSeats.replaceChildren(...(seats.length ? [row(seats), hint(t("form.holder.note"))] : []));
    for (const fields of Object.values(fresh)) fields.hidden = Boolean(saved.value);
    kind.describe();
  }

  /** @param {Record<string, unknown>} body */
  async function create(body) {
    const habits = { majority: majority.checked || undefined, walkover: walkover.checked || undefined };
    const asked = { ...body, ...pace.read(), ...habits, title: title.value.trim() || undefined };
    const made = await createRoom(relay, asked, { token: siteKey.value });
    device.keep({ room: made.room, token: made.hostToken });
    return made;
  }

  async function goOn() {
    const holders = [...savedSeats.querySelectorAll("select")].map((choice) => choice.value);
    const computers = holders.map((holder) => (LEVELS.includes(holder) ? holder : null));
    const made = await create({ game: saved.value, computers });
    for (const [seat, token] of made.tokens.entries()) {
      if (token && holders[seat] === "me") device.keep({ room: made.room, token });
    }
    return { ...made, token: made.tokens[holders.indexOf("me")] ?? made.hostToken };
  }

  async function openLobby() {
    const chosen = name.value.trim() && checkedName(words, name);
    const others = guests.read(chosen);
    const game = { ...(await table.read()), sealed: sealed.checked || undefined };
    if (chosen) device.prefer({ name: chosen });
    if (others.length) {
      const players = chosen ? [{ name: chosen, host: true }, ...others] : others;
      const made = await create({ ...game, players, start: "ready" });
      return { ...made, token: await keepReserved(relay, device, made, chosen ? 0 : -1) };
    }
    const made = await create({ ...game, seats: MOST_SEATS });
    const { room, hostToken } = made;
    if (!chosen) return { ...made, token: hostToken };
    try {
      const commitment = sealed.checked ? (await readRoom(relay, room)).sealed.commitment : undefined;
      const token = await takeSeat(relay, device, { room, name: chosen, commitment, hostToken });
      device.keep({ room, token: hostToken, spare: true });
      device.keep({ room, token });
      return { ...made, token };
    } catch {
      // The room exists, and its lobby offers the seat again.
      return { ...made, token: hostToken };
    }
  }

  async function make() {
    await saved.reading;
    const made = await (saved.value ? goOn() : openLobby());
    options.onEvent?.("created", made);
  }

  const node = form(
    make,
    fresh.name,
    row(fresh.kind, pace.basic),
    kind.note,
    fresh.table,
    more(
      "more",
      t("form.more"),
      field(t("form.roomTitle"), title),
      fresh.guests,
      pace.extra,
      fresh.rules,
      check(walkover, t("form.walkover"), t("form.walkoverNote")),
      check(majority, t("form.majority"), t("form.majorityNote")),
      saved.node,
      savedSeats,
    ),
    about.siteKeyRequired && field(t("form.siteKey"), siteKey, t("form.siteKeyNote")),
    submit("create", t("form.create")),
    problem,
  );
  node.onchange = kind.describe;
  kind.describe();
  return node;
}
