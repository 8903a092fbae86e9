// What a device with no player is shown.
import { h } from "../../table/dom.js";
import { isolate } from "../../table/names.js";
import { card, controls, hint } from "../forms/controls.js";
import { forgetFormerPlayer, formerPlayer } from "../player/account.js";
import { mailSignInForm } from "../player/mail-sign-in.js";
import { newPlayerForm } from "../player/require-player.js";
import { codeForm } from "../player/sign-in.js";

/** @typedef {Omit<import("./sections.js").MePage, "me">} Page */

/** @param {Page} page */
export function signedOutCard({ words, redraw }) {
  const { t } = words;
  const former = formerPlayer();
  if (!former) return null;
  function dismiss() {
    forgetFormerPlayer();
    return redraw();
  }
  const why = h("p", null, t("player.signedOutWhy", { name: isolate(former.name) }));
  return card(t("player.signedOut"), why, controls(words).button("dismiss", t("page.dismiss"), dismiss));
}

/** @param {Page} page */
export function welcomeCard({ words, redraw }) {
  const { t } = words;
  return card(
    t("player.title"),
    h("p", null, t("player.gives")),
    newPlayerForm(words, redraw),
    hint(t("player.noPassword")),
  );
}

/** @param {Page} page */
export const signInCard = ({ words, signIn }) => card(words.t("signIn.title"), codeForm(words, signIn));

/** @param {Page} page */
export const mailCard = ({ words, about }) => about.email && card(words.t("mailMe.title"), mailSignInForm(words));
