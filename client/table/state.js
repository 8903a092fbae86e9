import { pluralLine } from "../locales/languages.js";
import { tenkaMapOf, territoryName } from "../rules/map.js";
import { tenkaSay } from "../rules/words.js";
import { seatColour, seatMark } from "./board/seats.js";
import { still } from "./dom.js";
import { NO_DRAFT } from "./draft.js";
import { watchForChange } from "./draw.js";
import { secondPerson } from "./grammar.js";
import { shownNames } from "./names.js";
import { chosenPace, PACES } from "./preferences.js";

/** @import { ShownMove, TableOptions, TableState, TenkaGame, TenkaMove, Viewer } from "./types.js" */

/** What one table knows, and the questions that its parts ask of that: who may do what, and what things are called. */
export class TableModel {
  /** The game in the picture, which may be some moves behind `state.game`. Unset until the first `show`. */
  game = /** @type {TenkaGame} */ (/** @type {unknown} */ (null));
  /** @type {TableState} */
  state = { game: this.game, mine: [], seats: [], waiting: false, blocked: null, deadline: null, queued: [] };
  draft = NO_DRAFT;
  /** @type {Viewer | null} */
  viewer = null;
  moves = {
    /** Moves that have entered the picture since the last drawing. @type {ShownMove[]} */
    undrawn: [],
    /** The move that led to the game in the picture. Unset if the picture jumped there. @type {ShownMove | undefined} */
    last: undefined,
    /** The last of the moves that this device sent last. @type {TenkaMove | undefined} */
    sent: undefined,
  };
  messages = {
    /** The last move, as a sentence. */
    lastMove: "",
    /** The sentence that is shown over the table for a few seconds. */
    toast: "",
  };
  turn = {
    /** Whether the last drawing showed a turn of this device. */
    wasMine: false,
    /** The seat whose player has taken a device that several share, or -1. */
    deviceHolder: -1,
  };
  nameCache = {
    isStale: watchForChange(),
    /** @type {string[]} */
    names: [],
  };

  /** @param {TableOptions} options */
  constructor(options) {
    this.options = { ...options, theme: /** @type {TableOptions["theme"]} */ ({}) };
  }

  /** A line of the table's words. It takes the plural form for `values.n`. */
  say = (/** @type {string} */ key, /** @type {Record<string, string | number>} */ values = {}) => {
    const line = pluralLine(this.options.strings, key, values.n, this.options.locale);
    return secondPerson(tenkaSay(line, values), values.name ?? values.names);
  };
  /** The players' names as they are shown. Whatever is drawn takes its names from here, and not from the game. */
  names = () => {
    const { players } = this.game;
    const unnamed = this.options.strings.player;
    // Telling look-alikes apart is slow, and one drawing asks dozens of times.
    if (this.nameCache.isStale(players, unnamed)) this.nameCache.names = shownNames(players, unnamed);
    return this.nameCache.names;
  };
  name = (/** @type {number} */ seat) => (seat < 0 ? this.say("boardNeutral") : this.names()[seat]);
  list = (/** @type {string[]} */ items) => new Intl.ListFormat(this.options.locale ?? "en").format(items);
  place = (/** @type {number} */ t) =>
    (typeof this.game.map !== "object" && this.options.strings[`territory.${this.map.territories[t].key}`]) ||
    territoryName(this.map, t, this.options.locale);
  colour = (/** @type {number} */ seat) => seatColour(seat, this.options.colours);
  mark = (/** @type {number} */ seat) => seatMark(seat, this.options.colours);

  get map() {
    return tenkaMapOf(this.game);
  }

  hasCards() {
    return this.game.rules?.cards !== "none";
  }

  /** Who has won a game that is over. @param {TenkaGame} game @returns {readonly number[]} */
  winners(game) {
    return this.state.winners ?? game.winners;
  }

  /** The seats of this device that are still in the game. */
  localSeats() {
    return this.state.mine.filter((seat) => !this.game.out[seat]);
  }

  /** The one seat that this device plays and is still in the game, or -1 if it has none or several. */
  soleSeat() {
    const seats = this.localSeats();
    return seats.length === 1 ? seats[0] : -1;
  }

  /** Whether the device has to change hands before the turn can begin. */
  needsHandover() {
    const { toPlay, phase } = this.game;
    const localSeats = this.localSeats();
    return (
      localSeats.length > 1 &&
      localSeats.includes(toPlay) &&
      this.turn.deviceHolder !== toPlay &&
      !/capital|setUp|over/.test(phase)
    );
  }

  /** The seat whose secrets may be shown now, if any. */
  holder() {
    const localSeats = this.localSeats();
    if (localSeats.length === 1) return localSeats[0];
    return localSeats.includes(this.turn.deviceHolder) && this.turn.deviceHolder === this.game.toPlay
      ? this.turn.deviceHolder
      : null;
  }

  /** What the pause after a seat's move is multiplied by. With 0 the next is shown at once. @param {number} seat */
  paceOf(seat) {
    const { mine, seats, computerPace = "normal" } = this.state;
    if (this.options.paced === false || this.viewer || mine.includes(seat)) return 0;
    return chosenPace() ?? (still() ? 0 : seats[seat]?.computer || seats[seat]?.standIn ? PACES[computerPace] : 1);
  }

  /** Whether another device has the turn in a game that is under way, so that this one may look at odds and plan. */
  watching() {
    const { game, state } = this;
    return (
      !state.mine.includes(game.toPlay) && !state.winners && !state.status && !/capital|setUp|over/.test(game.phase)
    );
  }
}
