import { callRelay } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { spaced } from "./choices.js";
import { field, hint, input, row, stack } from "./controls.js";

/**
 * Shows a link with buttons to copy and share it. Plain http has no clipboard interface, so the selection is copied.
 * @param {import("../words.js").Words} words @param {string} label @param {string} url
 */
export function shareLink({ t }, label, url) {
  const box = input("link", { value: url, readonly: true, onfocus: () => box.select() });
  const said = h("p", { class: "tp-good", role: "status" });

  function copySelection() {
    box.focus();
    box.setSelectionRange(0, url.length);
    return document.execCommand("copy");
  }

  async function copy() {
    const written = navigator.clipboard?.writeText(url).then(() => true, copySelection);
    said.textContent = t((await (written ?? copySelection())) ? "share.copied" : "share.copyByHand");
  }

  // Closing the share sheet rejects too, and is no fault.
  const share = () => navigator.share({ url }).catch(() => {});
  /** @param {string} name @param {() => unknown} onclick */
  const button = (name, onclick) =>
    h("button", { type: "button", class: "tp-button", "data-do": name, onclick }, t(`share.${name}`));
  return stack(row(field(label, box), button("copy", copy), "share" in navigator && button("share", share)), said);
}

/**
 * Returns a short code, a QR code and a link that carry these seats to another device.
 * @param {import("../words.js").Words} words @param {string | URL} relay @param {{room: string, token: string}[]} seats
 */
export async function shareSeats(words, relay, seats) {
  const games = seats.map(({ room, token }) => ({ room, token }));
  const { code, url, qr } = await callRelay(relay, "POST", "api/transfers", { body: { games } });
  return stack(
    h("img", { class: "tp-qr", src: qr, alt: words.t("share.qr") }),
    h("p", { class: "tp-code", "data-transfer": code }, spaced(code)),
    hint(words.t("share.transfer")),
    shareLink(words, words.t("share.link"), url),
  );
}
