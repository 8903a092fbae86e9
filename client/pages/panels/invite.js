import { embedOffer } from "../../elements/offer.js";
import { relayUrl } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { spaced } from "../forms/choices.js";
import { hint, stack } from "../forms/controls.js";
import { shareLink } from "../forms/share.js";

/** The invitation, which is the relay's own address for the room and holds no token. @param {import("../types.js").Room} room */
export default function invitePanel(room) {
  const { code, view, words, options } = room;
  const { t } = words;
  const how = view.status === "lobby" ? "invite.how" : view.features.spectators ? "invite.watch" : "page.error.private";
  const tv = new URL(view.url);
  tv.searchParams.set("tv", "1");
  const node = stack(
    h(
      "div",
      "tp-invite",
      h("img", { class: "tp-qr", src: relayUrl(options.relay, `api/rooms/${code}/qr.svg`), alt: t("share.qr") }),
      stack(h("p", "tp-code", spaced(code)), hint(t(how))),
    ),
    options.tv ? h("p", "tp-centre", view.url) : shareLink(words, t("invite.link"), view.url),
    !options.tv &&
      view.features.spectators &&
      view.url.endsWith(`/r/${code}`) &&
      h("a", { class: "tp-button tp-quiet", href: tv.href, target: "_blank", "data-do": "tv" }, t("invite.tv")),
    embedOffer(room),
  );
  return { title: t("page.invite"), node };
}
