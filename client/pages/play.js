import { dealLocal } from "../local/deal.js";
import { mountLocal } from "../local/mount.js";
import { callRelay } from "../relay/request.js";
import { tenkaExported } from "../rules/saved.js";
import { tenkaStrings } from "../rules/strings.js";
import { adoptStyles } from "../table/adopt-styles.js";
import { h } from "../table/dom.js";
import { addHint } from "./coaching/hint.js";
import { addFrame, dressFrame, paint } from "./frame.js";
import { moveForm, newGameForm } from "./play/setup.js";
import { pollReview } from "./review.js";
import { keepLook, pageLook, relay, worker } from "./shell.js";
import css from "./styles/forms.js";
import { languagePicker, loadWords } from "./words.js";

const PARTS = ["pages", "forms", "home"];

const query = new URLSearchParams(location.search);
/** Which of this device's three games the page shows. Each is kept by itself. */
const kind = ["daily", "learn"].find((name) => query.has(name)) ?? "local";
const frame = addFrame(/** @type {HTMLElement} */ (document.getElementById("play")));
const stage = frame.appendChild(h("div", "tp-stage"));
const menu = h("div", "tp-menu");
const look = pageLook();
let words = await loadWords(look.lang, PARTS);
const guide = kind === "learn" ? await import("./coaching/guide.js") : undefined;
const players = [words.t("local.you"), "Kaze", "Yama"];

adoptStyles(frame, css);
const local = mountLocal(
  stage,
  {
    locale: look.lang,
    scheme: look.scheme,
    keep: `tenka ${relay} ${kind}`,
    players,
    rounds: 20,
    seed: kind === "daily" ? "daily" : undefined,
    onChange: drawMenu,
  },
  { daily: undefined, learn: learnAgain, local: openNewGame }[kind],
);
const table = local.handle;

function openNewGame() {
  /** @param {import("../ui.js").TenkaGameOptions} options */
  async function deal(options) {
    const refusal = dealLocal(options, tenkaStrings(words.lang));
    if (typeof refusal === "string") throw new Error(refusal);
    sheet.close();
    if (await local.mayReplace()) table.newGame(options);
  }
  const sheet = table.open(words.t("local.new"), newGameForm(words, deal));
}

function learnAgain() {
  if (guide) table.setGame(guide.openingGame(players), [false, true, true]);
}

function drawMenu() {
  const { t } = words;
  const openMove = () => table.open(t("local.move"), moveForm(words, local));
  /** @param {string} path @param {string} key */
  const link = (path, key) => h("a", { class: "tk-button", href: relay + path }, t(key));
  /** @param {string} lang */
  async function switchLanguage(lang) {
    words = await loadWords(lang, PARTS);
    keepLook({ lang });
    table.setLocale(lang);
    dressFrame(frame, look, lang);
    drawMenu();
  }
  const room = local.movedTo();
  paint(
    menu,
    room
      ? h("a", { class: "tk-button", href: room }, tenkaStrings(words.lang).openRoom)
      : h("button", { class: "tk-button", "data-do": "move", onclick: openMove }, t("local.move")),
    kind !== "local" && link("play", "home.play"),
    kind !== "daily" && link("play?daily", "home.daily"),
    kind !== "learn" && link("play?learn", "home.learn"),
    languagePicker(words, "tk-button", switchLanguage),
    link("", "page.home"),
  );
}

dressFrame(frame, look, words.lang);
table.slots.menu.append(menu);
drawMenu();
if (!table.game().moves.length && !local.movedTo()) {
  if (kind === "local") openNewGame();
  else learnAgain();
}
local.attach(addHint);
local.attach((inner) =>
  inner.set({
    askRelayForReview: (game, wanted) =>
      pollReview(() => callRelay(relay, "POST", "api/reviews", { body: tenkaExported(game) }), words, wanted),
  }),
);
if (guide) local.attach((inner) => guide.addGuide(inner, frame, { home: relay, startAgain: learnAgain }));
// Without a service worker the page still works; it only can't be opened offline.
if (isSecureContext) worker().catch(() => {});
