import { adoptStyles } from "../../table/adopt-styles.js";
import { h } from "../../table/dom.js";
import { keepTrying } from "../../table/keep-trying.js";
import { isBlank, isolate, shownNames } from "../../table/names.js";
import { openDevice } from "../device.js";
import { paint } from "../frame.js";
import { isAway, watchAttention } from "./attention.js";
import { openTable } from "./playing.js";
import { reportChanges } from "./reports.js";
import { holdSeats } from "./seats.js";
import { keepUnsent } from "./unsent.js";

/** @typedef {import("../types.js").Room} Room */
/**
 * @typedef {object} Screen
 * @property {() => void} refresh
 * @property {() => void} destroy
 * @property {() => void} [restyle] Without it, new words open the screen again.
 * @property {(game: import("../../relay/types.js").Game) => void} [show]
 * @property {(sentence: string) => void} [say]
 * @property {(name: string, text: string) => void} [showChat]
 * @property {() => boolean} [busy]
 * @property {(name: string) => void} [openPanel]
 */

/** Older browsers never fetch a module again once it has failed, so after this many failures the page is reloaded. */
const FAILURES_BEFORE_RELOAD = 4;

/**
 * One stay in one room: its connections, and whichever screen its state calls for.
 * @param {HTMLElement} frame @param {Pick<Room, "options" | "words" | "emit" | "update">} given
 */
