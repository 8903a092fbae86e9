import { callRelay } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { isolate } from "../../table/names.js";
import { card, controls, field, hint, input, more, row, stack } from "../forms/controls.js";
import { paint } from "../frame.js";
import { needsHomeScreen } from "../panels/push.js";
import { currentPlayer, formerPlayer } from "../player/account.js";
import { pageAddress, relay } from "../shell.js";

/** The browser offers installing once, whenever it likes. @type {Promise<any>} */
const installOffer = new Promise((resolve) => addEventListener("beforeinstallprompt", resolve));

/**
 * Ways to keep games beyond this browser's storage.
 * @param {import("../words.js").Words} words @param {{email: boolean}} about
 */
export function devicesCard(words, about) {
  const { t, lang } = words;
  const installing = controls(words);
  const mailing = controls(words);
  const player = stack();
  const address = input("address", {
    inputmode: "email",
    autocomplete: "email",
    autocapitalize: "off",
    required: true,
  });
  const sent = h("p", { class: "tp-good", role: "status" });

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

  async function mail() {
    sent.textContent = "";
    await callRelay(relay, "POST", "api/games/mail", { body: { address: address.value.trim(), lang } });
    sent.textContent = t("devices.mailed");
  }

  const mailFields = row(field(t("form.email"), address), mailing.submit("mail", t("devices.send"), ""));
  const node = card(
    t("devices.title"),
    player,
    about.email &&
      more(
        "mail-games",
        t("devices.mail"),
        mailing.form(mail, hint(t("devices.mailNote")), mailFields, mailing.problem, sent),
      ),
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
