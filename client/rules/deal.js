import { tenkaDeckFor } from "./cards.js";
import { shuffle, stream } from "./chance.js";
import { builtIn, tenkaMapOf } from "./map.js";
import { openTurn, TENKA_NEUTRAL, territoriesOf } from "./turn.js";

/** @import { TenkaGame, TenkaMapDocument, TenkaPlacing, TenkaRules, TenkaTable } from "./types.js" */

/** The rounds that a game may last. */
export const TENKA_LENGTHS = /** @type {readonly number[]} */ ([10, 20, 60]);
/** The most UTF-16 units in a player's name. */
export const TENKA_NAME_MOST = 20;
/** The highest seed. */
export const TENKA_SEED_MOST = 0xffffffff;
/** Each player's armies at the start, by the number of players. */
export const TENKA_STARTING_ARMIES = /** @type {Readonly<Record<number, number>>} */ ({
  2: 40,
  3: 35,
  4: 30,
  5: 25,
  6: 20,
});

/**
 * Whether a game can be dealt from this seed.
 * @type {(seed: unknown) => boolean}
 */
export const isTenkaSeed = (seed) => typeof seed === "number" && seed >>> 0 === seed;

/**
 * Whether a game may have this many rounds and players.
 * @type {(rounds: number, count: number) => boolean}
 */
export const isTenkaTable = (rounds, count) =>
  TENKA_LENGTHS.includes(rounds) && Number.isInteger(count) && count in TENKA_STARTING_ARMIES;

/**
 * A name as a seat keeps it: single spaces, none at the ends, and cut to length between characters.
 * @param {string} name
 */
export function cleanTenkaName(name) {
  const tidy = name.replace(/\s+/g, " ").trim();
  const splitsPair = (tidy.codePointAt(TENKA_NAME_MOST - 1) ?? 0) > 0xffff;
  return tidy.slice(0, TENKA_NAME_MOST - (splitsPair ? 1 : 0)).trim();
}

/**
 * The game that a table starts with, or null if there is no such table.
 * @param {TenkaTable} table
 * @returns {TenkaGame | null}
 */
export function dealTable({ seed, players, rounds, placing = "auto", map = "world" }) {
  const sound =
    isTenkaSeed(seed) &&
    Array.isArray(players) &&
    isTenkaTable(rounds, players.length) &&
    players.every((name) => typeof name === "string") &&
    (placing === "auto" || placing === "hand") &&
    (builtIn.has(/** @type {string} */ (map)) || Array.isArray(/** @type {TenkaMapDocument} */ (map)?.territories));
  if (!sound) return null;

  const board = tenkaMapOf({ map });
  const count = players.length;
  /** @type {TenkaGame} */
  const game = {
    seed: /** @type {number} */ (seed),
    players: players.map(cleanTenkaName),
    rounds,
    placing,
    map,
    moves: [],
    round: 1,
    toPlay: 0,
    phase: "setUp",
    first: 0,
    owners: board.territories.map(() => TENKA_NEUTRAL),
    armies: board.territories.map(() => 1),
    hands: players.map(() => []),
    deck: [],
    discards: [],
    trades: 0,
    reserve: 0,
    setUpLeft: players.map(() => 0),
    occupying: null,
    shifting: null,
    lastRoll: null,
    lastTrade: null,
    lastDraw: null,
    lastOut: null,
    conquered: false,
    out: players.map(() => false),
    winners: [],
    rng: /** @type {number} */ (seed),
  };
  const below = stream(game);
  game.first = game.toPlay = below(count);
  const seats = players.map((_, place) => (game.first + place) % count);
  const neutral = count === 2 ? [TENKA_NEUTRAL] : [];
  const cycle = [...seats, ...neutral];
  shuffle(below, [...game.owners.keys()]).forEach((territory, n) => {
    game.owners[territory] = cycle[n % cycle.length];
  });
  game.deck = shuffle(below, tenkaDeckFor(board));
  for (const owner of [...neutral, ...seats]) {
    const own = territoriesOf(game.owners, owner);
    let left = Math.max(0, TENKA_STARTING_ARMIES[count] - own.length);
    if (placing === "hand" && owner !== TENKA_NEUTRAL) game.setUpLeft[owner] = left;
    else while (left--) game.armies[own[below(own.length)]]++;
  }
  if (placing === "auto") openTurn(game, game.first, 1);
  return game;
}

/**
 * Deals a new game from a seed. Returns null if the rules have no such table.
 * @param {number} rounds
 * @param {readonly string[]} players
 * @param {number} seed
 * @param {TenkaPlacing} [placing]
 * @param {string | TenkaMapDocument} [map] A built-in map's key, or a map document.
 * @param {TenkaRules | null} [rules]
 */
export const startTenka = (rounds, players, seed, placing, map, rules) =>
  dealTable({ seed, players, rounds, placing, map, rules });

/**
 * A new game for the same table, from another seed. Returns null if that is not a seed.
 * @type {(game: TenkaGame, seed: number) => TenkaGame | null}
 */
export const tenkaAgain = (game, seed) => startTenka(game.rounds, game.players, seed, game.placing, game.map, game.rules);
