import { boardOf } from "./map.js";

/** @import { TenkaCard, TenkaCardKind, TenkaGame, TenkaMap } from "./types.js" */

/** A card of a sealed game that this viewer may not see. */
export const HIDDEN_CARD = -1;
/** The kinds that territories' cards take in turn. */
export const TENKA_CARD_KINDS = /** @type {const} */ (["land", "sea", "air"]);
/** The worth of a game's first six sets. */
export const TENKA_TRADE_VALUES = /** @type {readonly number[]} */ ([4, 6, 8, 10, 12, 15]);
/** What each later set adds to the worth of the one before. */
export const TENKA_TRADE_STEP = 5;
/** The number of wild cards in a deck. */
export const TENKA_WILD_CARDS = 2;

/**
 * A map's whole deck, unshuffled.
 * @type {(map?: TenkaMap) => TenkaCard[]}
 */
export const tenkaDeckFor = (map) => [...Array(boardOf(map).territories.length + TENKA_WILD_CARDS).keys()];

/**
 * Whether a card is wild.
 * @type {(card: TenkaCard, map?: TenkaMap | number) => boolean}
 */
export const isWild = (card, map) => card >= boardOf(map).territories.length;

/**
 * The kind of a card that is not hidden.
 * @type {(card: TenkaCard, map?: TenkaMap | number) => TenkaCardKind}
 */
export const cardKind = (card, map) => (isWild(card, map) ? "wild" : TENKA_CARD_KINDS[card % 3]);

/**
 * The territory on a card, or null if the card is wild or hidden.
 * @type {(card: TenkaCard, map?: TenkaMap | number) => number | null}
 */
export const cardTerritory = (card, map) => (card < 0 || isWild(card, map) ? null : card);

/**
 * Whether these are three different cards that are all alike, all unlike, or include a wild one.
 * @param {readonly TenkaCard[]} cards
 * @param {TenkaMap | number} [map]
 */
export function isSet(cards, map) {
  if (cards.length !== 3 || new Set(cards).size !== 3 || cards.includes(HIDDEN_CARD)) return false;
  return cards.some((card) => isWild(card, map)) || (cards[0] + cards[1] + cards[2]) % 3 === 0;
}

/**
 * The sets in a hand, each in rising order, and listed in rising order.
 * @param {readonly TenkaCard[]} hand
 * @param {TenkaMap | number} [map]
 */
export function setsIn(hand, map) {
  const cards = [...hand].sort((a, b) => a - b);
  const sets = [];
  for (let i = 0; i < cards.length; i++) {
    for (let j = i + 1; j < cards.length; j++) {
      for (let k = j + 1; k < cards.length; k++) {
        const three = [cards[i], cards[j], cards[k]];
        if (isSet(three, map)) sets.push(three);
      }
    }
  }
  return sets;
}

/**
 * Whether a hidden card could be this one: it exists, and lies nowhere that this viewer can see.
 * @param {TenkaGame} game
 * @param {TenkaCard} card
 */
export function couldBeHidden({ deck, discards, hands }, card) {
  const all = deck.concat(discards, ...hands);
  return card >= 0 && card < all.length && !all.includes(card);
}

/**
 * The classic worth of a set, when `trades` sets came before it.
 * @type {(trades: number) => number}
 */
export const tradeValue = (trades) => TENKA_TRADE_VALUES[trades] ?? 15 + TENKA_TRADE_STEP * (trades - 5);
