import { callRelay } from "../relay/request.js";
import { adoptStyles } from "../table/adopt-styles.js";
import { h } from "../table/dom.js";
import { card, hint, row } from "./forms/controls.js";
import { newRoomForm } from "./forms/new-room.js";
import { addFrame, dressFrame } from "./frame.js";
import { gamesCard } from "./games/card.js";
import { clubsCard } from "./home/clubs.js";
import { devicesCard } from "./home/devices.js";
import { entryCard } from "./home/entry.js";
import { worldPicture } from "./home/world-picture.js";
import { currentPlayer } from "./player/account.js";
import { device, editAddress, keepLook, pageLook, relay, reloadFor, roomAddress, version, worker } from "./shell.js";
import css from "./styles/forms.js";
import { languagePicker, loadWords } from "./words.js";

const REFRESH_MS = 20000;

const main = /** @type {HTMLElement} */ (document.getElementById("home"));
// This page has a heading that is seen, in place of the template's.
main.replaceChildren();
const frame = addFrame(main);
const picture = worldPicture();
const askRelay = () => callRelay(relay, "GET", "api/relay").catch(() => null);
let page = draw();

/** @returns {Promise<{games: ReturnType<typeof gamesCard>, entry: ReturnType<typeof entryCard>, reached: boolean}>} */
async function draw() {
  const look = pageLook();
  const [words, about] = await Promise.all([loadWords(look.lang, ["pages", "forms", "home", "games"]), askRelay()]);
  const { t } = words;
  const devices = about && devicesCard(words, about);
  const clubs = clubsCard(words);
  const games = gamesCard(frame, words, ({ me }) => {
    clubs.show(me);
    return devices?.refresh();
  });
  const entry = entryCard(words, games.refresh);

  /** @param {string} lang */
  function switchLanguage(lang) {
    keepLook({ lang });
    page = draw();
  }

  /** @param {string} type @param {any} detail */
  function onEvent(type, detail) {
    if (type !== "created") return;
    device.note(detail.room, { taken: detail.token });
    location.assign(roomAddress(detail.room, detail.token));
  }

  /** @param {string} name @param {string} query */
  const playLink = (name, query) =>
    h("a", { class: "tp-button", href: `${relay}play${query}`, "data-do": name }, t(`home.${name}`));
  const newRoom = about ? newRoomForm({ ...look, onEvent }, words, about) : hint(t("page.error.unreachable"));
  await games.refresh();
  // The player has chosen another language on another device.
  if (pageLook().lang !== look.lang) return draw();
  const signedIn = Boolean(currentPlayer());
  dressFrame(frame, look, look.lang);
  frame.replaceChildren(
    h(
      "div",
      "tp-stack tp-lobby",
      h(
        "header",
        "home-hero",
        picture,
        h("h1", null, "Tenka", h("span", { lang: "ja", "aria-hidden": "true" }, "天下")),
        h("p", null, t("home.tagline")),
        playLink("learn", "?learn"),
        languagePicker(words, "tp-button tp-quiet", switchLanguage),
      ),
      h(
        "div",
        "home-cards",
        games.node,
        signedIn && devices?.node,
        entry.node,
        h("div", "home-new", card(t("form.title"), newRoom)),
        card(t("home.local"), hint(t("home.localNote")), row(playLink("play", ""), playLink("daily", "?daily"))),
        clubs.node,
        !signedIn && devices?.node,
      ),
      h("footer", "tp-hint tp-centre", t("home.credit")),
    ),
  );
  return { games, entry, reached: Boolean(about) };
}

async function takeCarriedSeats() {
  const code = /^#take=([\w-]+)/.exec(location.hash)?.[1];
  if (!code) return;
  editAddress((address) => {
    address.hash = "";
  });
  (await page).entry.take(code);
}

async function refresh() {
  if (document.hidden) return;
  const [{ games, reached }, about] = await Promise.all([page, askRelay()]);
  if (about && about.version !== version && !frame.querySelector("input:focus")) reloadFor(about.version);
  if (about && !reached) page = draw();
  else games.refresh();
}

adoptStyles(frame, css);
takeCarriedSeats();
setInterval(refresh, REFRESH_MS);
addEventListener("hashchange", takeCarriedSeats);
addEventListener("online", refresh);
// Back may bring this page out of the browser's memory as it was before a move.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", refresh);
// Without a service worker the site still works; it only can't be installed.
if (isSecureContext) worker().catch(() => {});
