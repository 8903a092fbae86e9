import { mapName, tenkaMapOf } from "../../rules/map.js";
import { h } from "../../table/dom.js";
import { levelSelect } from "../forms/choices.js";
import { card, check, controls, field, hint, input, more, row, stack } from "../forms/controls.js";
import { takeSeat, valueFor } from "../forms/join.js";
import { checkedName, nameInput } from "../forms/name-field.js";
import { termsOf } from "../forms/terms.js";
import { paint } from "../frame.js";
import chatPanel from "../panels/chat.js";
import claimPanel from "../panels/claim.js";
import hostPanel from "../panels/host.js";
import { invitation, otherScreens } from "../panels/invite.js";
import noticesPanel from "../panels/notices.js";
import { playerPart } from "../panels/player-part.js";
import seatPanel from "../panels/seat.js";
import { languagePicker } from "../words.js";
import { isReserved } from "./accepting.js";
import { clubLink } from "./club-link.js";
import { mayInvite, ownAnswers, seatLinks, startTimeField } from "./lobby-reserved.js";
import { firstSeatField, seatList } from "./lobby-seats.js";
import { waitingFor } from "./lobby-status.js";
import { seatsLacking, teamSwapper } from "./lobby-teams.js";
import { ballot, mayVote } from "./votes.js";

/** @typedef {import("../types.js").Room} Room */

/**
 * Fetches the lobby's words, and returns a function that shows it on a stage.
 * @param {Room} room @returns {Promise<(stage: HTMLElement) => import("./visit.js").Screen>}
 */
export async function openLobby(room) {
  await room.needForms();
  return (stage) => showLobby(room, stage);
}

/** Returns what will be played, in one line. @param {Room} room */
function terms({ view, words, nameOf }) {
  const { table, first, seats } = view;
  const said = [
    mapName(tenkaMapOf(table), words.lang),
    ...termsOf(words, table, view),
    first !== undefined && first in seats && words.t("form.first.named", { name: nameOf(first) }),
  ];
  return said.filter(Boolean).join(" · ");
}

/**
 * A card that builds its panel each time it is opened.
 * @param {string} name @param {string} title @param {() => import("../types.js").Panel} build
 */
function folded(name, title, build) {
  const node = more(name, title);
  /** @type {import("../types.js").Panel | undefined} */
  let panel;
  node.classList.add("tp-card");
  node.ontoggle = () => {
    panel = node.open ? build() : undefined;
    if (panel) node.lastChild?.replaceWith(panel.node);
    panel?.refresh?.();
  };
  return Object.assign(node, { refresh: () => node.isConnected && panel?.refresh?.() });
}

