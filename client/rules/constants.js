import { tenkaDeckFor } from "./cards.js";
import { boardOf } from "./map.js";

/** This package's version. */
export const TENKA_VERSION = "0.1.0";

/** The fewest players in a game. */
export const TENKA_FEWEST_PLAYERS = 2;
/** The most players in a game. */
export const TENKA_MOST_PLAYERS = 6;

/** The rounds of a short game. */
export const TENKA_SHORT_ROUNDS = 10;
/** The rounds of a medium game. */
export const TENKA_MEDIUM_ROUNDS = 20;
/** The rounds of a game for the whole world, after which it too is counted. */
export const TENKA_WORLD_ROUNDS = 60;

/** What `cardKind` calls a wild card. */
export const TENKA_WILD = "wild";

/** The values of `game.placing`. */
export const TENKA_PLACING = /** @type {const} */ ({ auto: "auto", hand: "hand" });

/** The values of `game.phase`. */
export const TENKA_PHASES = /** @type {const} */ ({
  setUp: "setUp",
  reinforce: "reinforce",
  attack: "attack",
  occupy: "occupy",
  fortify: "fortify",
  shift: "shift",
  over: "over",
});

/** The values of `move.kind`. */
export const TENKA_MOVES = /** @type {const} */ ({
  place: "place",
  trade: "trade",
  attack: "attack",
  blitz: "blitz",
  occupy: "occupy",
  endAttack: "endAttack",
  fortify: "fortify",
  shift: "shift",
  endTurn: "endTurn",
});

/** The territories of the world map. */
export const TENKA_TERRITORIES = /* @__PURE__ */ (() => boardOf().territories)();
/** The continents of the world map. */
export const TENKA_CONTINENTS = /* @__PURE__ */ (() => boardOf().continents)();
/** The number of territories on the world map. */
export const TENKA_TERRITORY_COUNT = 42;
/** The cards of the world map, unshuffled. */
export const TENKA_DECK = /* @__PURE__ */ tenkaDeckFor();
