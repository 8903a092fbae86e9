// The parts of a room's panels that use the player's key. Only the relay's own page loads them, and never in a frame.
import { callRelay } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { addressInput, controls, field, hint, row, select, stack } from "../forms/controls.js";
import { checkedName, nameInput } from "../forms/name-field.js";
import { paint } from "../frame.js";
import { callAsPlayer, createPlayer, currentPlayer, forgetPlayer, keptPlayer } from "../player/account.js";
import { channelParts } from "../player/channels.js";
import { requirePlayer } from "../player/require-player.js";
import { addSeat } from "../player/sync.js";
import { pageAddress, relay } from "../shell.js";

/** @import { PlayerPanel, Room } from "../types.js" */

/** Returns the name that this device's player would be made with, if one is known. @param {Room} room */
const knownName = ({ view, seats, device }) => view.seats[seats.mine()[0]]?.name.trim() || device.preferences().name;

/** Fetches the words, and returns what the relay can send. @param {Room} room */
async function getReady({ words }) {
  return (await Promise.all([callRelay(relay, "GET", "api/relay"), words.need("channels", "games", "player")]))[0];
}

/** Makes the device's one seat here its player's, and first the player if there is none. @param {Room} room */
async function takeSeatAsPlayer(room) {
  const isNew = !currentPlayer();
  if (isNew) await createPlayer(knownName(room) ?? room.nameOf(room.seats.mine()[0]), room.words.lang);
  const token = String(room.seats.seated()[0].token);
  if (keptPlayer()?.tokens.includes(token)) return;
  await addSeat({ room: room.code, token }).catch(async (error) => {
    // The seat has a player already, who must sign in here. A second, empty one would only be in their way.
    if (isNew && error.reason === "seatOfAnother") {
      await callAsPlayer("DELETE", "api/me");
      forgetPlayer({ keepSeats: true });
    }
    throw error;
  });
  room.refresh();
}

/** Notifications for all the player's games. @type {PlayerPanel} */
export async function notices(room) {
  const { t } = room.words;
  const [line] = room.seats.seated();
  const [about, own] = await Promise.all([getReady(room), line.call("GET", `/seats/${line.view?.you}/notices`)]);
  const link = h("a", { class: "tp-button", href: pageAddress("me"), "data-do": "me" });
  if (own.player && !currentPlayer()) {
    link.textContent = t("channels.signIn");
    return { node: stack(h("p", { class: "tp-good", role: "status" }, t("channels.toldAlready")), link) };
  }
  const { button, problem } = controls(room.words);
  const [head, foot] = [stack(), stack()];
  const add = button("add-game", t("channels.addGame"), () => takeSeatAsPlayer(room).then(parts.load), "tp-primary");
  link.textContent = t("channels.myPage");
  const parts = channelParts(room.words, about, {
    prepare: () => takeSeatAsPlayer(room),
    onChange(channels) {
      const isOn = channels?.email || channels?.push.length;
      const isLeftOut = isOn && !own.player && !keptPlayer()?.tokens.includes(String(line.token));
      paint(head, h("p", null, t(isLeftOut ? "channels.leftOut" : "channels.once")), isLeftOut && add, problem);
      paint(foot, channels && link);
    },
  });
  await parts.load();
  return { node: stack(head, parts.nodes, foot) };
}

/** The host's ways to have the relay invite someone to a seat. @type {PlayerPanel} */
export async function invitations(room) {
  const { words, seats, code } = room;
  const { t, lang } = words;
  const about = await getReady(room);
  /** @type {{contact: string, name: string}[]} */
  const contacts = currentPlayer() ? (await callAsPlayer("GET", "api/me/contacts")).contacts : [];
  const { button, form, submit, problem } = controls(words);
  const [name, address, place] = [
    nameInput("", { name: "guest-name", autocomplete: "off" }),
    addressInput("guest-address"),
    select("guest-seat", []),
  ];
  address.autocomplete = "off";
  const [placeField, nameField] = [field(t("invite.seat"), place), field(t("invite.name"), name)];
  const [list, asking, said] = [h("ul", "tp-list"), stack(), h("p", { class: "tp-good", role: "status" })];
  /** @type {Set<string>} */
  const invited = new Set();
  let drawn = "";

  /** Returns the reserved seat that is chosen, or nothing for a free one. */
  const chosenSeat = () =>
    place.value ? { seat: Number(place.value), name: room.view.seats[Number(place.value)].name } : null;

  /** @param {{contact?: string, address?: string, name?: string}} whom */
  async function invite(whom) {
    const wish = { room: code, token: seats.host()?.token, lang, ...whom, ...chosenSeat() };
    said.textContent = "";
    if (!currentPlayer()) {
      const own = knownName(room);
      await (own ? createPlayer(own, lang) : requirePlayer(words, asking));
      room.refresh();
    }
    await callAsPlayer("POST", "api/me/invitations", wish);
    said.textContent = t(whom.contact ? "invite.told" : "invite.mailed", { address: whom.address ?? "" });
  }

  async function inviteAddress() {
    const others = room.view.seats.map((seat) => seat.name);
    await invite({ address: address.value.trim(), name: chosenSeat()?.name ?? checkedName(words, name, others) });
    name.value = address.value = "";
  }

  /** @param {typeof contacts[0]} known */
  function entry({ contact, name }) {
    const pick = button("invite-contact", t("invite.send"), async () => {
      await invite({ contact });
      invited.add(contact);
      refresh();
    });
    pick.ariaLabel = t("invite.named", { name });
    return h(
      "li",
      { "data-contact": contact },
      h("b", "tp-grow", h("bdi", null, name)),
      invited.has(contact) ? h("span", "tp-hint", t("invite.invited")) : pick,
    );
  }

  function refresh() {
    const { view } = room;
    const named = [...view.seats.keys()].filter(
      (seat) => view.seats[seat].reserved && !view.seats[seat].invited && !seats.mine().includes(seat),
    );
    const choices = named.map((seat) => [String(seat), room.nameOf(seat)]);
    if (view.seats.length < view.capacity) choices.push(["", t("invite.freeSeat")]);
    // Replacing the options would close a list that is open.
    if (JSON.stringify(choices) !== drawn)
      place.replaceChildren(...choices.map(([value, label]) => h("option", { value }, label)));
    drawn = JSON.stringify(choices);
    paint(list, contacts.map(entry));
    placeField.hidden = !named.length;
    nameField.hidden = Boolean(place.value);
    name.required = !place.value;
    ways.hidden = !choices.length;
  }

  place.onchange = refresh;
  const ways = stack(
    hint(t("invite.byRelay")),
    placeField,
    contacts.length > 0 && [h("h3", null, t("invite.known")), list],
    about.email && contacts.length > 0 && h("h3", null, t("invite.byAddress")),
    about.email &&
      form(
        inviteAddress,
        nameField,
        row(field(t("invite.address"), address), submit("invite-address", t("invite.send"), "")),
      ),
    !about.email && !contacts.length && hint(t("invite.nobody")),
  );
  refresh();
  return { node: stack(ways, asking, problem, said), refresh };
}
