import { readSaved } from "../../rules/load.js";
import { sayRefusal, tenkaSay } from "../../rules/words.js";
import { withRuleWords } from "../rule-words.js";

/** Room for the largest map and the longest game, even in UTF-16. */
const MOST_MB = 16;

/**
 * Reads a saved game from a file, playing every move through the rules.
 * @param {Blob} file
 * @param {import("../types.js").Strings} strings
 * @param {string} [locale] The language of the rules' refusals, where `strings` doesn't have them.
 * @returns {Promise<{game: import("../types.js").TenkaGame} | {problem: string}>} The game, or a sentence naming the cause.
 */
export async function readGameFile(file, strings, locale = "en") {
  if (file.size > MOST_MB * 2 ** 20) return { problem: tenkaSay(strings.loadTooLarge, { n: MOST_MB }) };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { problem: strings.loadUnreadable };
  const { game, refusal } = readSaved(new Uint8Array(bytes));
  return game ? { game } : { problem: sayRefusal(await withRuleWords(strings, locale), refusal, locale) };
}
