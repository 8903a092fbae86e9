// The package's main entry, under the original Tenka's names. Pages import the files themselves, to load less.
export { TENKA_MAP_LIST, TENKA_MAPS } from "./all-maps.js";
export {
  cardKind,
  cardTerritory,
  isSet,
  isWild,
  setsIn,
  TENKA_CARD_KINDS,
  TENKA_TRADE_STEP,
  TENKA_TRADE_VALUES,
  TENKA_WILD_CARDS,
  tenkaDeckFor,
  tradeValue,
} from "./cards.js";
export { nextRandom } from "./chance.js";
export { playTenka, replayTenka, sensibleTenkaMove, startTenka, tenkaMapOf, tenkaMoves } from "./complete.js";
export {
  TENKA_CONTINENTS,
  TENKA_DECK,
  TENKA_FEWEST_PLAYERS,
  TENKA_MEDIUM_ROUNDS,
  TENKA_MOST_PLAYERS,
  TENKA_MOVES,
  TENKA_PHASES,
  TENKA_PLACING,
  TENKA_SHORT_ROUNDS,
  TENKA_TERRITORIES,
  TENKA_TERRITORY_COUNT,
  TENKA_VERSION,
  TENKA_WILD,
  TENKA_WORLD_ROUNDS,
} from "./constants.js";
export { TENKA_CSV_COLUMNS, tenkaToCSV } from "./csv.js";
export { tenkaDailySeed, tenkaDay } from "./day.js";
export {
  cleanTenkaName,
  isTenkaSeed,
  isTenkaTable,
  TENKA_LENGTHS,
  TENKA_NAME_MOST,
  TENKA_SEED_MOST,
  tenkaAgain,
} from "./deal.js";
export { decodeTenka, tenkaFromJSON } from "./load.js";
export {
  areNeighbours,
  boardOf,
  connectedOwn,
  continentsHeld,
  isTerritory,
  tenkaContinent,
  tenkaNeighbours,
} from "./map.js";
export {
  attacksOpen,
  defendDice,
  mostAttackDice,
  mustTrade,
  readTenkaMove,
  TENKA_ATTACK_DICE,
  TENKA_DEFEND_DICE,
  TENKA_MUST_TRADE_AT,
  writeTenkaMove,
} from "./moves.js";
export { battleLosses, TENKA_TERRITORY_CARD_BONUS } from "./play.js";
export { randomBelow, shuffled, throwDice } from "./random.js";
export { tenkaRecord } from "./record.js";
export { encodeTenka, TENKA_EXPORT_FORMAT, tenkaExported, tenkaToJSON } from "./saved.js";
export { beginTurn, counted, endOfTurn, finished } from "./steps.js";
export { continentNameIn, TENKA_STRINGS, tenkaStrings, tenkaToText, territoryNameIn } from "./strings.js";
export { choiceNow, marksFor, NO_CHOICE, tapTerritory } from "./taps.js";
export {
  armiesHeld,
  nextSeatIn,
  reinforcementFor,
  TENKA_LEAST_REINFORCEMENT,
  TENKA_NEUTRAL,
  TENKA_STARTING_ARMIES,
  TENKA_TERRITORIES_PER_ARMY,
  tenkaOver,
  territoriesHeld,
} from "./turn.js";
export { playerName as tenkaPlayerName, tenkaSay } from "./words.js";

/** @typedef {import("./types.js").TenkaCard} TenkaCard */
/** @typedef {import("./types.js").TenkaCardKind} TenkaCardKind */
/** @typedef {import("./types.js").TenkaChoice} TenkaChoice */
/** @typedef {import("./types.js").TenkaContinent} TenkaContinent */
/** @typedef {import("./types.js").TenkaContinentKey} TenkaContinentKey */
/** @typedef {import("./types.js").TenkaEuropeRegionKey} TenkaEuropeRegionKey */
/** @typedef {import("./types.js").TenkaExported} TenkaExported */
/** @typedef {import("./types.js").TenkaGame} TenkaGame */
/** @typedef {import("./types.js").TenkaLocale} TenkaLocale */
/** @typedef {import("./types.js").TenkaMap} TenkaMap */
/** @typedef {import("./types.js").TenkaMapDocument} TenkaMapDocument */
/** @typedef {import("./types.js").TenkaMapKey} TenkaMapKey */
/** @typedef {import("./types.js").TenkaMapMarks} TenkaMapMarks */
/** @typedef {import("./types.js").TenkaMission} TenkaMission */
/** @typedef {import("./types.js").TenkaMove} TenkaMove */
/** @typedef {import("./types.js").TenkaMoveKind} TenkaMoveKind */
/** @typedef {import("./types.js").TenkaOwner} TenkaOwner */
/** @typedef {import("./types.js").TenkaPhase} TenkaPhase */
/** @typedef {import("./types.js").TenkaPlacing} TenkaPlacing */
/** @typedef {import("./types.js").TenkaRecordEntry} TenkaRecordEntry */
/** @typedef {import("./types.js").TenkaRoll} TenkaRoll */
/** @typedef {import("./types.js").TenkaRules} TenkaRules */
/** @typedef {import("./types.js").TenkaSeat} TenkaSeat */
/** @typedef {import("./types.js").TenkaShapes} TenkaShapes */
/** @typedef {import("./types.js").TenkaStrings} TenkaStrings */
/** @typedef {import("./types.js").TenkaTerritoryData} TenkaTerritoryData */
/** @typedef {import("./types.js").TenkaTrade} TenkaTrade */
/** @typedef {import("./types.js").TenkaWorldContinentKey} TenkaWorldContinentKey */
