// What each side has, summed up from the public part of a game. tenka_core/computers/chances/forces.py explains each sum.
import { tenkaMapOf } from "../map.js";
import { setWorth, sideOf } from "../rules.js";
import { armiesHeld, reinforcementFor, scoreOf, territoriesHeld } from "../turn.js";

/** @import { TenkaGame, TenkaRules, TenkaSeat } from "../types.js" */

/** @typedef {ReturnType<typeof emptySide>} Side */

/**
 * @typedef {object} Forces
 * @property {Side[]} sides Those still in the game, in the order in which they next play.
 * @property {number} roundsLeft Whole rounds after this one, or -1 once nothing can change the count.
 * @property {number} setWorth
 * @property {number} size
 * @property {TenkaRules} rules
 */

/** About how likely a hand of that many cards is to hold a set. */
const SET_CHANCES = [0, 0, 0, 0.4, 0.8, 1];
const ONE_OF_EACH = [0, 1, 2];

/**
 * @param {TenkaGame} game
 * @param {TenkaSeat} seat
 */
const emptySide = (game, seat) => ({
  seats: sideOf(game, seat),
  /** Its capitals, territories and armies, as they would be counted now. */
  score: [0, ...scoreOf(game, seat)].slice(-3),
  place: 0,
  toMove: false,
  land: 0,
  troops: 0,
  spare: 0,
  tallest: 0,
  income: 0,
  due: 0,
  cards: 0,
  sets: 0,
  setsReady: 0,
  safeBonus: 0,
  claimedBonus: 0,
  capitals: 0,
  capitalGuards: 0,
});

/**
 * Adds each region's bonus to the `claimedBonus` of those who are in it, and to its holder's `safeBonus`.
 * @param {TenkaGame} game
 * @param {number[]} armies
 * @param {Side[]} sides By seat.
 * @param {number} worth Of the next set.
 */
function sumUpRegions(game, armies, sides, worth) {
  const { owners } = game;
  const { continents, neighbours } = tenkaMapOf(game);
  const coming = sides.map((side) => (side.income + side.sets * worth) / 2);
  for (const { bonus, territories } of continents) {
    const weights = sides.map(() => 0);
    let total = 0;
    for (const territory of territories) {
      total += armies[territory] + 1;
      if (owners[territory] >= 0) weights[owners[territory]] += armies[territory] + 1;
    }
    for (const [seat, weight] of weights.entries()) {
      if (weight) sides[seat].claimedBonus += bonus * ((weight + coming[seat]) / (total + coming[seat])) ** 4;
      if (weight < total) continue;
      let danger = 0;
      for (const gate of territories) {
        for (const near of neighbours[gate]) {
          if (owners[near] < 0 || sides[owners[near]] === sides[seat]) continue;
          danger = Math.max(danger, (armies[near] + coming[owners[near]]) / (armies[gate] + 2));
        }
      }
      sides[seat].safeBonus += bonus / (1 + danger ** 3);
    }
  }
}

/**
 * The forces in a game that is not over. A turn whose attacks have ended counts as finished.
 * @param {TenkaGame} game
 * @returns {Forces}
 */
export function forcesOf(game) {
  const { owners, first, toPlay, phase, occupying, rules = {} } = game;
  const map = tenkaMapOf(game);
  const seats = game.players.length;
  const armies = [...game.armies];
  if (occupying) [armies[occupying.from], armies[occupying.to]] = [1, armies[occupying.from] - 1];
  const place = (/** @type {TenkaSeat} */ seat) => (seat - first + seats) % seats;
  const settingUp = phase === "capital" || phase === "setUp";
  const handingOver = phase === "fortify" || phase === "shift";
  const start = settingUp ? first : toPlay + Number(handingOver);
  const order = game.players.map((_, step) => (start + step) % seats).filter((seat) => !game.out[seat]);
  const newRound = handingOver && place(order[0]) <= place(toPlay);
  const sides = game.players.map((_, seat) => emptySide(game, seat)).map((side, _, all) => all[side.seats[0]]);
  for (const [territory, stack] of armies.entries()) {
    const side = sides[owners[territory]];
    if (side && stack > 2 && map.neighbours[territory].some((near) => sides[owners[near]] !== side)) {
      side.spare += stack - 2;
      side.tallest = Math.max(side.tallest, stack - 2);
    }
  }
  for (const [wait, seat] of order.entries()) {
    const side = sides[seat];
    const income = reinforcementFor(owners, seat, map);
    const fresh = wait > 0 || settingUp || handingOver;
    const inHand = game.setUpLeft[seat] + (wait ? 0 : fresh ? income : game.reserve);
    const cards = game.hands[seat].length + Number(seat === toPlay && game.conquered && rules.cards !== "none");
    const sets = SET_CHANCES[Math.min(cards, 5)];
    side.place = Math.max(side.place, place(seat) / (seats - 1));
    side.toMove ||= place(seat) >= place(order[0]);
    side.land += territoriesHeld(owners, seat);
    side.troops += armiesHeld(game, seat) + inHand;
    side.spare += inHand;
    side.income += income;
    side.due += wait ? income : 0;
    side.cards += cards;
    side.sets += sets;
    side.setsReady += fresh || phase === "reinforce" ? sets : 0;
    for (const capital of game.capitals ?? []) {
      if (capital === null || owners[capital] !== seat) continue;
      side.capitals += 1;
      side.capitalGuards += armies[capital];
    }
  }
  // The first seat gets no extra with a set under the even order.
  const worth = rules.cards === "none" ? 0 : setWorth(game, ONE_OF_EACH, first);
  sumUpRegions(game, armies, sides, worth);
  return {
    sides: [...new Set(order.map((seat) => sides[seat]))],
    roundsLeft: game.rounds - game.round - Number(newRound),
    setWorth: worth,
    size: owners.length,
    rules,
  };
}
