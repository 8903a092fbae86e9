// Signing this device in: with a short code from another device or a mail, or with a key from a link.
import { newToken } from "../../relay/calls.js";
import { callRelay, RelayError } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { isolate } from "../../table/names.js";
import { check, controls, field, hint, input, row, stack } from "../forms/controls.js";
import { device, relay } from "../shell.js";
import { currentPlayer, deviceLabel, forgetPlayer, keepPlayer, keptPlayer, signOut } from "./account.js";
import { readMe, releaseGame } from "./sync.js";

/** @import { Words } from "../words.js" */
/** @typedef {{id: string, name: string, key(): Promise<string>}} SignIn Whom it is for. `key` uses it up. */

/** Returns the code in what was typed or pasted, which may be a whole link. @param {string} typed */
function readSignInCode(typed) {
  const text = typed.normalize("NFKC");
  return /signin=([\w-]+)/.exec(text)?.[1] ?? text.replace(/[\s\p{P}ー]/gu, "").toUpperCase();
}

/** Throws the refusal of a short code again, with words of its own if the code was used. @param {RelayError} error @returns {never} */
export function explainUsed(error) {
  throw error.values.used ? new RelayError({ error: "code_used" }) : error;
}

/** Asks whom a code is for, without using it up. Throws a `RelayError`. @param {string} code @returns {Promise<SignIn>} */
export async function signInByCode(code) {
  const { id, name } = await callRelay(relay, "POST", "api/sign-ins/preview", { body: { code } }).catch(explainUsed);
  // With the same secret, a try whose answer was lost can be made again.
  const body = { code, label: deviceLabel(), secret: newToken() };
  return { id, name, key: async () => (await callRelay(relay, "POST", "api/sign-ins/take", { body })).key };
}

/** Asks whose a key is. Throws a `RelayError`. @param {string} key @returns {Promise<SignIn>} */
export async function signInByKey(key) {
  const { id, name } = await callRelay(relay, "GET", "api/me", { token: key });
  return { id, name, key: async () => key };
}

/**
 * Asks in `holder` whether to sign in as this player, and does so if told to. Resolves to whether the device is now theirs.
 * @param {Words} words @param {HTMLElement} holder @param {SignIn} signIn @returns {Promise<boolean>}
 */
export async function askToSignIn(words, holder, signIn) {
  const { t } = words;
  const { button, problem } = controls(words);
  // Asking the relay finds out whether the key that this device holds still works.
  const former = keptPlayer() && (await readMe().catch(() => null));
  const current = currentPlayer();
  if (current?.id === signIn.id) return true;
  const names = { name: isolate(signIn.name), current: isolate(current?.name ?? "") };
  const move = h("input", { type: "checkbox", name: "move-games" });

  async function accept() {
    const key = await signIn.key();
    if (move.checked) await moveGames(key);
    if (currentPlayer()) await leave();
    keepPlayer({ ...signIn, key });
  }

  return new Promise((resolve) => {
    const heading = h("h2", { tabindex: -1 }, t("signIn.ask", names));
    holder.replaceChildren(
      stack(
        heading,
        hint(t("signIn.onlyYours")),
        current && h("p", "tp-bad", t("signIn.replaces", names)),
        Boolean(former?.games.length) && check(move, t("signIn.move", names)),
        row(
          button("cancel", t("form.cancel"), () => resolve(false)),
          button("sign-in", t("signIn.as", names), () => accept().then(() => resolve(true)), "tp-primary"),
        ),
        problem,
      ),
    );
    heading.focus();
  });
}

/** A key that can't be ended just now is still forgotten, since the code for the new one is used up by then. */
const leave = () => signOut().catch(() => forgetPlayer());

/** Gives the seats of this device's player to the player with this key. @param {string} key */
async function moveGames(key) {
  // A room that can't be read just now gives no token, so it stays where it is.
  const games = (await readMe()).games.filter(({ token }) => token);
  const tokens = keptPlayer()?.tokens ?? [];
  for (const room of new Set(games.map((game) => game.room))) {
    const held = await releaseGame(room);
    for (const { token } of games.filter((game) => game.room === room)) {
      await callRelay(relay, "POST", "api/me/games", { token: key, body: { room, token } });
    }
    // The new player has tokens of their own. Any other seat of this room stays.
    for (const seat of held) if (tokens.includes(seat.token)) device.forget(seat);
  }
}

/**
 * A box for a sign-in code.
 * @param {Words} words @param {(signIn: SignIn) => unknown} onFound Gets a code that works, to ask about.
 */
export function codeForm(words, onFound) {
  const { t } = words;
  const { form, submit, problem } = controls(words);
  const box = input("sign-in-code", {
    required: true,
    autocomplete: "one-time-code",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const find = async () => void onFound(await signInByCode(readSignInCode(box.value)));
  const fields = row(field(t("signIn.code"), box), submit("use-code", t("signIn.go"), ""));
  return form(find, hint(t("signIn.how")), fields, problem);
}
