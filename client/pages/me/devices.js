import { h } from "../../table/dom.js";
import { isolate } from "../../table/names.js";
import { spaced } from "../forms/choices.js";
import { card, controls, hint, stack } from "../forms/controls.js";
import { shareLink } from "../forms/share.js";
import { callAsPlayer, signOut } from "../player/account.js";

/** @typedef {{id: number, label: string | null, added: number, used: number, current: boolean}} PlayerDevice */

const WATCH_MS = 3000;

/** The player's devices, signing in another, and signing one out. @param {import("./sections.js").MePage} page */
export async function devicesCard({ words, redraw, onRefresh }) {
  const { t, lang } = words;
  const { button, drastic, problem, report } = controls(words);
  const list = h("ul", "tp-list");
  const offer = stack();
  const said = h("p", { class: "tp-good", role: "status" });
  const add = button("add-device", t("device.add"), showCode, "tp-primary");
  const day = (/** @type {number} */ time) => new Date(time).toLocaleDateString(lang, { dateStyle: "medium" });
  /** @type {PlayerDevice[]} */
  let devices = [];

  async function load() {
    const latest = (await callAsPlayer("GET", "api/me/devices")).devices;
    // Drawing the same devices again would close a question about signing one out.
    const ids = (/** @type {PlayerDevice[]} */ some) => some.map(({ id }) => id).join();
    if (ids(latest) === ids(devices)) return;
    devices = latest;
    list.replaceChildren(...devices.map(entry));
  }

  /** @param {PlayerDevice} device */
  function entry({ id, label, added, used, current }) {
    const name = label || t("device.unnamed", { n: id });
    const warning = devices.length === 1 ? "device.lastWarning" : current ? "device.ownWarning" : "device.warning";
    const end = () =>
      current ? signOut().then(() => redraw()) : callAsPlayer("DELETE", `api/me/devices/${id}`).then(load);
    const about = current ? t("device.this") : t("device.used", { added: day(added), used: day(used) });
    return h(
      "li",
      { class: "me-device", "data-device": id },
      h("span", "tp-grow", h("b", null, h("bdi", null, name)), h("span", "tp-hint", about)),
      drastic("sign-out", t("device.signOut"), t(warning, { name: isolate(name) }), end),
    );
  }

  async function showCode() {
    const [{ code, url, qr, expires }, { now }] = await Promise.all([
      callAsPlayer("POST", "api/me/sign-ins"),
      callAsPlayer("GET", "api/me"),
      load(),
    ]);
    const [known, until] = [devices.map(({ id }) => id), Date.now() + expires - now];
    said.textContent = "";
    offer.replaceChildren(
      h("img", { class: "tp-qr", src: qr, alt: t("share.qr") }),
      h("p", { class: "tp-code", "data-sign-in": code }, spaced(code)),
      hint(t("device.scan")),
      shareLink(words, t("share.link"), url),
    );
    // No frame tells a player's page of anything, so it asks for as long as the code is on show.
    const timer = setInterval(async () => {
      if (!document.hidden) await load().catch(() => {});
      const joined = devices.some(({ id }) => !known.includes(id));
      if (offer.isConnected && !joined && Date.now() < until) return;
      clearInterval(timer);
      said.textContent = joined ? t("device.joined") : "";
      offer.replaceChildren(add);
    }, WATCH_MS);
  }

  offer.append(add);
  onRefresh(load);
  await load().catch(report);
  return card(t("device.title"), list, offer, said, problem);
}
