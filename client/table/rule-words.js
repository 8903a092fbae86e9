/**
 * The table's words with the locale part `rules` beneath them, which a classic game never needs to fetch.
 * @param {import("./types.js").Strings} strings
 * @param {string} [locale]
 * @returns {Promise<import("./types.js").Strings>}
 */
export async function withRuleWords(strings, locale = "en") {
  if (strings.goal_world) return strings;
  const words = await (locale.startsWith("ja")
    ? import("../locales/ja/rules.data.js")
    : import("../locales/en/rules.data.js"));
  return { ...words.default, ...strings };
}
