import { fetchFile } from "../../relay/request.js";
import { loadShapes } from "../../shapes/load.js";
import { h } from "../../table/dom.js";
import { createTable } from "../../table/table.js";
import { watchAbsences } from "./catch-up.js";
import { addMenu } from "./menu.js";

/** @typedef {import("../../relay/connection.js").Connection} Connection */
/** @typedef {import("../../relay/types.js").Game} Game */

const SLOW_TURN_SECONDS = 3600;

/**
 * Fetches the room's map, and returns a function that lays its table on a stage.
 * @param {import("../types.js").Room} room @param {boolean} justStarted Whether this page saw the game start.
 * @returns {Promise<(stage: HTMLElement) => import("./visit.js").Screen>}
 */
export async function openTable(room, justStarted) {
  const shapes = await loadShapes(room.view.table.map ?? "world");
  return (stage) => layTable(room, stage, shapes, justStarted);
}

/** @param {import("../types.js").Room} room @param {HTMLElement} stage @param {any} shapes @param {boolean} justStarted */
function layTable(room, stage, shapes, justStarted) {
  const { seats } = room;
  const lead = () => /** @type {Connection} */ (seats.lead);
  const stillPlaying = () => seats.mine().filter((seat) => room.view.seats[seat].standIn !== "resigned");
  const footer = h("div", "tp-stack");
  /** @type {{refresh(): void} | null} */
  let ending = null;
  /** @type {unknown} */
  let endingWords;
  let wasMine = true;
  let chimeOwed = false;
  let pictured = -1;
  let lastShown = "";
  let endHeld = false;
  let endShown = false;
  /** Whether every seat of this device gets mail. It is unknown until the relay has answered. @type {boolean | undefined} */
  let mailed;
  let askedAboutMail = false;
  let gone = false;

  function looks() {
    const { colours, theme, scheme, dressing, tv } = room.options;
    return { strings: room.words.strings, locale: room.words.lang, colours, theme, scheme, dressing, tv };
  }

  const table = createTable(stage, {
    ...looks(),
    shapes,
    loadPanelWords: () => room.words.need("panels"),
    onMoves(moves) {
      if (!lead().play(...moves)) show();
    },
    onQueue(territories, seat) {
      const line = seats.seated().find(({ view }) => view?.you === seat) ?? lead();
      if (line.view) line.view.queue = [...territories];
      refresh();
      line.call("PUT", `/seats/${line.view?.you}/queue`, { territories }).catch(room.fail);
    },
    draftStore: {
      read: () => room.device.notes(room.code).draft,
      write: (draft) => room.device.note(room.code, { draft }),
    },
    onOffer: () => menu.open(seats.mine().length ? "notices" : "claim"),
    onReplay: (at) => room.emit("replay", { at }),
    onShown(game) {
      pictured = game.toPlay;
      chimeIfDue();
    },
    linkTo(at) {
      const link = new URL(room.view.url);
      link.searchParams.set("move", String(at));
      return link.href;
    },
    fetchFile:
      room.view.sealed && room.view.features.spectators
        ? (kind) => fetchFile(room.options.relay, `api/rooms/${room.code}/game.${kind}?lang=${room.words.lang}`)
        : undefined,
  });
  const menu = addMenu(room, table);
  const captions = room.options.tv
    ? room
        .loadUnasked(
          () => import("./tv-chat.js"),
          () => !gone,
        )
        .then((module) => module?.showCaptions(stage))
    : undefined;
  if (seats.mine().length && room.view.seats.filter(({ computer }) => !computer).length === 1) {
    table.attach(async (inner) => (await inner.loadUnasked(() => import("../coaching/hint.js")))?.addHint(inner));
  }
  const absences = watchAbsences(room, table.offerMissed);

  /** The chime waits for the paced picture to reach this turn, unless nobody is watching it. */
  function chimeIfDue() {
    if (!chimeOwed || !(document.hidden || seats.mine().includes(pictured))) return;
    chimeOwed = false;
    room.chime();
  }

  /** On the room's own page, a spectator is offered a seat, and a player of a slow game who is not told is offered notices once. */
  function offer() {
    const { view, options, words } = room;
    if (!options.home || options.tv || view.status !== "playing") return null;
    if (!seats.mine().length) return view.unhosted ? null : words.t("page.claim");
    if (stillPlaying().every((seat) => lead().game?.out[seat])) return null;
    const slow = Number(view.turnSeconds) >= SLOW_TURN_SECONDS;
    if (!slow || !view.features.notices || room.device.notes(room.code).sawNotices) return null;
    if (!askedAboutMail) askAboutMail();
    return mailed === false ? words.t("page.tellMe") : null;
  }

  async function askAboutMail() {
    askedAboutMail = true;
    const asked = seats.seated().map((line) => line.call("GET", `/seats/${line.view?.you}/notices`).catch(() => ({})));
    mailed = (await Promise.all(asked)).every(({ email, player }) => player || (email?.confirmed && !email.failing));
    if (!gone) refresh();
  }

  /**
   * Whether the board shows an end that the relay has yet to confirm: its last move is not stored, or its results have not
   * come.
   * @param {Game} game
   */
  function undecided({ phase }) {
    return phase === "over" && (room.view.status === "playing" || room.view.endedBy === null);
  }

  /** What the dock says in place of who is playing, when the board alone would mislead. @param {Game} game */
  function status({ toPlay }) {
    const { view, words } = room;
    if (view.status !== "playing") return null;
    if (room.heldUp()) return { line: words.t("page.unsent"), note: words.t("page.unsentNote") };
    const resigned = seats.mine().length > 0 && !stillPlaying().length;
    const forfeited = view.results?.[seats.mine()[0]]?.forfeited;
    const note = resigned ? words.t(forfeited ? "page.youForfeited" : "page.youResigned") : undefined;
    if (!view.paused) return note ? { note } : null;
    const key = stillPlaying().includes(toPlay) ? "page.pausedMine" : "page.paused";
    return { line: words.t(key, { name: room.nameOf(toPlay) }), note };
  }

  function outcome() {
    const { endedBy, results, ruling } = room.view;
    if (!endedBy || !results) return null;
    return { endedBy, results, ruling: ruling && { by: ruling.by, name: room.nameOf(ruling.seat, ruling.name) } };
  }

  /** @param {Game} game */
  function standing(game) {
    const { view, words } = room;
    const mine = seats.mine().filter((seat) => !["resigned", "late"].includes(view.seats[seat]?.standIn ?? ""));
    const changingSeat = game.phase !== "over" && mine.includes(game.toPlay) && view.you !== game.toPlay;
    const paused = view.paused === "empty" ? "page.pausedEmpty" : view.paused && "page.pausedHost";
    const blocked = view.status === "abandoned" ? "page.abandoned" : view.status === "playing" && paused;
    return {
      mine,
      held: seats.mine(),
      seats: view.seats.map(({ computer, standIn, vacationUntil }, seat) => {
        const gone = view.results?.[seat].forfeited ? "forfeited" : "resigned";
        const away = standIn ? (standIn === "resigned" ? gone : "standIn") : vacationUntil && "vacation";
        const connected = computer ? undefined : view.present.includes(seat) || (mine.includes(seat) && seats.live());
        return { computer, connected, standIn, note: away ? words.t(`page.${away}`) : undefined };
      }),
      winners: view.status === "playing" ? null : view.winners,
      outcome: outcome(),
      banks: view.status === "playing" ? view.banks : [],
      timed: view.banks && view.toPlay,
      waiting: lead().waiting || changingSeat || undecided(game),
      blocked: blocked ? words.t(blocked) : null,
      status: status(game),
      deadline: view.deadline && lead().localTime(view.deadline),
      queued: view.queue ?? [],
      offer: offer(),
      computerPace: view.computerPace ?? "normal",
      standIns: view.standInMoves,
    };
  }

  function show(game = /** @type {Game} */ (lead().game)) {
    const state = standing(game);
    lastShown = JSON.stringify(state);
    endHeld = undecided(game);
    endShown = Boolean(state.outcome);
    // A walkover or a ruling leaves the board unfinished, and it is shown as a game that is over all the same.
    const shown = endShown && game.phase !== "over" ? { ...game, phase: /** @type {const} */ ("over") } : game;
    table.show(endHeld ? state : { game: shown, ...state });
  }

  async function openEnding() {
    endingWords = room.words;
    const fetch = () => Promise.all([import("./ending.js"), room.needForms()]);
    const [module] = (await room.loadUnasked(fetch, () => !gone)) ?? [];
    if (!module) return;
    const over = room.view.status === "over";
    (over ? table.slots.end : stage.parentElement)?.append(footer);
    module.offerReview(room, table.set);
    ending = module.showEnding(room, footer, over ? table.slots.smallPrint : undefined);
    ending.refresh();
  }

  function refresh() {
    if (endHeld || endShown !== Boolean(room.view.endedBy)) show();
    const { status, toPlay } = room.view;
    const state = standing(/** @type {Game} */ (lead().game));
    const text = JSON.stringify(state);
    if (text !== lastShown) table.show(state);
    lastShown = text;
    const isMine = state.mine.includes(toPlay ?? -1);
    chimeOwed = isMine && (chimeOwed || !wasMine);
    wasMine = isMine;
    chimeIfDue();
    absences.refresh();
    menu.refresh();
    if (status !== "playing" && endingWords !== room.words) openEnding().catch(room.fail);
    ending?.refresh();
  }

  show();
  if (room.options.move !== undefined) table.replay({ at: Math.min(room.options.move, room.view.moves.length) });
  else if (!justStarted) absences.onOpening();
  if (room.device.notes(room.code).claim && !seats.mine().length) menu.open("claim");
  return {
    show,
    refresh,
    say: (/** @type {string} */ sentence) => table.say(sentence),
    restyle: () => table.set(looks()),
    showChat: (/** @type {string} */ name, /** @type {string} */ text) => captions?.then((add) => add?.(name, text)),
    openPanel: menu.open,
    busy: () => menu.isOpen() || (wasMine && !document.hidden),
    destroy() {
      gone = true;
      absences.destroy();
      footer.remove();
      menu.destroy();
      table.destroy();
    },
  };
}
