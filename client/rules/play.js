import { cardTerritory } from "./cards.js";
import { seededChance } from "./chance.js";
import { dealTable } from "./deal.js";
import { tenkaMapOf } from "./map.js";
import { defendDice, mostAttackDice, TENKA_MUST_TRADE_AT, whyRefused } from "./moves.js";
import { setWorth } from "./rules.js";
import { closeTurn, draftOf, endGame, openTurn, TENKA_NEUTRAL } from "./turn.js";

/** @import { Chance } from "./chance.js" */
/** @import { TenkaCard, TenkaGame, TenkaMove, TenkaRoll, TenkaTable } from "./types.js" */

/** The armies that a traded card puts on its territory, if the trader holds it. */
export const TENKA_TERRITORY_CARD_BONUS = 2;

/**
 * What each side loses in one throw. Dice pair off highest first, and the defender wins a tie.
 * @param {readonly number[]} attack
 * @param {readonly number[]} defend
 */
export function battleLosses(attack, defend) {
  const [ours, theirs] = [attack, defend].map((dice) => [...dice].sort((a, b) => b - a));
  const pairs = Math.min(ours.length, theirs.length);
  let defenderLost = 0;
  for (let n = 0; n < pairs; n++) if (ours[n] > theirs[n]) defenderLost++;
  return { attackerLost: pairs - defenderLost, defenderLost };
}

/** @type {(draft: TenkaGame, territory: number, armies: number) => void} */
function place(draft, territory, armies) {
  const { setUpLeft, toPlay } = draft;
  draft.armies[territory] += armies;
  if (draft.phase === "reinforce") {
    draft.reserve -= armies;
    if (!draft.reserve) draft.phase = "attack";
    return;
  }
  setUpLeft[toPlay]--;
  const next = setUpLeft.map((_, n) => (toPlay + 1 + n) % setUpLeft.length).find((seat) => setUpLeft[seat]);
  if (next === undefined) openTurn(draft, draft.first, 1);
  else draft.toPlay = next;
}

/** @type {(draft: TenkaGame, given: readonly TenkaCard[]) => void} */
function trade(draft, given) {
  const seat = draft.toPlay;
  const cards = [...given].sort((a, b) => a - b);
  const armies = setWorth(draft, cards);
  const map = tenkaMapOf(draft);
  const bonusTerritory = cards.find((card) => cardTerritory(card, map) !== null && draft.owners[card] === seat) ?? null;
  if (bonusTerritory !== null) draft.armies[bonusTerritory] += TENKA_TERRITORY_CARD_BONUS;
  draft.hands[seat] = draft.hands[seat].filter((card) => !cards.includes(card));
  draft.discards.push(...cards);
  draft.reserve += armies;
  draft.trades++;
  draft.lastTrade = { seat, cards, armies, bonusTerritory };
}

/** @type {(draft: TenkaGame, way: {from: number, to: number} | null, armies: number) => void} */
function march(draft, way, armies) {
  if (!way) return;
  draft.armies[way.from] -= armies;
  draft.armies[way.to] += armies;
  draft.occupying = draft.shifting = null;
}

/** @type {(draft: TenkaGame, roll: TenkaRoll) => void} */
function conquer(draft, { from, to, attacker, defender, attackDice }) {
  const least = Math.min(attackDice.length, draft.armies[from] - 1);
  draft.owners[to] = attacker;
  draft.conquered = true;
  draft.phase = "occupy";
  draft.occupying = { from, to, least };
  if (defender !== TENKA_NEUTRAL && !draft.owners.includes(defender)) {
    draft.out[defender] = true;
    draft.lastOut = { seat: defender, by: attacker };
    draft.hands[attacker].push(...draft.hands[defender].splice(0));
  }
  if (draft.out.every((out, seat) => out || seat === attacker)) {
    march(draft, draft.occupying, least);
    endGame(draft, [attacker]);
  }
}

/** @type {(draft: TenkaGame, move: {from: number, to: number, dice?: number}, chance: Chance) => void} */
function attack(draft, { from, to, dice }, chance) {
  const { armies } = draft;
  const [attackers, defenders] = [armies[from], armies[to]];
  let thrown;
  let throws = 0;
  do {
    thrown = chance.throw(dice ?? mostAttackDice(armies[from]), defendDice(armies[to]));
    const [ours, theirs] = thrown;
    for (let n = 0; n < ours.length && n < theirs.length; n++) armies[ours[n] > theirs[n] ? to : from]--;
    throws++;
  } while (!dice && armies[to] && armies[from] > 1);
  draft.lastRoll = {
    from,
    to,
    attacker: draft.toPlay,
    defender: draft.owners[to],
    attackDice: thrown[0],
    defendDice: thrown[1],
    attackerLost: attackers - armies[from],
    defenderLost: defenders - armies[to],
    throws,
    took: !armies[to],
  };
  if (!armies[to]) conquer(draft, draft.lastRoll);
}

/**
 * Makes a legal move on a draft, in place. The caller adds it to `moves`.
 * @param {TenkaGame} draft
 * @param {TenkaMove} move
 * @param {Chance} chance
 */
export function applyMove(draft, move, chance) {
  switch (move.kind) {
    case "place":
      return place(draft, move.territory, move.armies);
    case "trade":
      return trade(draft, move.cards);
    case "attack":
      return attack(draft, move, chance);
    case "blitz":
      return attack(draft, { from: move.from, to: move.to }, chance);
    case "occupy":
      march(draft, draft.occupying, move.armies);
      draft.phase = draft.hands[draft.toPlay].length > TENKA_MUST_TRADE_AT ? "reinforce" : "attack";
      return;
    case "endAttack":
      draft.phase = "fortify";
      return;
    case "fortify":
      draft.phase = "shift";
      draft.shifting = { from: move.from, to: move.to };
      return;
    case "shift":
      march(draft, draft.shifting, move.armies);
  }
  closeTurn(draft, chance);
}

/**
 * The game after some more moves, or null if one is refused. The position is copied once, however many they are.
 * @param {TenkaGame} game
 * @param {readonly TenkaMove[]} moves
 */
export function playAll(game, moves) {
  const draft = draftOf(game);
  const chance = seededChance(draft);
  for (const move of moves) {
    if (whyRefused(draft, move)) return null;
    applyMove(draft, move, chance);
  }
  draft.moves = game.moves.concat(moves);
  return draft;
}

/**
 * The game after a move, or null if the rules refuse it. The game given is left as it was.
 * @type {(game: TenkaGame, move: TenkaMove) => TenkaGame | null}
 */
export const playTenka = (game, move) => playAll(game, [move]);

/**
 * The game that a table and its moves come to, or null if the rules refuse the table or any move.
 * @param {TenkaTable} table
 * @param {readonly TenkaMove[]} moves
 */
export function replayTenka(table, moves) {
  const game = dealTable(table);
  return game && playAll(game, moves);
}
