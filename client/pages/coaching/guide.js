import { continentsHeld, regionName } from "../../rules/map.js";
import { adoptStyles } from "../../table/adopt-styles.js";
import { h, patch } from "../../table/dom.js";
import { drawWithWords, factsOf } from "./coach-words.js";
import { guidance, isGuided, LESSONS, lessonsDone } from "./lessons.js";
import { landsIn, lineUp } from "./line-up.js";
import { suggest } from "./suggest.js";

export { openingGame } from "./lessons.js";

/** What the guide says when there is a move for "Show me" to line up. */
const WITH_A_MOVE = /^(place|attack|fortify)/;

/** The guide keeps its size from one sentence to the next, or the map would move under a finger. */
const CSS = `
.tp-guide{box-sizing:border-box;flex:none;display:grid;grid-template:"steps buttons" minmax(44px,auto) "words words" 1fr/minmax(0,1fr) auto;align-items:center;gap:0 8px;min-height:calc(52px + 3.9em);padding:2px 8px 6px 12px;background:var(--tp-panel);border-bottom:2px solid var(--tp-accent);font-size:15px;line-height:1.3}
.tp-guide p{margin:0}
.tp-guide [role=status]{grid-area:words;align-self:start;max-height:max(15vh,60px);overflow:auto}
.tp-guide-steps{grid-area:steps;font-size:13px;font-weight:700;color:var(--tp-accent);overflow:hidden;white-space:nowrap;text-overflow:ellipsis}
.tp-guide-steps span{display:flex;gap:3px;max-width:150px;margin-top:3px}
.tp-guide-steps i{flex:1;height:5px;border-radius:3px;background:var(--tp-edge)}
.tp-guide-steps [data-done]{background:var(--tp-accent)}
.tp-guide-buttons{grid-area:buttons;display:flex;flex-wrap:wrap;justify-content:end}
.tp-guide-buttons>*{box-sizing:border-box;display:grid;place-items:center;min-height:44px;padding:0 8px;border:0;background:none;color:var(--tp-accent);font:inherit;font-size:14px;font-weight:700;text-decoration:underline;cursor:pointer}
.tk-territory[data-guided]::after{content:"";position:absolute;inset:1px;border:3px solid #ffd400;border-radius:50%;box-shadow:0 0 0 1px #111,inset 0 0 0 1px #111;pointer-events:none}
@media(min-width:540px) and (max-width:699px) and (max-height:519px){.tp-guide{grid-template:"words buttons"/minmax(0,1fr) auto;min-height:56px;padding:1px 8px;font-size:13px}.tp-guide-steps{display:none}.tp-guide~* .tk-root{min-height:0}.tp-guide [role=status]{align-self:center}}
@media(min-width:900px) and (min-height:520px){.tp-guide{grid-template:"steps words buttons"/150px minmax(0,1fr) auto;gap:24px;min-height:64px;padding:4px 16px;font-size:17px}.tp-guide [role=status]{align-self:center}}
@media(min-width:700px) and (max-height:519px){.tp-root:has(>.tp-guide:not([hidden])){flex-direction:row}.tp-guide{width:160px;grid-template:"steps" auto "words" minmax(0,1fr) "buttons" auto/minmax(0,1fr);gap:8px;padding:10px 8px 4px;border-bottom:0;font-size:14px}.tp-guide [role=status]{max-height:100%}}
`;

/**
 * Adds, above a table that plays the guided game, the strip that says what to do next.
 * @param {import("../../table/types.js").Table} table
 * @param {HTMLElement} frame
 * @param {{home: string, startAgain: () => void}} ways
 */
export function addGuide(table, frame, { home, startAgain }) {
  const [steps, sentence, buttons] = [
    h("p", "tp-guide-steps"),
    h("p", { role: "status" }),
    h("div", "tp-guide-buttons"),
  ];
  const strip = h("section", "tp-guide", steps, sentence, buttons);
  adoptStyles(frame, CSS);
  frame.prepend(strip);
  let dismissed = false;
  /** @type {unknown[]} */
  let drawn = [];

  /** @type {(name: string, words: string, onclick: () => void) => Node} */
  const button = (name, words, onclick) => h("button", { "data-do": name, onclick }, words);

  function dismiss() {
    dismissed = true;
    strip.hidden = true;
  }

  /** Marks the lands to tap, since a newcomer doesn't know them by name. @param {number[]} lands */
  function ring(lands) {
    for (const piece of table.parts.root.querySelectorAll(".tk-territory")) {
      piece.toggleAttribute("data-guided", lands.includes(Number(piece.getAttribute("data-territory"))));
    }
  }

  /**
   * The guide is outside the table, so it can be tapped while a dialog or the replay covers the game.
   * @param {import("./suggest.js").Suggestion} suggestion
   */
  function show(suggestion) {
    table.modal?.close();
    table.viewer?.close();
    if (table.acting()) lineUp(table, suggestion);
  }

  drawWithWords(table, (t) => {
    const { game } = table;
    if (drawn[0] === game && drawn[1] === t) return;
    drawn = [game, t];
    const done = isGuided(game) && lessonsDone(game);
    // A guide that was closed comes back when its game is begun again.
    dismissed &&= done && done.size === LESSONS.length;
    strip.hidden = dismissed || !done;
    if (!done || dismissed) return ring([]);
    const suggestion = game.toPlay === 0 && game.phase !== "over" ? suggest(game) : undefined;
    const topic = guidance(game, done, suggestion);
    const [held] = continentsHeld(game.owners, 0);
    const facts = {
      ...(suggestion && factsOf(table, suggestion)),
      ...(held && { held: regionName(table.map, held.key, table.options.locale), bonus: held.bonus }),
      rounds: game.rounds,
    };
    const movable = suggestion && WITH_A_MOVE.test(topic);
    const ended = topic === "finished" || topic === "over";
    const marks = LESSONS.map((_, index) => h("i", { "data-done": index < done.size }));
    strip.setAttribute("aria-label", t("guide.title"));
    strip.dataset.topic = topic;
    patch(steps, t("guide.progress", { done: done.size, of: LESSONS.length }), h("span", null, marks));
    patch(sentence, t(`guide.${topic}`, facts));
    patch(
      buttons,
      movable && button("guide-show", t("guide.show"), () => show(suggestion)),
      topic === "finished" && button("guide-close", t("guide.playOn"), dismiss),
      topic === "over" && button("guide-again", t("guide.again"), startAgain),
      ended && h("a", { href: home }, t("guide.home")),
    );
    // The table turns to the largest army as a turn begins, so this waits until it has.
    requestAnimationFrame(() => {
      const lands = movable ? landsIn(suggestion) : [];
      if (movable) table.board?.follow(lands);
      ring(topic.startsWith("place") ? lands.slice(0, 1) : lands);
    });
  });
}
