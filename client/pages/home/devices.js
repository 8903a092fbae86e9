import { h } from "../../table/dom.js";
import { isolate } from "../../table/names.js";
import { card, controls, hint, more, stack } from "../forms/controls.js";
import { paint } from "../frame.js";
import { needsHomeScreen } from "../panels/push.js";
import { currentPlayer, formerPlayer } from "../player/account.js";
import { mailSignInForm } from "../player/mail-sign-in.js";
import { pageAddress } from "../shell.js";

/** The browser offers installing once, whenever it likes. @type {Promise<any>} */
const installOffer = new Promise((resolve) => addEventListener("beforeinstallprompt", resolve));

/**
 * Ways to keep games beyond this browser's storage.
 * @param {import("../words.js").Words} words @param {{email: boolean}} about
 */
export function devicesCard(words, about) {
  const { t } = words;
  const installing = controls(words);
  const player = stack();

  function refresh() {
    const [current, former] = [currentPlayer(), formerPlayer()];
    const name = isolate((current ?? former)?.name ?? "");
    const link = t(current ? "devices.myPage" : former ? "devices.signIn" : "devices.carry");
    paint(
      player,
      former
        ? h("p", "tp-bad", t("devices.signedOut", { name }))
        : hint(t(current ? "devices.signedIn" : "devices.why", { name })),
      h("a", { class: "tp-button", href: pageAddress("me"), "data-do": "me" }, link),
    );
  }

  const node = card(
    t("devices.title"),
    player,
    about.email && more("mail-games", t("mailMe.title"), mailSignInForm(words)),
    needsHomeScreen() && more("install", t("devices.install"), hint(t("devices.homeScreen"))),
  );
  installOffer.then((offer) => {
    const install = installing.button("install", t("devices.install"), () =>
      offer.prompt().then(() => install.remove()),
    );
    node.append(install);
  });
  return { node, refresh };
}
