import { h } from "../../table/dom.js";
import { spaced } from "../forms/choices.js";
import { card, hint, stack } from "../forms/controls.js";
import { keptPlayer } from "../player/account.js";
import { callChannels, channelParts } from "../player/channels.js";
import { mailSignInForm } from "../player/mail-sign-in.js";
import { renewPlayerPush } from "../player/push.js";
import { schedulePart } from "./schedule.js";

/** How and when the player is told of all their games. @param {import("./sections.js").MePage} page */
export async function noticesCard({ words, about, onRefresh }) {
  await Promise.all([words.need("room", "channels"), renewPlayerPush()]);
  const schedule = schedulePart(words, (channels) => parts.show(channels));
  const parts = channelParts(words, about, { onChange: schedule.show });
  onRefresh(parts.load);
  await parts.load().catch(parts.report);
  return card(words.t("page.notices"), hint(words.t("channels.what")), parts.nodes, schedule.node);
}

/**
 * Confirms the player's address by the code in a mail's link, and returns a card that says how that went.
 * Only a device on which the address was typed does so. Any other may have been signed in as a stranger by a link, so
 * it shows the code, and nobody can claim an address by getting its owner to press links.
 * @param {import("../words.js").Words} words @param {string} code
 */
export async function confirmByLink(words, code) {
  await words.need("channels");
  const { t } = words;
  if (!keptPlayer()?.gaveAddress) {
    const shown = h("p", "tp-code", spaced(code));
    return card(t("address.elsewhere"), h("p", null, t("address.elsewhereHow")), shown, hint(t("address.keepSecret")));
  }
  try {
    const { email } = await callChannels("POST", "/email/confirm", { code });
    return h(
      "p",
      { class: "tp-card tp-good", role: "status" },
      t("address.confirmed", { address: email?.address ?? "" }),
    );
  } catch (/** @type {any} */ error) {
    const said = h("p", { class: "tp-bad", role: "alert" }, await words.explain(error));
    return h("div", "tp-card", stack(said, error.reason === "addressOfAnother" && mailSignInForm(words)));
  }
}
