import { isSet, setsIn } from "./cards.js";
import { areNeighbours, isTerritory, tenkaMapOf } from "./map.js";
import { areFriends, fortifyReach } from "./rules.js";
import { territoriesOf } from "./turn.js";

/** @import { TenkaCompactMove, TenkaGame, TenkaMove, TenkaMoveKind, TenkaRefusal } from "./types.js" */

/** The most dice that an attacker throws. */
export const TENKA_ATTACK_DICE = 3;
/** The most dice that a defender throws. */
export const TENKA_DEFEND_DICE = 2;
/** The size of hand that forces a trade. */
export const TENKA_MUST_TRADE_AT = 5;

/** @type {Map<TenkaMoveKind, string[]>} Each kind's letter, its phase, then its fields in their compact order. */
const SHAPES = /* @__PURE__ */ new Map([
  ["place", ["p", "reinforce", "territory", "armies"]],
  ["trade", ["x", "reinforce"]],
  ["attack", ["a", "attack", "from", "to", "dice"]],
  ["blitz", ["b", "attack", "from", "to"]],
  ["occupy", ["o", "occupy", "armies"]],
  ["endAttack", ["e", "attack"]],
  ["fortify", ["f", "fortify", "from", "to"]],
  ["shift", ["s", "shift", "armies"]],
  ["endTurn", ["t", "fortify"]],
]);

/**
 * A move in its compact form, such as `["a", 0, 1, 3]`.
 * @param {TenkaMove} move
 * @returns {TenkaCompactMove}
 */
export function writeTenkaMove(move) {
  if (move.kind === "trade") return ["x", ...move.cards];
  const shape = /** @type {string[]} */ (SHAPES.get(move.kind));
  return [shape[0], ...shape.slice(2).map((field) => /** @type {any} */ (move)[field])];
}

/**
 * The move that a compact list stands for, or null if it is not one.
 * @param {unknown} list
 * @returns {TenkaMove | null}
 */
export function readTenkaMove(list) {
  if (!Array.isArray(list)) return null;
  for (let n = 1; n < list.length; n++) if (!Number.isInteger(list[n])) return null;
  if (list[0] === "x") return list.length === 4 ? { kind: "trade", cards: list.slice(1) } : null;
  for (const [kind, shape] of SHAPES) {
    if (shape[0] !== list[0] || shape.length !== list.length + 1) continue;
    const move = /** @type {any} */ ({ kind });
    for (let n = 1; n < list.length; n++) move[shape[n + 1]] = list[n];
    return move;
  }
  return null;
}

/** @param {any} move */
function isMove(move) {
  const shape = SHAPES.get(move?.kind);
  if (move?.kind !== "trade") return !!shape?.every((field, n) => n < 2 || Number.isInteger(move[field]));
  return Array.isArray(move.cards) && !!readTenkaMove(["x", ...move.cards]);
}

/**
 * The most dice that can attack from a territory with this many armies.
 * @type {(armies: number) => number}
 */
export const mostAttackDice = (armies) => Math.max(0, Math.min(TENKA_ATTACK_DICE, armies - 1));

/**
 * The dice that defend a territory with this many armies.
 * @type {(armies: number) => number}
 */
export const defendDice = (armies) => Math.min(TENKA_DEFEND_DICE, armies);

/**
 * Whether the mover has to trade a set before placing.
 * @type {(game: TenkaGame) => boolean}
 */
export const mustTrade = (game) => game.phase === "reinforce" && game.hands[game.toPlay].length >= TENKA_MUST_TRADE_AT;

/**
 * The neighbours of a territory that its owner may attack.
 * @type {(game: TenkaGame, from: number) => number[]}
 */
export const targetsOf = (game, from) =>
  tenkaMapOf(game).neighbours[from].filter((to) => !areFriends(game, game.owners[from], game.owners[to]));

/** @type {(game: TenkaGame) => number[]} */
const withArmiesToSpare = (game) => territoriesOf(game.owners, game.toPlay).filter((from) => game.armies[from] > 1);

/**
 * The mover's attacks: on each target, one for each number of dice, then a blitz.
 * @param {TenkaGame} game
 */
