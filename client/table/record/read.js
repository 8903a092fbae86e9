import { readSaved } from "../../rules/load.js";
import { loadMap } from "../../rules/map.js";
import { sayRefusal, tenkaSay } from "../../rules/words.js";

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
  await loadMap("japan");
  const read = readSaved(new Uint8Array(bytes));
  if ("game" in read) return { game: read.game };
  const refusals = await (locale.startsWith("ja")
    ? import("../../locales/ja/rules.data.js")
    : import("../../locales/en/rules.data.js"));
  return { problem: sayRefusal({ ...refusals.default, ...strings }, read.refusal) };
}
