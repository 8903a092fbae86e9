import { callRelay } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { addressInput, controls, field, hint, row } from "../forms/controls.js";
import { relay } from "../shell.js";

/**
 * A form that asks for the mail which brings a person's games back: a link to sign in, and their seats' own links.
 * @param {import("../words.js").Words} words @param {string} [known] An address to start with.
 */
export function mailSignInForm(words, known) {
  const { t, lang } = words;
  const { form, submit, problem } = controls(words);
  const address = addressInput("address", known);
  const sent = h("p", { class: "tp-good", role: "status" });

  async function mail() {
    sent.textContent = "";
    await callRelay(relay, "POST", "api/games/mail", { body: { address: address.value.trim(), lang } });
    sent.textContent = t("mailMe.sent");
  }

  const fields = row(field(t("form.email"), address), submit("mail", t("mailMe.send"), ""));
  return form(mail, hint(t("mailMe.how")), fields, problem, sent);
}
