/** @type {Record<string, string>} */
const IRREGULAR = { is: "are", has: "have", was: "were" };

/**
 * Mends an English sentence about a player who is named "You", as the first player of a local game is.
 * @param {string} sentence
 * @param {unknown} name
 */
export const secondPerson = (sentence, name) =>
  name === "You"
    ? sentence.replace(/\bYou ([a-z]+s)\b/g, (_, verb) => `You ${IRREGULAR[verb] ?? verb.slice(0, -1)}`)
    : sentence;
