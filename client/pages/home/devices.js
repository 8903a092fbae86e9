import { callRelay, RelayError } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { card, controls, field, hint, input, more, row, stack } from "../forms/controls.js";
import { shareSeats } from "../forms/share.js";
import { needsHomeScreen } from "../panels/push.js";
import { device, relay } from "../shell.js";

const MOST_SEATS_CARRIED = 100;

/** The browser offers installing once, whenever it likes. @type {Promise<any>} */
const installOffer = new Promise((resolve) => addEventListener("beforeinstallprompt", resolve));

/**
 * Ways to keep games beyond this browser's storage.
 * @param {import("../words.js").Words} words @param {{email: boolean}} about
 */
export function devicesCard(words, about) {
  const { t, lang } = words;
  const carrying = controls(words);
  const mailing = controls(words);
  const code = stack();
  const address = input("address", {
    inputmode: "email",
    autocomplete: "email",
    autocapitalize: "off",
    required: true,
  });
  const sent = h("p", { class: "tp-good", role: "status" });

  async function carry() {
    const seats = device.seats().sort((a, b) => Number(a.spare ?? 0) - Number(b.spare ?? 0));
    if (!seats.length) throw new RelayError({ error: "no_games" });
    code.replaceChildren(await shareSeats(words, relay, seats.slice(0, MOST_SEATS_CARRIED)));
  }

  async function mail() {
    sent.textContent = "";
    await callRelay(relay, "POST", "api/games/mail", { body: { address: address.value.trim(), lang } });
    sent.textContent = t("devices.mailed");
  }

  const mailFields = row(field(t("form.email"), address), mailing.submit("mail", t("devices.send"), ""));
  const node = card(
    t("devices.title"),
    hint(t("devices.why")),
    carrying.button("transfer", t("devices.carry"), carry),
    code,
    carrying.problem,
    about.email &&
      more(
        "mail-games",
        t("devices.mail"),
        mailing.form(mail, hint(t("devices.mailNote")), mailFields, mailing.problem, sent),
      ),
    needsHomeScreen() && more("install", t("devices.install"), hint(t("devices.homeScreen"))),
  );
  installOffer.then((offer) => {
    const install = carrying.button("install", t("devices.install"), () => offer.prompt().then(() => install.remove()));
    node.append(install);
  });
  return node;
}
