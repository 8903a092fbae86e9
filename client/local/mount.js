import { localeOf } from "../locales/languages.js";
import { tenkaDailySeed } from "../rules/day.js";
import { tenkaStrings } from "../rules/strings.js";
import { button, h, PRIMARY, patch } from "../table/dom.js";
import { chosenPace } from "../table/preferences.js";
import { createTable } from "../table/table.js";
import { dealLocal } from "./deal.js";
import { openKept } from "./keep.js";
import { startMatch } from "./match.js";
import { createQuestions, inProgress } from "./questions.js";
import { shapesFor } from "./shapes.js";

/** @import { TenkaGame } from "../rules/types.js" */
/** @import { TableOptions } from "../table/types.js" */
/** @import { TenkaGameOptions } from "./deal.js" */
/** @import { Kept } from "./keep.js" */

/**
 * @typedef {object} TenkaLocalOptions
 * @property {string} [locale] The page's language unless given.
 * @property {Record<string, string>} [strings] Words of your own, laid over the locale's.
 * @property {number} [computerDelayMs] The pause between a computer's moves: 450 unless given.
 * @property {string} [keep] A key under which the game is kept across reloads. A kept game wins over the options.
 *   Tabs with the same key show the same game.
 * @property {(game: TenkaGame) => void} [onChange] Called after each move, and when another game is put on the table.
 * @property {(sentence: string) => void} [onError] Called when the options describe no game.
 */

/** @typedef {Pick<TableOptions, "colours" | "theme" | "scheme" | "dressing" | "record" | "sound" | "tv">} TenkaLook */
/** @typedef {TenkaGameOptions & TenkaLocalOptions & TenkaLook} TenkaTableOptions */
/** @typedef {ReturnType<typeof mountTenka>} TenkaTableHandle */

const COMPUTER_DELAY_MS = 450;
/** A tab that follows another leaves the computers' moves to it, until it has been silent for this long, or twice that. */
const TAKE_OVER_MS = 2500;

/**
 * Puts a whole game in an element, to play against computers or round one device. It never throws for its options:
 * those that describe no game show a sentence and go to `onError`, and any game on the table stays.
 * @param {HTMLElement} element
 * @param {TenkaTableOptions} [given]
 */
export function mountTenka(element, given = {}) {
  return mountLocal(element, given).handle;
}

/**
 * Does the work of `mountTenka`. Beside the public handle, it returns what only the relay's own page needs.
 * @param {HTMLElement} element
 * @param {TenkaTableOptions} given
 * @param {() => void} [chooseNewGame] What "New game" does, in place of dealing again from the same options.
 */
