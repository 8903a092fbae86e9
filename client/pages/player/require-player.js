import { controls, field, more, row, stack } from "../forms/controls.js";
import { checkedName, nameInput } from "../forms/name-field.js";
import { device } from "../shell.js";
import { createPlayer, currentPlayer } from "./account.js";
import { askToSignIn, codeForm } from "./sign-in.js";

/** A form that makes a player from a name. @param {import("../words.js").Words} words @param {() => unknown} onMade */
export function newPlayerForm(words, onMade) {
  const { t, lang } = words;
  const { form, submit, problem } = controls(words);
  const name = nameInput(device.preferences().name, { required: true });
  async function make() {
    // Another tab may have signed in since this form was drawn, and its key must not be lost.
    if (!currentPlayer()) await createPlayer(checkedName(words, name), lang);
    await onMade();
  }
  return form(make, row(field(t("form.name"), name), submit("make-player", t("player.make"))), problem);
}

/**
 * Resolves to this device's player. If it has none, it first asks in `holder` for a name or a sign-in code, and empties
 * `holder` once it has one. The page must have the forms' styles.
 * @param {import("../words.js").Words} words @param {HTMLElement} holder
 * @returns {Promise<{id: string, name: string}>}
 */
export async function requirePlayer(words, holder) {
  await words.need("forms", "games", "player");
  for (;;) {
    const player = currentPlayer();
    if (player) return player;
    /** @type {import("./sign-in.js").SignIn | undefined} */
    const signIn = await new Promise((resolve) => {
      const made = newPlayerForm(words, () => resolve(undefined));
      holder.replaceChildren(stack(made, more("have-player", words.t("signIn.title"), codeForm(words, resolve))));
    });
    if (signIn) await askToSignIn(words, holder, signIn);
    holder.replaceChildren();
  }
}
