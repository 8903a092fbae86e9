import { adoptStyles } from "../table/adopt-styles.js";
import { h } from "../table/dom.js";
import { openClub } from "./club/club-page.js";
import { contest, game } from "./club/contest.js";
import { invitation, myClubs } from "./club/joining.js";
import { invite, settings } from "./club/manage.js";
import { member, members } from "./club/members.js";
import { newContest } from "./club/new-contest.js";
import { acts, overview, results } from "./club/overview.js";
import { TABLE_CSS } from "./club/standings-table.js";
import { controls, hint, stack } from "./forms/controls.js";
import { addFrame, dressFrame } from "./frame.js";
import { currentPlayer } from "./player/account.js";
import { editAddress, keepLook, pageAddress, pageLook, relay } from "./shell.js";
import clubCss from "./styles/club.js";
import css from "./styles/forms.js";
import { languagePicker, loadWords } from "./words.js";

/** @import { Child, ClubPage, View } from "./club/types.js" */
/** @import { Words } from "./words.js" */

const REFRESH_MS = 5000;
/** The views of `?view=`. @type {Record<string, View>} */
const VIEWS = { results, acts, members };
/** @type {Record<string, View>} */
const ORGANISERS_VIEWS = { invite, settings, new: newContest };
/** The views of one thing, such as `?contest=2`. */
const VIEWS_BY_ID = { contest, game, member };
const PASSING = ["unreachable", "unavailable", "rate_limited"];

const main = /** @type {HTMLElement} */ (document.getElementById("club"));
// This page has a heading that is seen, in place of the template's.
main.replaceChildren();
const frame = addFrame(main);
const [, code] = location.pathname.slice(new URL(relay).pathname.length).split("/");
const trouble = h("p", { class: "tp-problem", role: "alert" });
let draws = 0;
let refreshing = false;
/** What keeps the page true, if anything. @type {(() => Promise<unknown>) | undefined} */
let keepUp;

/** @param {ClubPage} page @returns {{inner: boolean, content: ReturnType<View>}} */
function chooseView(page) {
  const query = new URLSearchParams(location.search);
  for (const [name, view] of Object.entries(VIEWS_BY_ID)) {
    if (query.has(name)) return { inner: true, content: view(page, Number(query.get(name))) };
  }
  const named = new Map(Object.entries({ ...VIEWS, ...(page.club.organiser && ORGANISERS_VIEWS) }));
  const view = named.get(query.get("view") ?? "");
  return { inner: Boolean(view), content: (view ?? overview)(page) };
}

/** @param {Words} words @param {string} title @param {Child} content @param {string} [back] The club's own address. */
function layOut(words, title, content, back) {
  /** @param {string} lang */
  function switchLanguage(lang) {
    keepLook({ lang });
    draw();
  }
  const up = back ? `‹ ${words.t("club.front")}` : words.t("page.home");
  const head = h(
    "header",
    "tp-head",
    h("h1", { dir: "auto" }, title),
    h("a", { class: "tp-button tp-quiet club-back", href: back ?? pageAddress(""), "data-do": "back" }, up),
    languagePicker(words, "tp-button tp-quiet", switchLanguage),
  );
  document.title = `${title} · Tenka`;
  trouble.textContent = "";
  dressFrame(frame, pageLook(), words.lang);
  frame.replaceChildren(h("div", "tp-stack tp-lobby", head, trouble, h("div", "club-cards", content)));
}

function dropInvitation() {
  editAddress((address) => {
    address.hash = "";
  });
}

/** @param {Words} words @returns {Promise<{title: string, content: Child, back?: string, refresh?: typeof keepUp}>} */
async function load(words) {
  if (!code) return { title: words.t("club.clubs"), content: await myClubs(words) };
  // A mail or a chat app may leave punctuation after a link.
  const invited = /^#([\w-]+)/.exec(location.hash)?.[1];
  const page = await openClub(code, words, draw).catch((error) => (invited ? undefined : Promise.reject(error)));
  if (!page?.club.you && invited) {
    return { title: "Tenka", content: await invitation(words, code, invited, draw) };
  }
  if (!page) throw new Error(words.t("club.joinNote"));
  dropInvitation();
  const { inner, content } = chooseView(page);
  return {
    title: page.club.name,
    content: await content,
    back: inner ? page.address() : undefined,
    refresh: page.refresh,
  };
}

/** Says why the page can't be shown, and what to do about it. @param {Words} words @param {any} error */
async function refusal(words, error) {
  const { t } = words;
  const passing = PASSING.includes(error.error);
  const outside = ["keyNeeded", "membersOnly"].includes(error.reason) || error.error === "signed_out";
  const content = stack(
    h("p", { role: "alert" }, outside ? t("club.joinNote") : await words.explain(error)),
    passing && controls(words).button("try-again", t("signIn.again"), draw),
    outside &&
      !currentPlayer() && [
        hint(t("club.signInNote")),
        h("a", { class: "tp-button", href: pageAddress("me") }, t("club.signIn")),
      ],
  );
  content.classList.add("tp-card");
  const back = location.search && !outside ? pageAddress(`c/${code}`) : undefined;
  return { title: "Tenka", content, back, refresh: passing ? draw : undefined };
}

async function draw() {
  const turn = ++draws;
  const words = await loadWords(pageLook().lang, ["pages", "forms", "games", "player", "club"]);
  const { title, content, back, refresh } = await load(words).catch((error) => refusal(words, error));
  if (turn !== draws) return;
  layOut(words, title, content, back);
  keepUp =
    refresh &&
    (async () => {
      try {
        await refresh();
        trouble.textContent = "";
      } catch (error) {
        // Anything else means that the viewer may no longer see what is on show.
        if (!PASSING.includes(/** @type {any} */ (error).error)) return draw();
        trouble.textContent = await words.explain(error);
      }
    });
}

/** One at a time, since on a slow line each would otherwise make the one before out of date. */
async function refresh() {
  if (document.hidden || refreshing) return;
  refreshing = true;
  await Promise.resolve(keepUp?.()).finally(() => (refreshing = false));
}

for (const sheet of [css, TABLE_CSS, clubCss]) adoptStyles(frame, sheet);
draw();
setInterval(refresh, REFRESH_MS);
addEventListener("hashchange", draw);
addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", refresh);
