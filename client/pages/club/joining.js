// The ways into a club: a player's list of them, founding one, and joining by an invitation.
import { callRelay } from "../../relay/request.js";
import { card, controls, field, hint, input, stack } from "../forms/controls.js";
import { checkedName, nameInput } from "../forms/name-field.js";
import { clubLinks } from "../home/clubs.js";
import { callAsPlayer, createPlayer, currentPlayer } from "../player/account.js";
import { requirePlayer } from "../player/require-player.js";
import { device, pageAddress, relay } from "../shell.js";

/** @import { Words } from "../words.js" */

/** The player's clubs, and the form that founds one. @param {Words} words */
export async function myClubs(words) {
  const { t, lang } = words;
  const { form, submit, problem } = controls(words);
  const [me, { clubsNeedSiteKey }] = await Promise.all([
    currentPlayer() && callAsPlayer("GET", "api/me").catch(() => null),
    callRelay(relay, "GET", "api/relay"),
  ]);
  const clubs = me?.clubs ?? [];
  const name = input("clubName", { required: true, dir: "auto", autocomplete: "off" });
  const own = nameInput(device.preferences().name, { required: true });

  const siteKey = input("siteKey", { type: "password", required: true, autocomplete: "off" });
  /** It is kept, so that trying again makes no second club. @type {{club: string, invite: string} | undefined} */
  let made;

  async function found() {
    if (!currentPlayer()) await createPlayer(checkedName(words, own), lang);
    const body = { name: name.value };
    made ??= await (clubsNeedSiteKey
      ? callRelay(relay, "POST", "api/clubs", { token: siteKey.value.trim(), body })
      : callAsPlayer("POST", "api/clubs", body));
    // Whoever first joins a club that the site key made is its organiser.
    if (clubsNeedSiteKey) await callAsPlayer("POST", `api/clubs/${made?.club}/members`, { invite: made?.invite });
    // Back must not return to a form that has been sent.
    location.replace(pageAddress(`c/${made?.club}?view=invite`));
  }

  const fields = [
    field(t("club.name"), name),
    !currentPlayer() && field(t("form.name"), own),
    clubsNeedSiteKey && field(t("form.siteKey"), siteKey, t("club.siteKeyNote")),
  ];
  return [
    clubs.length > 0 && card(t("club.mine"), clubLinks(clubs)),
    card(
      t("club.found.title"),
      hint(t("club.found.note")),
      form(found, fields, submit("found", t("club.found.go")), problem),
    ),
  ];
}

/**
 * Shows whose invitation this is, and calls `onJoined` once it has been accepted. Throws if the link no longer works.
 * @param {Words} words @param {string} code @param {string} invite @param {() => unknown} onJoined
 */
export async function invitation(words, code, invite, onJoined) {
  const { t, lang } = words;
  const { button, problem, report } = controls(words);
  const { name, members, organisers } = await callRelay(relay, "POST", `api/clubs/${code}/invite/preview`, {
    body: { invite },
  });
  const join = () => callAsPlayer("POST", `api/clubs/${code}/members`, { invite }).then(onJoined);
  const holder = stack();
  const offer = (/** @type {{name: string}} */ player) =>
    holder.replaceChildren(button("join", t("club.joinAs", player), join, "tp-primary"));
  const player = currentPlayer();
  if (player) offer(player);
  // Whoever types a name here has already said that they want to join. The button is for trying again.
  else requirePlayer(words, holder).then(offer).then(join).catch(report);
  const about = t("club.about", { n: members, names: new Intl.ListFormat(lang).format(organisers) });
  return card(t("club.joinTitle", { name }), hint(about), holder, problem);
}