export function mountLocal(element, given, chooseNewGame) {
  const options = { ...given };
  const stored = openKept(options.keep);
  /** What is on the table. @type {Kept | undefined} */
  let current;
  /** @type {ReturnType<typeof startMatch> | undefined} */
  let match;
  /** The reasons for which the computers wait. */
  const holds = { replay: false, question: false };
  const notice = h("p", { class: "tk-error", role: "alert" });
  const [menuItems, endItems] = [h("div", "tk-list"), h("div", "tk-row")];

  function language() {
    const asked = options.locale ?? (element.closest("[lang]") ?? document.documentElement).getAttribute("lang");
    const locale = localeOf(asked);
    return { locale, strings: tenkaStrings(locale, options.strings) };
  }

  function look() {
    const { colours, theme, scheme, dressing, record, sound, tv } = options;
    return { colours, theme, scheme, dressing, record, tv, ...(sound === undefined ? {} : { sound }), ...language() };
  }

  let { strings } = language();
  const table = createTable(element, {
    ...look(),
    shapes: shapesFor("world"),
    paced: false,
    draftStore: stored.drafts,
    onMoves: (moves) => match?.play(moves),
    onQueue(territories, seat) {
      match?.queue(territories, seat);
      show();
    },
    onSkip: () => match?.hurry(),
    onReplay: (at) => hold({ replay: at !== null }),
    onLoad: load,
    onPlayFrom: (game, seat) =>
      replace(
        game,
        game.players.map((_, other) => other !== seat),
      ),
    onOffer: () => location.assign(current?.movedTo ?? ""),
  });
  const root = /** @type {HTMLElement} */ (element.lastElementChild);
  const questions = createQuestions(table, look, (question) => hold({ question }));

  /** @param {Partial<typeof holds>} [changes] */
  function hold(changes) {
    Object.assign(holds, changes);
    match?.hold(holds.replay || holds.question);
  }

  /** Whether the table is for the game of the day, and holds an earlier day's. */
  function dayHasPassed() {
    const seed = Number(current?.game.seed);
    return options.seed === "daily" && /^20\d{6}$/.test(`${seed}`) && seed < tenkaDailySeed(new Date());
  }

  function show() {
    if (!current) return;
    const { game, computers, movedTo } = current;
    const mine = movedTo ? [] : [...computers.keys()].filter((seat) => !computers[seat]);
    table.show({
      game,
      mine,
      queued: (mine.length && match?.queued(mine.length === 1 ? mine[0] : game.toPlay)) || [],
      // Nothing plays a game that has moved, so there is no computer to hurry.
      seats: computers.map((computer) => ({ computer: computer && !movedTo })),
      status: movedTo ? { line: strings.movedToRoom } : null,
      offer: movedTo ? strings.openRoom : null,
    });
    // A table that isn't kept deals again on a reload. One that is kept has no other way to a new game.
    const again = dayHasPassed() ? "todaysGame" : options.keep && "dealAgain";
    const dealing = (more = {}) => again && button("new-game", strings[again], chooseNewGame ?? dealAgain, more);
    const seatsMayChange = options.record !== false && !movedTo && game.phase !== "over";
    patch(menuItems, dealing(), seatsMayChange && button("who-plays", strings.whoPlays, changeSeats));
    patch(endItems, dealing(PRIMARY));
  }

  /** @param {string} sentence */
  function refuse(sentence) {
    if (current) table.say(sentence);
    else {
      root.hidden = true;
      notice.textContent = sentence;
      element.append(notice);
    }
    options.onError?.(sentence);
  }

  /** Shows a game, and lets it be played. @param {Kept} kept @param {number} [firstDelay] */
  function lay(kept, firstDelay = 0) {
    const { game, computers, movedTo } = kept;
    match?.stop();
    notice.remove();
    root.hidden = false;
    current = kept;
    const delay = () => (options.computerDelayMs ?? COMPUTER_DELAY_MS) * (chosenPace() ?? 1);
    match = movedTo ? undefined : startMatch(game, computers, { delay, firstDelay, onMove });
    hold();
    table.set({ shapes: shapesFor(game.map) });
    show();
  }

  /** Takes over whatever another tab has stored since this one last looked, and returns whether there was any. */
  function followOtherTab() {
    const newer = stored.readNewer();
    if (!newer) return false;
    // The wait varies, so that two tabs that follow a third don't take over from it together.
    lay(newer, TAKE_OVER_MS * (1 + Math.random()));
    options.onChange?.(newer.game);
    return true;
  }

  /** @param {TenkaGame} game @param {boolean} automatic */
  function onMove(game, automatic) {
    // A tab that was asleep has heard nothing, so every move first checks that it is made in the newest game.
    if (followOtherTab()) return void (automatic || table.say(strings.playedElsewhere));
    current = { game, computers: current?.computers ?? [] };
    show();
    stored.write(current);
    options.onChange?.(game);
  }

  /**
   * Replaces the game, in every tab.
   * @param {TenkaGame | string} game A sentence, if it could not be dealt.
   * @param {readonly boolean[] | undefined} computers
   * @param {{movedTo?: string, silent?: boolean}} [how]
   */
  function replace(game, computers, { movedTo, silent } = {}) {
    if (typeof game === "string") return refuse(game);
    const kept = { game, computers: game.players.map((_, seat) => computers?.[seat] ?? seat > 0), movedTo };
    lay(kept);
    stored.write(kept);
    if (!silent) options.onChange?.(game);
  }

  /**
   * Puts a game on the table. Unless told, the computers keep their seats.
   * @param {TenkaGame} game
   * @param {readonly boolean[]} [computers]
   */
  function setGame(game, computers) {
    const whole = Array.isArray(game?.owners) && Array.isArray(game.moves);
    // A sealed game has no seed, so it can be looked at once it is over, and never played on.
    const playable = whole && (typeof game.seed === "number" || game.phase === "over");
    const same = current?.computers.length === game?.players?.length;
    replace(playable ? game : strings.badGame, computers ?? (same ? current?.computers : undefined));
  }

  /**
   * Deals again, from a new seed unless one is given. Other options keep their last values.
   * @param {TenkaGameOptions} [changes]
   */
  function newGame(changes = {}) {
    const next = { ...options, seed: undefined, ...changes };
    const game = dealLocal(next, strings);
    if (typeof game !== "string") Object.assign(options, next);
    replace(game, next.computers);
  }

  /** Resolves to whether the game may be replaced. The player is asked if it is in progress. */
  async function mayReplace() {
    followOtherTab();
    return !current || !inProgress(current) || Boolean(await questions.replace(current.game));
  }

  async function dealAgain() {
    if (await mayReplace()) newGame({ seed: options.seed });
  }

  /** Resolves to whether the player put a loaded game on the table. @param {TenkaGame} game */
  async function load(game) {
    // A file doesn't say who played. A name that a computer has on this table is the best guess.
    const guess = game.players.map((name) => current?.computers[current.game.players.indexOf(name)] ?? false);
    const computers = game.phase === "over" ? guess : await questions.whoPlays(game, guess);
    if (!computers || !(await mayReplace())) return false;
    setGame(game, computers);
    return true;
  }

  async function changeSeats() {
    const asked = current;
    const computers = asked && (await questions.whoPlays(asked.game, asked.computers));
    followOtherTab();
    // Another tab may have made moves meanwhile, or put another game on the table.
    const same = current && !current.movedTo && current.game.seed === asked?.game.seed;
    if (computers && current && same) replace(current.game, computers, { silent: true });
  }

  /**
   * Changes the look, the words or the computers' pace, and leaves the game as it is.
   * @param {TenkaLocalOptions & TenkaLook} changes
   */
  function set(changes) {
    Object.assign(options, changes);
    strings = language().strings;
    table.set(look());
    show();
  }

  /** Catches up with other tabs, and with the date. */
  function refresh() {
    if (!followOtherTab()) show();
  }

  table.slots.menu.append(menuItems);
  table.slots.end.append(endItems);
  addEventListener("storage", followOtherTab);
  document.addEventListener("visibilitychange", refresh);
  current = stored.readNewer() ?? undefined;
  if (current && (!dayHasPassed() || inProgress(current))) {
    lay(current);
    if (dayHasPassed()) questions.startToday(current.game).then((yes) => yes && newGame({ seed: "daily" }));
  } else {
    current = undefined;
    replace(dealLocal(options, strings), options.computers, { silent: true });
  }

  const handle = {
    /** The game as it stands. Undefined only while no options have described a game. */
    game: () => /** @type {TenkaGame} */ (current?.game),
    /** For each seat, whether a computer plays it. */
    computers: () => [...(current?.computers ?? [])],
    newGame,
    setGame,
    /** @type {(locale: string, strings?: Record<string, string>) => void} */
    setLocale: (locale, strings) => set({ locale, strings }),
    set,
    slots: table.slots,
    open: table.open,
    say: table.say,
    replay: table.replay,
    destroy() {
      removeEventListener("storage", followOtherTab);
      document.removeEventListener("visibilitychange", refresh);
      match?.stop();
      table.destroy();
      notice.remove();
    },
  };
  return {
    handle,
    attach: table.attach,
    mayReplace,
    movedTo: () => current?.movedTo,
    /** Leaves the game on show as a pointer to the room in which it goes on. @param {string} movedTo */
    pointTo: (movedTo) => replace(handle.game(), handle.computers(), { movedTo }),
  };
}