export function attacksOpen(game) {
  /** @type {TenkaMove[]} */
  const moves = [];
  for (const from of withArmiesToSpare(game)) {
    for (const to of targetsOf(game, from)) {
      for (let dice = 1; dice <= mostAttackDice(game.armies[from]); dice++) moves.push({ kind: "attack", from, to, dice });
      moves.push({ kind: "blitz", from, to });
    }
  }
  return moves;
}

/**
 * The fewest and the most armies that may move in, or shift.
 * @param {TenkaGame} game
 */
function armiesRange({ occupying, shifting, armies }) {
  const { from } = /** @type {{from: number}} */ (occupying ?? shifting);
  return { least: occupying?.least ?? 1, most: armies[from] - 1 };
}

/**
 * Every legal move, always in the same order.
 * @param {TenkaGame} game
 * @returns {TenkaMove[]}
 */
export function tenkaMoves(game) {
  const { phase, toPlay, reserve } = game;
  if (phase === "over") return [];
  if (phase === "attack") return [...attacksOpen(game), { kind: "endAttack" }];
  /** @type {TenkaMove[]} */
  const moves = [];
  if (phase === "occupy" || phase === "shift") {
    const { least, most } = armiesRange(game);
    for (let armies = least; armies <= most; armies++) moves.push({ kind: phase, armies });
  } else if (phase === "fortify") {
    for (const from of withArmiesToSpare(game)) {
      for (const to of fortifyReach(game, from)) moves.push({ kind: "fortify", from, to });
    }
    moves.push({ kind: "endTurn" });
  } else {
    for (const cards of setsIn(game.hands[toPlay], tenkaMapOf(game))) moves.push({ kind: "trade", cards });
    for (const territory of mustTrade(game) ? [] : territoriesOf(game.owners, toPlay)) {
      moves.push({ kind: "place", territory, armies: 1 });
      if (reserve > 1) moves.push({ kind: "place", territory, armies: reserve });
    }
  }
  return moves;
}

/** @type {(reason: string, values?: TenkaRefusal["values"]) => TenkaRefusal} */
export const refusal = (reason, values = {}) => ({ reason, values });

/**
 * The rule that refuses a move, or null if the move is legal.
 * @param {TenkaGame} game
 * @param {TenkaMove} move
 * @returns {TenkaRefusal | null}
 */
export function whyRefused(game, move) {
  const { phase, owners, armies, toPlay } = game;
  if (!isMove(move)) return refusal("notAMove");
  if (phase === "over") return refusal("gameOver");
  if (SHAPES.get(move.kind)?.[1] !== phase && !(phase === "setUp" && move.kind === "place")) return refusal("wrongPhase");
  const map = tenkaMapOf(game);
  if (move.kind === "trade") {
    if (!move.cards.every((card) => game.hands[toPlay].includes(card))) return refusal("notInHand");
    return isSet(move.cards, map) ? null : refusal("notASet");
  }
  if (move.kind === "occupy" || move.kind === "shift") {
    const range = armiesRange(game);
    return move.armies < range.least || move.armies > range.most ? refusal("armiesRange", range) : null;
  }
  if (move.kind === "endAttack" || move.kind === "endTurn") return null;
  const from = move.kind === "place" ? move.territory : move.from;
  if (!isTerritory(from, map)) return refusal("noSuchTerritory");
  if (owners[from] !== toPlay) return refusal("notYours");
  if (move.kind === "place") {
    if (mustTrade(game)) return refusal("mustTrade");
    return move.armies === 1 || (phase === "reinforce" && move.armies === game.reserve) ? null : refusal("placeCount");
  }
  if (armies[from] < 2) return refusal("tooFewArmies");
  if (move.kind === "fortify") return fortifyReach(game, from).includes(move.to) ? null : refusal("notJoined");
  if (!areNeighbours(from, move.to, map)) return refusal("notNeighbours");
  if (areFriends(game, toPlay, owners[move.to])) return refusal("ownTerritory");
  const most = mostAttackDice(armies[from]);
  return move.kind === "attack" && (move.dice < 1 || move.dice > most) ? refusal("diceCount", { most }) : null;
}
