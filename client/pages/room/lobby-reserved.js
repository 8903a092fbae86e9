import { callRelay } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { card, controls, field, hint, input, more, row, stack } from "../forms/controls.js";
import { keepLink } from "../forms/reserved.js";
import { shareLink, shareSeats } from "../forms/share.js";
import { paint } from "../frame.js";
import { accept, isReserved, replacesToken } from "./accepting.js";
import { freeSeat } from "./lobby-seats.js";

/** @typedef {import("../types.js").Room} Room */
/** @typedef {import("../../relay/connection.js").Connection} Connection */

const MINUTE_MS = 60000;
const LONGEST_WAIT_MS = 90 * 24 * 60 * MINUTE_MS;

/**
 * Returns a function that gives the node for a key, and builds it only once. A link that is being copied, or a
 * question that waits for its answer, then outlasts a redrawing.
 */
function nodesByKey() {
  /** @type {Map<string, HTMLElement>} */
  const nodes = new Map();
  return (/** @type {unknown[]} */ parts, /** @type {() => HTMLElement} */ build) => {
    const key = JSON.stringify(parts);
    if (!nodes.has(key)) nodes.set(key, build());
    return /** @type {HTMLElement} */ (nodes.get(key));
  };
}

/**
 * The ways to answer for this device's seats in a lobby of reserved seats.
 * @param {Room} room @param {(error: {error: string, message: string}) => void} onProblem
 */
export function ownAnswers(room, onProblem) {
  const { t } = room.words;
  const once = nodesByKey();

  /** @param {Connection} line @param {string} name */
  function offer(line, name) {
    const { button, drastic, problem } = controls(room.words, onProblem);
    const leave = () => freeSeat(room, Number(line.view?.you));
    const warning = t(room.view.club ? "reserved.declineFixture" : "reserved.declineWarning");
    if (!isReserved(line)) return stack(drastic("decline", t("reserved.giveUp", { name }), warning, leave), problem);
    return card(
      t("reserved.yours", { name }),
      hint(t(replacesToken(room) ? "reserved.acceptHere" : "reserved.acceptNote")),
      button("accept", t("reserved.accept"), () => accept(room, line), "tp-primary"),
      drastic("decline", t("reserved.decline"), warning, leave),
      problem,
    );
  }

  /** @param {boolean} reserved */
  const forSeats = (reserved) =>
    room.seats
      .seated()
      .filter((line) => line.view?.start === "ready" && isReserved(line) === reserved)
      .filter(({ view }) => view?.seats[Number(view.you)]?.standIn !== "resigned")
      .map((line) => {
        const name = room.nameOf(Number(line.view?.you));
        return once([line.token, name, reserved], () => offer(line, name));
      });

  return { offers: () => forSeats(true), withdrawals: () => forSeats(false) };
}

/** The host's card with a link for each seat that waits. `refresh` returns it, or null if none does. @param {Room} room */
export function seatLinks(room) {
  const { code, device, words, seats } = room;
  const { t } = words;
  const once = nodesByKey();
  const list = stack();
  const node = card(t("reserved.links"), hint(t("reserved.linksNote")), list);

  /** @param {string} name @param {string} shown @param {string} [token] */
  function link(name, shown, token) {
    const { button, problem } = controls(words);
    const holder = h("div", "tp-stack tp-part");
    async function renew() {
      const seat = room.view.seats.findIndex((_, seat) => room.nameOf(seat) === shown);
      keepLink(device, code, name, (await seats.host()?.call("POST", `/seats/${seat}/link`, {}))?.token);
      room.refresh();
    }
    if (!token) {
      // The relay keeps no token, so only the device that made a link can show it.
      holder.append(hint(t("reserved.linkElsewhere", { name: shown })), button("new-link", t("host.newLink"), renew));
    } else {
      const scan = async () => qr.replaceWith(await shareSeats(words, room.options.relay, [{ room: code, token }]));
      const qr = button("show-code", t("reserved.showCode", { name: shown }), scan, "tp-quiet");
      holder.append(shareLink(words, t("host.linkFor", { name: shown }), `${room.view.url}#${token}`), qr);
    }
    holder.append(problem);
    return holder;
  }

  function refresh() {
    const { links = [] } = device.notes(code);
    const waiting = [...room.view.seats.entries()].filter(
      ([seat, { reserved, invited }]) => reserved && !invited && !seats.mine().includes(seat),
    );
    const nodes = waiting.map(([seat, { name }]) => {
      const [shown, token] = [room.nameOf(seat), links.find((kept) => kept.name === name)?.token];
      return once([shown, token], () => link(name, shown, token));
    });
    paint(list, nodes);
    return nodes.length ? node : null;
  }

  return { refresh };
}

/**
 * Returns a function that says whether to offer the host the relay's own invitations. They need a seat to give, and
 * either mail or a player who may have played with others.
 * @param {Room} room
 */
export function mayInvite(room) {
  /** @type {boolean | undefined} */
  let sendsMail;
  return () => {
    const { view, options, device, seats } = room;
    if (!options.playerPanels || !view.features.notices || options.tv || view.club) return false;
    if (sendsMail === undefined) {
      sendsMail = false;
      const about = room.loadUnasked(() => callRelay(options.relay, "GET", "api/relay"));
      about.then((found) => {
        sendsMail = Boolean(found?.email);
        room.refresh();
      });
    }
    const isOpen = view.seats.some(
      ({ reserved, invited }, seat) => reserved && !invited && !seats.mine().includes(seat),
    );
    return (isOpen || view.seats.length < view.capacity) && (sendsMail || Boolean(device.read("player")));
  };
}

/** Returns a time as a `datetime-local` field holds it. @param {number} time */
const asLocal = (time) => new Date(time - new Date(time).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);

/** The host's way to set when the game starts whoever is missing. @param {Room} room */
export function startTimeField(room) {
  const { t } = room.words;
  const { button, form, submit, problem } = controls(room.words);
  const when = input("startsAt", { type: "datetime-local", required: true });
  const clearing = stack();

  /** @param {number | null} startsAt */
  async function set(startsAt) {
    await room.seats.host()?.call("PATCH", "", { startsAt });
    node.open = false;
  }
  const clear = button("clear-time", t("reserved.noTime"), () => set(null));
  const node = more(
    "start-time",
    t("reserved.setTime"),
    form(
      () => set(new Date(when.value).getTime()),
      row(field(t("reserved.startAt"), when), submit("set-time", t("reserved.set"), "")),
      clearing,
      problem,
    ),
  );
  node.ontoggle = () => {
    const { startsAt } = room.view;
    const now = Date.now() - Number(room.seats.lead?.localTime(0));
    when.min = asLocal(now + MINUTE_MS);
    when.max = asLocal(now + LONGEST_WAIT_MS);
    when.value = asLocal(startsAt ?? now + 24 * 60 * MINUTE_MS);
    paint(clearing, startsAt && clear);
  };
  return node;
}