export function visitRoom(frame, given) {
  const code = given.options.room;
  const device = openDevice(given.options);
  const stage = h("div", { class: "tp-stage" });
  const strip = h("div", { role: "status" });
  const pageStrip = h("div", { role: "status" });
  const linkNote = h("div", { class: "tp-link", role: "status" });
  /** @type {Screen | null} */
  let screen = null;
  let wanted = "";
  let justStarted = false;
  let openings = 0;
  let notice = "";
  /** Whether the notice is about a seat that another may replace, and so goes when one does. */
  let untilSeated = false;
  let ending = "";
  /** The chat lines announced, since a device with several seats gets each on every connection. @type {Set<string>} */
  const heard = new Set();
  let lastMove = -1;
  /** How many times running a part of the page has failed to load while the relay was answering. */
  let loadFailures = 0;
  let unreachable = false;
  let gone = false;
  /** @type {typeof import("./banners.js") | null | undefined} Null while it is fetched. */
  let banners;

  const seats = holdSeats(given.options, device, {
    view(view, line) {
      const { commitment, joining, claim } = device.notes(code);
      if (view.sealed && !commitment) device.note(code, { commitment: view.sealed.commitment });
      if (line.token === joining?.token) device.note(code, { joining: undefined });
      if (line.token === claim?.token) device.note(code, { claim: undefined });
      lastMove = Math.min(lastMove, view.moves.length - 1);
      ending = "";
      if (untilSeated && view.you !== null) [untilSeated, notice] = [false, ""];
      unsent.restore(line);
      attention.onView(line);
    },
    game: (game) => screen?.show?.(game),
    move(move, { view }) {
      if (view && move.seat === view.you && view.queue?.[0] === move.move[1]) view.queue = view.queue.slice(1);
      if (move.at <= lastMove) return;
      lastMove = move.at;
      room.emit("move", { room: code, ...move });
    },
    async chat({ time, event, seat, name: then, text }) {
      const id = `${time} ${seat} ${event ?? text}`;
      if (heard.has(id)) return;
      heard.add(id);
      const name = room.nameOf(seat, then);
      if (!event) return screen?.showChat?.(name, text ?? "");
      tryDoubtfulTokens();
      await room.words.need("room").catch(() => {});
      // The results tell of whatever ended the game, and must not be covered.
      if (!room.view.endedBy && room.words.strings[`event.${event}`])
        screen?.say?.(room.words.t(`event.${event}`, { name }));
    },
    dropped: () => say(room.words.t("page.dropped")),
    refused: fail,
    async closed(error, line) {
      const revoked = line.token && error.error === "bad_token";
      const key = !revoked && error.error === "bad_token" ? "private" : error.error;
      const message = room.words.strings[`page.error.${key}`] ?? (await room.words.explain(error));
      // Signing out one device ends links that the player's others have too, and those have their own way in.
      const spared = revoked && room.options.signedIn;
      if (message === ending || (spared && !line.view && seats.seated().length)) return;
      untilSeated = Boolean(wanted === "lobby" || spared) && !seats.first();
      if (revoked) notice = message;
      else if (!seats.first()) ending = `${key === "private" ? notice : ""} ${message}`.trim();
      room.emit("error", { error: error.error, message });
      refresh();
    },
    change: refresh,
  });

  /** @type {Room} */
  const room = {
    ...given,
    code,
    device,
    seats,
    refresh,
    fail,
    async loadUnasked(fetch, wanted = () => true) {
      const part = await keepTrying(fetch, () => !gone && wanted(), onLoadFailure);
      if (part) loadFailures = 0;
      if (part && notice === room.words.t("page.error.unloaded")) dismiss();
      return part;
    },
    openPanel: (name) => screen?.openPanel?.(name),
    heldUp: () => unsent.heldUp(),
    chime: () => attention.chime(),
    chooseLook(look) {
      room.update(look);
      room.emit("look", look);
    },
    async needForms() {
      const [styles] = await Promise.all([import("../styles/forms.js"), room.words.need("room", "forms")]);
      adoptStyles(frame, styles.default);
    },
    get view() {
      return /** @type {Room["view"]} */ (seats.lead?.view);
    },
    nameOf(seat, then) {
      const names = room.view.seats.map(({ name }) => name);
      if (then && !isBlank(then) && then !== names[seat ?? -1]) return isolate(then);
      if (seat === null) return "";
      const { t } = room.words;
      return shownNames(names, t("page.player"))[seat] ?? t("page.player", { n: seat + 1 });
    },
  };
  const attention = watchAttention(frame, room);
  const unsent = keepUnsent(room, () => say(room.words.t("page.dropped")));
  const report = reportChanges(room);

  /** A join or a claim may have been granted without this device hearing of it. */
  function tryDoubtfulTokens() {
    const { joining, claim } = device.notes(code);
    for (const asked of [joining, claim]) if (asked && !room.options.tv) seats.add(asked.token, true);
  }

  /** @param {string} sentence */
  function say(sentence) {
    if (screen?.say) return screen.say(sentence);
    notice = sentence;
    refresh();
  }

  /** @param {any} error */
  async function fail(error) {
    // A reload would not help an outage, and is never advised over moves that only this device has.
    const outage = !seats.live() || seats.lead?.unacknowledged;
    if (!error.error && !outage) loadFailures++;
    const fault = error.error ? error : { error: outage ? "unreachable" : "unloaded" };
    const message = await room.words.explain(fault);
    say(message);
    room.emit("error", { error: fault.error, message });
  }

  /** An outage is already on show, and a part that keeps failing is reported once. @param {number} failures */
  function onLoadFailure(failures) {
    if (!seats.live()) return;
    if (failures === 1) fail({});
    else loadFailures++;
    refresh();
  }

  /** @param {string} kind */
  async function open(kind) {
    const turn = ++openings;
    const fetch = () =>
      kind === "table" ? openTable(room, justStarted) : import("./lobby.js").then(({ openLobby }) => openLobby(room));
    const start = await room.loadUnasked(fetch, () => turn === openings);
    if (!start) return;
    screen?.destroy();
    stage.replaceChildren();
    screen = start(stage);
    refresh();
  }

  function close() {
    openings++;
    screen?.destroy();
    screen = null;
  }

  function refresh() {
    if (gone) return;
    const { view, options } = room;
    const { t } = room.words;
    const down = seats.down();
    unsent.refresh();
    const kind = ending || !view ? "" : view.status === "lobby" ? "lobby" : seats.lead?.game ? "table" : "";
    if (kind !== wanted) {
      justStarted = wanted === "lobby";
      wanted = kind;
      close();
      if (kind) open(kind).catch(fail);
    }
    if (!kind || (loadFailures && !screen)) {
      const waiting = down ? "page.error.unreachable" : "page.connecting";
      const last = view?.chat.at(-1);
      const abandoned = last?.event === "declined" ? "page.declined" : "page.abandoned";
      const sentence =
        ending ||
        (kind && t("page.error.unloaded")) ||
        t(!view ? waiting : view.status === "abandoned" ? abandoned : "page.unknown", {
          name: isolate(last?.name ?? ""),
        });
      const home = options.home && h("a", { href: options.home }, t("page.home"));
      paint(stage, h("div", { class: "tp-message" }, h("p", { role: "status" }, sentence), home));
    }
    if (!view && down && !unreachable) {
      unreachable = true;
      room.emit("error", { error: "unreachable", message: t("page.error.unreachable") });
    }
    const offline = unsent.heldUp() ? "page.offlineUnsent" : "page.offline";
    const trouble = kind && (down ? offline : seats.lead?.stalled && "page.stalled");
    frame.dataset.link = seats.lead?.state ?? "connecting";
    paint(linkNote, trouble && h("p", {}, t(trouble)));
    if (!view) return options.onRefresh?.(room, pageStrip);
    drawBanners();
    attention.refresh();
    screen?.refresh();
    report();
    options.onRefresh?.(room, pageStrip);
    const old = loadFailures >= FAILURES_BEFORE_RELOAD || (options.version && options.version !== view.version);
    const idle = seats.live() && !seats.lead?.unacknowledged && !screen?.busy?.();
    if (old && idle) room.emit("outdated", { version: view.version });
  }

  function drawBanners() {
    const { rematch, claims, paused, majority, hosts, present } = room.view;
    const hostAway = majority ? majority.hostGone || seats.tokens()[1] : hosts.some((seat) => !present.includes(seat));
    const asked = (seats.host()?.view?.claims ?? claims)?.length || device.notes(code).claim;
    const departed = room.view.seats.some(({ lateTurns }, seat) => lateTurns || room.view.results?.[seat].place);
    const isOutOrLate = (/** @type {number} */ seat) => room.view.seats[seat].reserved || seats.lead?.game?.out[seat];
    const aboutSeats = departed || (wanted === "table" && seats.mine().some(isOutOrLate));
    const lapsed = seats.seated().some(({ view }) => view?.noticesLapsed);
    const due = aboutSeats || lapsed || notice || rematch || paused || asked || hostAway || seats.seated().some(isAway);
    if (due && banners === undefined) {
      banners = null;
      room
        .loadUnasked(() => import("./banners.js"))
        .then((module) => {
          banners = module;
          refresh();
        });
    }
    paint(strip, wanted && banners?.banners(room, notice, dismiss));
  }

  function dismiss() {
    notice = "";
    refresh();
  }

  frame.replaceChildren(strip, pageStrip, stage, linkNote);
  tryDoubtfulTokens();
  refresh();
  return {
    /** @param {Room["options"]} options @param {Room["words"]} words */
    restyle(options, words) {
      const reworded = words !== room.words;
      Object.assign(room, { options, words });
      if (screen?.restyle) screen.restyle();
      else if (wanted && reworded) open(wanted).catch(fail);
      refresh();
    },
    destroy() {
      gone = true;
      close();
      seats.close();
      attention.destroy();
    },
  };
}
