import { continentsHeld, tenkaMapOf } from "./map.js";

/** @import { Chance } from "./chance.js" */
/** @import { TenkaGame, TenkaMap, TenkaOwner, TenkaSeat } from "./types.js" */

/** The owner of the land that neither player holds in a game of two. */
export const TENKA_NEUTRAL = -1;
/** The smallest reserve that territories bring. */
export const TENKA_LEAST_REINFORCEMENT = 3;
/** The territories that it takes to earn one army a turn. */
export const TENKA_TERRITORIES_PER_ARMY = 3;

/**
 * Whether the game has ended.
 * @type {(game: TenkaGame) => boolean}
 */
export const tenkaOver = (game) => game.phase === "over";

/**
 * An owner's territories, in rising order.
 * @param {readonly TenkaOwner[]} owners
 * @param {TenkaOwner} owner
 */
export function territoriesOf(owners, owner) {
  const own = [];
  for (let territory = 0; territory < owners.length; territory++) if (owners[territory] === owner) own.push(territory);
  return own;
}

/**
 * The number of an owner's territories.
 * @type {(owners: readonly TenkaOwner[], owner: TenkaOwner) => number}
 */
export const territoriesHeld = (owners, owner) => territoriesOf(owners, owner).length;

/**
 * The number of an owner's armies on the map.
 * @type {(game: TenkaGame, owner: TenkaOwner) => number}
 */
export const armiesHeld = (game, owner) =>
  territoriesOf(game.owners, owner).reduce((sum, territory) => sum + game.armies[territory], 0);

/**
 * The reserve that a seat's turn would begin with.
 * @type {(owners: readonly TenkaOwner[], seat: TenkaSeat, map?: TenkaMap) => number}
 */
export const reinforcementFor = (owners, seat, map) =>
  continentsHeld(owners, seat, map).reduce(
    (sum, { bonus }) => sum + bonus,
    Math.max(TENKA_LEAST_REINFORCEMENT, Math.floor(territoriesHeld(owners, seat) / TENKA_TERRITORIES_PER_ARMY)),
  );

/**
 * The first seat after `seat` that is not out.
 * @param {TenkaGame} game
 * @param {TenkaSeat} seat
 */
export function nextSeatIn({ out }, seat) {
  for (let step = 1; step < out.length; step++) {
    if (!out[(seat + step) % out.length]) return (seat + step) % out.length;
  }
  return seat;
}

/**
 * A copy of a game that the steps below may change in place. It shares the game's `moves`, which they never touch.
 * @type {(game: TenkaGame) => TenkaGame}
 */
export const draftOf = (game) => ({
  ...game,
  owners: [...game.owners],
  armies: [...game.armies],
  hands: game.hands.map((hand) => [...hand]),
  deck: [...game.deck],
  discards: [...game.discards],
  setUpLeft: [...game.setUpLeft],
  out: [...game.out],
});

/**
 * @param {TenkaGame} draft
 * @param {TenkaSeat} seat
 * @param {number} round
 */
export function openTurn(draft, seat, round) {
  draft.toPlay = seat;
  draft.round = round;
  draft.phase = "reinforce";
  draft.reserve = reinforcementFor(draft.owners, seat, tenkaMapOf(draft));
  draft.conquered = false;
  draft.occupying = draft.shifting = draft.lastRoll = null;
}

/**
 * @param {TenkaGame} draft
 * @param {readonly TenkaSeat[]} winners
 */
export function endGame(draft, winners) {
  draft.phase = "over";
  draft.reserve = 0;
  draft.occupying = draft.shifting = null;
  draft.winners = [...winners].sort((a, b) => a - b);
}

/**
 * The seats that would win if the count were taken now.
 * @param {TenkaGame} game
 */
export function leaders(game) {
  let seats = [...game.players.keys()];
  for (const score of [seats.map((s) => territoriesHeld(game.owners, s)), seats.map((s) => armiesHeld(game, s))]) {
    const best = Math.max(...seats.map((seat) => score[seat]));
    seats = seats.filter((seat) => score[seat] === best);
  }
  return seats;
}

/**
 * @param {TenkaGame} draft
 * @param {Chance} chance
 */
export function closeTurn(draft, chance) {
  const { toPlay: seat, first, players } = draft;
  draft.lastDraw = null;
  if (draft.conquered && draft.deck.length + draft.discards.length) {
    draft.lastDraw = { seat, card: chance.draw() };
    draft.hands[seat].push(draft.lastDraw.card);
  }
  const next = nextSeatIn(draft, seat);
  const place = (/** @type {TenkaSeat} */ of) => (of - first + players.length) % players.length;
  const round = draft.round + (place(next) <= place(seat) ? 1 : 0);
  if (round > draft.rounds) endGame(draft, leaders(draft));
  else openTurn(draft, next, round);
}
