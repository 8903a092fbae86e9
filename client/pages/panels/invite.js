import { relayUrl } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { spaced } from "../forms/choices.js";
import { hint, stack } from "../forms/controls.js";
import { shareLink, tabLink } from "../forms/share.js";
import { embedOffer } from "./embed-offer.js";

/** @import { Panel, Room } from "../types.js" */

/** The invitation, which is the relay's own address for the room and holds no token. @param {Room} room */
export function invitation({ code, view, words, options }) {
  const { t } = words;
  const watch = view.hosts.length || view.host ? "invite.watch" : "invite.watchOnly";
  const how = view.status === "lobby" ? "invite.how" : view.features.spectators ? watch : "page.error.private";
  return stack(
    h(
      "div",
      "tp-invite",
      h("img", { class: "tp-qr", src: relayUrl(options.relay, `api/rooms/${code}/qr.svg`), alt: t("share.qr") }),
      stack(h("p", "tp-code", spaced(code)), hint(t(how))),
    ),
    options.tv ? h("p", "tp-centre", view.url) : shareLink(words, t("invite.link"), view.url),
  );
}

/** The ways to show the room on a television or in a site. Null where nobody may watch. @param {Room} room */
export function otherScreens(room) {
  const { code, view, words, options } = room;
  if (options.tv || !view.features.spectators) return null;
  const tv = new URL(view.url);
  tv.searchParams.set("tv", "1");
  tv.searchParams.set("lang", words.lang);
  return stack(
    view.url.endsWith(`/r/${code}`) && tabLink(words, "tv", words.t("invite.tv"), tv.href),
    embedOffer(room),
  );
}

/** @param {Room} room @returns {Panel} */
export default function invitePanel(room) {
  return { title: room.words.t("page.invite"), node: stack(invitation(room), otherScreens(room)) };
}
