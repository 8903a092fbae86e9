import { contestStage, standingsTable, TABLE_CSS } from "../pages/club/standings-table.js";
import frameCss from "../pages/styles/frame.js";
import { loadWords, pickLanguage } from "../pages/words.js";
import { callRelay, relayUrl } from "../relay/request.js";
import { adoptStyles } from "../table/adopt-styles.js";
import { h } from "../table/dom.js";

const REFRESH_MS = 60000;
const CSS = `
:host{display:block}
.tp-root{height:auto;padding:12px 16px;border:1px solid var(--tp-edge);border-radius:var(--tk-radius,12px);background:var(--tp-panel)}
p{margin:0}
a{color:inherit;font-size:1.15em;font-weight:700}
a+p{color:var(--tp-muted);font-size:14px}
`;

/** @type {WeakSet<HTMLElement>} */
const driven = new WeakSet();

/**
 * Makes `<tenka-standings>` show a public club's contest, and keeps it up to date while it is on the page.
 * @param {HTMLElement} tag @param {string} relay
 */
export function driveStandings(tag, relay) {
  if (driven.has(tag)) return;
  driven.add(tag);
  const frame = (tag.shadowRoot ?? tag.attachShadow({ mode: "open" })).appendChild(h("div", "tp-root"));
  for (const sheet of [frameCss, TABLE_CSS, CSS]) adoptStyles(frame, sheet);
  let draws = 0;

  /** @param {import("../pages/words.js").Words} words */
  async function content(words) {
    const path = `api/clubs/${encodeURIComponent(tag.getAttribute("club")?.trim() || "-")}`;
    /** @type {{club: string, contests: import("../pages/club/types.js").Contest[]}} */
    const { club, contests } = await callRelay(relay, "GET", path);
    const wanted = tag.getAttribute("contest")?.trim();
    const contest = wanted ? contests.find(({ id }) => `${id}` === wanted) : contests.at(-1);
    if (!contest) return [h("p", null, words.t("club.noContest"))];
    return [
      h("a", { href: relayUrl(relay, `c/${club}?contest=${contest.id}`), dir: "auto" }, contest.title),
      h("p", null, contestStage(words, contest)),
      standingsTable(words, contest.standings, ({ name }) => h("bdi", null, name || words.t("club.erased"))),
    ];
  }

  /** @param {boolean} [quietly] Whether standings that are on show stay there if the relay can't be reached. */
  async function draw(quietly) {
    const turn = ++draws;
    const words = await loadWords(pickLanguage(tag.closest("[lang]")?.getAttribute("lang")), ["pages", "club"]);
    const nodes = await content(words).catch(async (error) => {
      if (quietly && /unreachable|unavailable|rate_limited/.test(error.error)) return null;
      return [
        h(
          "p",
          { role: "alert" },
          error.reason === "keyNeeded" ? words.t("club.embedPrivate") : await words.explain(error),
        ),
      ];
    });
    if (turn !== draws || !nodes) return;
    [frame.lang, frame.dataset.scheme] = [words.lang, tag.getAttribute("scheme") ?? ""];
    frame.replaceChildren(...nodes);
  }

  const watcher = new MutationObserver(() => draw());
  watcher.observe(tag, { attributeFilter: ["club", "contest", "lang", "scheme"] });
  const timer = setInterval(() => {
    if (tag.isConnected) return void (document.hidden || draw(true));
    clearInterval(timer);
    watcher.disconnect();
    frame.remove();
    driven.delete(tag);
  }, REFRESH_MS);
  draw();
}
