import { continentsHeld, tenkaMapOf } from "../../rules/map.js";
import { targetsOf } from "../../rules/moves.js";
import { conquestOdds } from "../../rules/odds.js";
import { fortifyReach } from "../../rules/rules.js";
import { TENKA_NEUTRAL, territoriesHeld } from "../../rules/turn.js";
import { armiesToMoveIn, landsOf, offers } from "../../table/advice.js";

/** @import { TenkaGame, TenkaMove } from "../../rules/types.js" */

/**
 * An attack, with its chance of taking the land and the best reason for making it.
 * @typedef {object} Attack
 * @property {number} from
 * @property {number} to
 * @property {number} odds
 * @property {"knockOut" | "capital" | "region" | "break" | "card" | "land"} why
 * @property {number} worth What the land is worth to the attacker, where a plain land is 1.
 */

/**
 * A move to propose. `attack` is the attack that it makes, or that a placement prepares.
 * @typedef {{move: TenkaMove, attack?: Attack}} Suggestion
 */

/** The least odds that are proposed. A card is worth a risk, and after the last turn armies are worth nothing. */
const LEAST_ODDS = { usual: 0.7, forCard: 0.55, lastTurn: 0.1 };

/** @type {<T>(list: T[], score: (item: T) => number) => T | undefined} */
const best = (list, score) => [...list].sort((a, b) => score(b) - score(a))[0];

/** @type {(game: TenkaGame, land: number) => number} */
const armiesFacing = (game, land) => targetsOf(game, land).reduce((sum, foe) => sum + game.armies[foe], 0);

/**
 * Why the seat to play would want a land, and how much.
 * @type {(game: TenkaGame, to: number) => Pick<Attack, "why" | "worth">}
 */
function prize(game, to) {
  const { owners, toPlay } = game;
  const map = tenkaMapOf(game);
  const owner = owners[to];
  const region = map.continents.find(({ territories }) => territories.includes(to));
  if (!region) return { why: "land", worth: 1 };
  const share = (region.territories.filter((land) => owners[land] === toPlay).length + 1) / region.territories.length;
  const rival = owner !== TENKA_NEUTRAL;
  /** @type {[Attack["why"], boolean, number][]} */
  const reasons = [
    ["knockOut", rival && territoriesHeld(owners, owner) === 1, 4],
    ["capital", Boolean(game.capitals?.includes(to)), 4],
    ["region", share === 1, 2],
    ["break", rival && continentsHeld(owners, owner, map).includes(region), region.bonus / 2],
    ["card", !game.conquered && game.rules?.cards !== "none" && game.round < game.rounds, 0],
  ];
  const found = reasons.filter(([, holds]) => holds);
  return { why: found[0]?.[0] ?? "land", worth: found.reduce((sum, [, , more]) => sum + more, 1 + 2 * share ** 2) };
}

/**
 * Every attack that the seat to play could make, if the attacking land had `extra` more armies.
 * @type {(game: TenkaGame, extra: number) => Attack[]}
 */
const attacks = (game, extra) =>
  landsOf(game, game.toPlay).flatMap((from) =>
    targetsOf(game, from).map((to) => ({
      from,
      to,
      odds: conquestOdds(game.armies[from] + extra, game.armies[to]),
      ...prize(game, to),
    })),
  );

/** @type {(attack: Attack) => number} */
const promise = ({ odds, worth }) => odds ** 2 * worth;

/** @type {(game: TenkaGame) => Suggestion} */
function placement(game) {
  const armies = game.phase === "setUp" ? 1 : game.reserve;
  const attack = best(attacks(game, armies), promise);
  return { move: { kind: "place", territory: attack?.from ?? landsOf(game, game.toPlay)[0], armies }, attack };
}

/** @type {(game: TenkaGame) => Suggestion} */
function battle(game) {
  const least = LEAST_ODDS[game.round === game.rounds ? "lastTurn" : game.conquered ? "usual" : "forCard"];
  const likely = attacks(game, 0).filter(({ odds }) => odds >= least);
  const attack = best(likely, promise);
  return { move: attack ? { kind: "blitz", from: attack.from, to: attack.to } : { kind: "endAttack" }, attack };
}

/**
 * Takes the most armies that face nobody to the land that faces the most.
 * @type {(game: TenkaGame) => Suggestion}
 */
function fortification(game) {
  const ways = landsOf(game, game.toPlay)
    .filter((from) => game.armies[from] > 1 && !armiesFacing(game, from))
    .flatMap((from) => fortifyReach(game, from).map((to) => ({ from, to, facing: armiesFacing(game, to) })))
    .filter(({ facing }) => facing)
    .sort((a, b) => b.facing - a.facing);
  const way = best(ways, ({ from }) => game.armies[from]);
  return { move: way ? { kind: "fortify", from: way.from, to: way.to } : { kind: "endTurn" } };
}

/**
 * Proposes a sound move for the seat to play, from the board and its own hand. It looks one battle ahead, so that its
 * reason can be told in a sentence.
 * @param {TenkaGame} game One that is not over.
 * @returns {Suggestion}
 */
export function suggest(game) {
  const { phase, occupying, shifting, armies, toPlay } = game;
  if (occupying) return { move: { kind: "occupy", armies: armiesToMoveIn(game, occupying) } };
  if (shifting) return { move: { kind: "shift", armies: armies[shifting.from] - 1 } };
  if (phase === "attack") return battle(game);
  if (phase === "fortify") return fortification(game);
  if (phase === "capital") {
    const territory = best(landsOf(game, toPlay), (land) => armies[land] - armiesFacing(game, land)) ?? 0;
    return { move: { kind: "capital", territory } };
  }
  const [set] = phase === "reinforce" ? offers(game, toPlay) : [];
  return set ? { move: { kind: "trade", cards: set.cards } } : placement(game);
}
