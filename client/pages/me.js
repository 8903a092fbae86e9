import { callRelay } from "../relay/request.js";
import { adoptStyles } from "../table/adopt-styles.js";
import { h } from "../table/dom.js";
import { controls, stack } from "./forms/controls.js";
import { addFrame, dressFrame } from "./frame.js";
import { fetchGames } from "./games/list.js";
import { confirmByLink } from "./me/notices.js";
import { SIGNED_IN, SIGNED_OUT } from "./me/sections.js";
import { currentPlayer, keepPlayer } from "./player/account.js";
import { askToSignIn, signInByCode, signInByKey } from "./player/sign-in.js";
import { editAddress, keepLook, pageAddress, pageLook, relay, worker } from "./shell.js";
import css from "./styles/forms.js";
import ownCss from "./styles/me.js";
import { languagePicker, loadWords } from "./words.js";

/** @import { MePage } from "./me/sections.js" */
/** @import { Words } from "./words.js" */

const REFRESH_MS = 20000;

const main = /** @type {HTMLElement} */ (document.getElementById("me"));
// This page has a heading that is seen, in place of the template's.
main.replaceChildren();
const frame = addFrame(main);
const myWords = () => loadWords(pageLook().lang, ["pages", "forms", "games", "player"]);
let draws = 0;
/** What the sections on show do to stay true, or nothing while a question is. @type {(() => unknown)[]} */
let refreshers = [];
/** @type {string | undefined} */
let shownPlayer;

/** @param {Words} words @param {...import("../table/dom.js").Child} content */
function layOut(words, ...content) {
  /** @param {string} lang */
  function switchLanguage(lang) {
    keepLook({ lang });
    draw();
  }
  const head = h(
    "header",
    "tp-head",
    h("h1", { dir: "auto" }, currentPlayer()?.name ?? "Tenka"),
    h("a", { class: "tp-button tp-quiet", href: pageAddress(""), "data-do": "home" }, words.t("page.home")),
    languagePicker(words, "tp-button tp-quiet", switchLanguage),
  );
  dressFrame(frame, pageLook(), words.lang);
  frame.replaceChildren(h("div", "tp-stack tp-lobby", head, ...content));
}

/** @param {import("../table/dom.js").Child} [notice] Shown above the sections. */
async function draw(notice) {
  const turn = ++draws;
  const [games, about] = await Promise.all([fetchGames(), callRelay(relay, "GET", "api/relay").catch(() => null)]);
  // The player's language is known only now.
  const words = await myWords();
  /** @type {(() => unknown)[]} */
  const wanted = [];
  /** @type {Omit<MePage, "me">} */
  const page = {
    words,
    frame,
    about,
    games,
    signIn,
    listeners: [],
    redraw: draw,
    refreshAll: refresh,
    onRefresh: (one) => void wanted.push(one),
  };
  const { me } = games;
  const reached = about && (me || !currentPlayer());
  const drawing = !reached ? [] : me ? SIGNED_IN.map((of) => of({ ...page, me })) : SIGNED_OUT.map((of) => of(page));
  const sections = await Promise.all(drawing);
  if (turn !== draws) return;
  refreshers = reached ? wanted : [() => draw(notice)];
  shownPlayer = currentPlayer()?.id;
  const trouble = !reached && h("p", { class: "tp-card", role: "status" }, words.t("page.error.unreachable"));
  layOut(words, notice, trouble, h("div", "me-cards", sections));
}

/** @param {import("./player/sign-in.js").SignIn} offered */
async function signIn(offered) {
  const [words, holder] = [await myWords(), h("section", "tp-card me-question")];
  [draws, refreshers, shownPlayer] = [draws + 1, [], currentPlayer()?.id];
  layOut(words, holder);
  await askToSignIn(words, holder, offered);
  await draw();
}

/** Takes a key or a code out of the address bar, and acts on it. */
async function open() {
  // A mail or a chat app may leave punctuation after a link.
  const [found, mailed, code, key] = /^#(?:confirm=(\w+)|signin=([\w-]+)|([\w-]{22,}))/.exec(location.hash) ?? [];
  if (!found) return draws ? undefined : draw();
  editAddress((address) => {
    address.hash = "";
  });
  await (mailed ? draw(await confirmByLink(await myWords(), mailed)) : follow(code, key));
}

/** @param {string | undefined} code @param {string} key */
async function follow(code, key) {
  try {
    const offered = await (code ? signInByCode(code) : signInByKey(key));
    // Nothing is used up or replaced, so the page that names the player is all that is needed.
    if (!code && !currentPlayer()) keepPlayer({ ...offered, key, unasked: true });
    await signIn(offered);
  } catch (error) {
    const words = await myWords();
    const { button } = controls(words);
    const passing = ["unreachable", "unavailable", "rate_limited"].includes(/** @type {any} */ (error).error);
    const again = passing && button("try-again", words.t("signIn.again"), () => follow(code, key));
    await draw(
      h("div", "tp-card", stack(h("p", { class: "tp-bad", role: "alert" }, await words.explain(error)), again)),
    );
  }
}

async function refresh() {
  if (document.hidden) return;
  await Promise.allSettled(refreshers.map((one) => one()));
  if (refreshers.length && currentPlayer()?.id !== shownPlayer) draw();
}

adoptStyles(frame, css);
adoptStyles(frame, ownCss);
open();
setInterval(refresh, REFRESH_MS);
addEventListener("hashchange", open);
addEventListener("online", refresh);
addEventListener("storage", () => refreshers.length && currentPlayer()?.id !== shownPlayer && draw());
document.addEventListener("visibilitychange", refresh);
if (isSecureContext) worker().catch(() => {});