/** @param {Room} room @param {HTMLElement} stage */
function showLobby(room, stage) {
  const { seats, words, device, options, code } = room;
  const { t } = words;
  const hosting = controls(words, (error) => room.emit("error", error));
  const joining = controls(words, (error) => room.emit("error", error));
  /** @type {Set<string>} */
  const valuesSent = new Set();
  /** @type {string | undefined} */
  let notedName;

  const name = nameInput(seats.mine().length ? "" : device.preferences().name);
  name.required = true;
  async function join() {
    const first = !seats.mine().length;
    // After a lost reply, the namesake may be this very player.
    const others = device.notes(code).joining ? [] : room.view.seats.map((seat) => seat.name);
    const wish = { room: code, name: checkedName(words, name, others), commitment: room.view.sealed?.commitment };
    const token = await takeSeat(options.relay, device, { ...wish, hostToken: first ? seats.host()?.token : null });
    if (first) device.prefer({ name: name.value });
    seats.add(token);
    name.value = "";
    another.open = false;
  }
  const joinForm = joining.form(
    join,
    row(field(t("form.name"), name), joining.submit("join", t("lobby.join"))),
    joining.problem,
  );
  const joinCard = card(t("lobby.joinTitle"));
  const another = more("another", t("lobby.another"));

  const level = levelSelect(words);
  const addComputer = () => seats.host()?.call("POST", "/computers", { level: level.value });
  const computerRow = row(
    field(t("lobby.computer"), level),
    hosting.button("add-computer", t("lobby.add"), addComputer),
  );
  const order = firstSeatField(room, hosting);
  const begin = () => seats.host()?.call("POST", "/start", { first: order.chosen() });
  const start = hosting.button("start", t("lobby.start"), begin, "tp-primary");
  start.classList.add("tp-start");
  const startNow = hosting.drastic("start-now", t("reserved.startNow"), t("reserved.startNowWarning"), begin);
  const startTime = startTimeField(room);
  const answers = ownAnswers(room, (error) => room.emit("error", error));
  const links = seatLinks(room);
  const lock = input("locked", { type: "checkbox", class: null });
  const setLock = hosting.run(() => seats.host()?.call("PATCH", "", { locked: lock.checked }));
  lock.onchange = (event) => setLock(event).then(() => hosting.problem.textContent && refresh());
  const lockRow = check(lock, t("lobby.lock"), t("lobby.lockNote"));
  const swapper = teamSwapper(room, hosting);
  const list = h("ul", "tp-list");
  const status = h("p", { class: "tp-hint tp-centre", role: "status" });
  const players = h("section", "tp-stack tp-card");

  const inviteCard = card(t("page.invite"), invitation(room));
  const screens = otherScreens(room);
  const screensCard = screens && card(t("lobby.screens"), screens);
  const chat = chatPanel(room);
  const chatCard = card(chat.title, chat.node);
  const notices = folded("notices", t("page.notices"), () => noticesPanel(room));
  const people = folded("invite-people", t("invite.people"), () => playerPart(room, "invitations"));
  const hasPeople = mayInvite(room);
  const tools = folded("host", t("page.host"), () => hostPanel(room, { close() {} }));
  const ownSeat = folded("seat", t("page.seat"), () => seatPanel(room, { close() {}, replay() {} }));
  const lostSeat = folded("claim", t("lobby.lostSeat"), () => claimPanel(room, { close() {} }));
  lostSeat.open = Boolean(device.notes(code).claim);

  const [left, right, summary] = [stack(), stack(), hint("")];
  const columns = h("div", "tp-columns");
  stage.append(
    h(
      "div",
      `tp-stack tp-lobby${options.tv ? " tp-tv" : ""}`,
      h(
        "div",
        "tp-head",
        h("p", null, "Tenka"),
        options.home && h("a", { class: "tp-button tp-quiet", href: options.home }, t("page.home")),
        languagePicker(words, "tp-button tp-quiet", (lang) => room.chooseLook({ lang })),
      ),
      room.view.title && h("h1", { class: "tp-title", dir: "auto" }, room.view.title),
      clubLink(room, "tp-button tp-quiet"),
      columns,
    ),
  );

  /** A sealed rematch or a site seats people before their devices have seen the room, and each then adds its value. */
  function addValues() {
    for (const line of seats.seated()) {
      const { token, view } = line;
      if (!token || !view?.sealed || view.sealed.values[Number(view.you)] || valuesSent.has(token)) continue;
      if (isReserved(line)) continue;
      valuesSent.add(token);
      device.note(code, { valuesCameLate: true });
      const value = valueFor(device, code, token, view.sealed.commitment);
      line.call("PUT", `/seats/${view.you}/value`, { value }).catch((error) => {
        if (error.error === "unreachable" || error.error === "unavailable") valuesSent.delete(token);
        // Another device of this seat's was first, or the game has begun: this value is not part of the proof.
        else device.note(code, { values: { ...device.notes(code).values, [token]: "" } });
      });
    }
  }

  /** Returns the card that tells a guest of their removal, which may have happened while they were away. */
  function removal() {
    const [own] = seats.mine();
    const { lobbyName } = device.notes(code);
    const current = room.view.seats[own]?.name;
    // Each name is noted once, since leaving, in this tab or another, clears the note while the seat is still on show.
    if (current !== undefined && current !== notedName) device.note(code, { lobbyName: current });
    notedName = current;
    if (seats.first() || options.tv || lobbyName === undefined) return null;
    if (room.view.seats.some((seat) => seat.name === lobbyName)) return null;
    function accept() {
      device.note(code, { lobbyName: undefined });
      refresh();
    }
    return card(
      t("lobby.removed"),
      hint(t("lobby.removedNote")),
      joining.button("accept-removal", t("page.dismiss"), accept),
    );
  }

  /** Returns the tally and the button of the vote that a lobby with no host needs next. */
  function voting() {
    const action = seatsLacking(room.view) ? "computer" : "start";
    const { agreed, tally, agree, withdraw } = ballot(room, action);
    return [
      tally && h("p", { class: "tp-centre", role: "status" }, tally),
      agreed
        ? hosting.button("withdraw", t("vote.withdraw"), withdraw)
        : hosting.button(`vote-${action}`, t(`vote.for.${action}`), agree, "tp-primary"),
    ];
  }

  function refresh() {
    // One token has gone and the next has had no view yet, so nobody knows whose lobby to show.
    if (seats.lead?.state === "closed") return;
    const { view } = room;
    const seated = seats.mine().length > 0;
    // Accepting drops the seat's links and addresses, so none is offered until then.
    const settled = seated && !seats.seated().some(isReserved);
    const unanswered = view.seats.some((seat) => seat.reserved);
    const host = Boolean(seats.host());
    const free = view.seats.length < view.capacity && !options.tv;
    const holder = seated ? /** @type {HTMLElement} */ (another.lastElementChild) : joinCard;
    if (joinForm.parentNode !== holder) holder.append(joinForm);
    const admitted = free && (!view.locked || host);
    const removed = removal();
    start.disabled = seatsLacking(view) > 0;
    if (!lock.hasAttribute("aria-busy")) lock.checked = Boolean(view.locked);
    const said = waitingFor(room);
    if (status.textContent !== said) status.textContent = said;
    order.refresh();
    summary.textContent = terms(room);
    paint(list, seatList(room, hosting, swapper));
    paint(
      players,
      h("h2", null, t("lobby.players", { n: view.seats.length, capacity: view.capacity })),
      summary,
      list,
      host && free && computerRow,
      host && (free || (view.locked && view.start !== "ready")) && lockRow,
      host && !start.disabled && order.node,
      host && !unanswered && start,
      said && status,
      host && view.start && startTime,
      host && unanswered && !start.disabled && startNow,
      mayVote(room) && settled && (view.start || !view.startsAt) && voting(),
      hosting.problem,
      seated && free && !view.locked && seats.keeps && another,
    );
    // A host's first job is to invite, and a guest's to see who is here.
    const byRelay = host && (hasPeople() || people.open) && people;
    const isClosed = (view.start || view.startsAt) && view.locked;
    const invitations = [host && links.refresh(), !isClosed && inviteCard, byRelay].filter(Boolean);
    const [first, second] = host && invitations.length ? [invitations, players] : [players, invitations];
    const mayClaim = !seated && !options.tv && !view.unhosted && view.seats.some((seat) => !seat.computer);
    paint(left, answers.offers(), removed ?? (!seated && admitted && joinCard), !host && mayClaim && lostSeat, first);
    // Nobody scrolls a television, so its chat gets a column of its own.
    paint(columns, left, right, options.tv && view.chat.length > 0 && chatCard);
    paint(
      right,
      second,
      seated && view.features.chat && chatCard,
      settled && view.features.notices && notices,
      settled && ownSeat,
      host && tools,
      answers.withdrawals(),
      screensCard,
    );
    if (chatCard.isConnected) chat.refresh?.();
    for (const fold of [tools, lostSeat, people]) fold.refresh();
    if (seats.live()) addValues();
  }

  return { refresh, destroy() {}, busy: () => Boolean(stage.querySelector("input:focus")) };
}
