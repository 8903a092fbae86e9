import { defendDice, mostAttackDice } from "../../rules/moves.js";
import { conquestOdds, throwOdds } from "../../rules/odds.js";
import { NO_CHOICE } from "../../rules/taps.js";
import { earnedCard } from "../../rules/turn.js";
import { armiesToMoveIn, sources, undone } from "../advice.js";
import { drawDie } from "../dice.js";
import { button, h, icon, iconButton, PRIMARY } from "../dom.js";
import { ICONS } from "../icons.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").DockView} DockView */

/**
 * A chance as a percentage, never rounded to a certainty that it is not.
 * @param {number} chance
 * @param {number} digits
 */
function percent(chance, digits) {
  const step = 10 ** -digits;
  const value = chance * 100;
  if (value < step) return `<${step}%`;
  return value > 100 - step ? `>${100 - step}%` : `${value.toFixed(digits)}%`;
}

/**
 * @param {Table} table
 * @param {{from: number, to: number}} pair
 */
const namesOf = (table, { from, to }) => ({ from: table.place(from), to: table.place(to) });

/**
 * One button takes another's place as a turn goes on, so the second half of a double tap must not end anything.
 * @type {(act: () => void) => (event: MouseEvent) => unknown}
 */
const firstTap = (act) => (event) => event.detail < 2 && act();

/** @param {Table} table */
const cancelButton = (table) =>
  iconButton("cancel", ICONS.close, table.say("chooseAgain"), () => table.edit({ choice: NO_CHOICE }), {
    class: "tk-button tk-square",
  });

/**
 * The dock of the attacking or fortifying phase while no target is chosen.
 * @param {Table} table
 * @returns {DockView}
 */
export function choosingDock(table) {
  const { game, say, draft } = table;
  const attacking = game.phase === "attack";
  const kind = attacking ? "endAttack" : "endTurn";
  const end = () => table.send({ kind });
  const missed = draft.asking && undone(game);
  if (missed) {
    const { from, to } = missed;
    const show = () => {
      table.edit({ asking: false, choice: { ...NO_CHOICE, from, to, armies: game.armies[from] - 1 } });
      table.board?.follow([from, to]);
    };
    return {
      line: say(attacking ? "askAttack" : "askFortify"),
      detail: h(
        "p",
        "tk-note",
        say(attacking ? "askAttackWhy" : "askFortifyWhy", {
          ...namesOf(table, missed),
          n: game.armies[from] - 1,
          odds: percent(conquestOdds(game.armies[from], game.armies[to]), 0),
        }),
      ),
      buttons: [button("anyway", say("endAnyway"), firstTap(end)), button("show", say("showMe"), show, PRIMARY)],
    };
  }

  const { from } = draft.choice;
  const open = sources(game);
  const step = !open.length || (from !== null && !open.includes(from)) ? "None" : from === null ? "From" : "To";
  const stuck = step === "None" && open.length > 0;
  return {
    line: say(stuck ? "promptStuck" : `prompt${attacking ? "Attack" : "Fortify"}${step}`, {
      from: from === null ? "" : table.place(from),
    }),
    detail: h("p", "tk-note", earnedCard(game) ? say("noteCard") : say(attacking ? "noteAttack" : "noteFortify")),
    buttons: [
      from !== null && cancelButton(table),
      button(
        kind,
        [say(attacking ? "stopAttacking" : "endTurn"), icon(ICONS.next)],
        firstTap(() => (undone(game) ? table.edit({ asking: true }) : end())),
        open.length ? {} : PRIMARY,
      ),
    ],
  };
}

/**
 * The dock with an attack lined up: its odds, and the ways to throw.
 * @param {Table} table
 * @param {number} from
 * @param {number} to
 * @returns {DockView}
 */
export function attackDock(table, from, to) {
  const { game, say } = table;
  const [mine, theirs] = [game.armies[from], game.armies[to]];
  const chance = conquestOdds(mine, theirs);
  const throws = [1, 2, 3].map((dice) => {
    const allowed = dice <= mostAttackDice(mine);
    const clean = throwOdds(dice, defendDice(theirs)).find((outcome) => !outcome.attackerLost)?.chance ?? 0;
    const label = say("throwDice", { n: dice, odds: percent(clean, 1) });
    return button(
      `dice${dice}`,
      [drawDie({ face: dice, side: "attack" }), h("small", null, say("diceCount", { n: dice }))],
      () => table.send({ kind: "attack", from, to, dice }),
      { class: "tk-button tk-square tk-stack", disabled: !allowed, title: label, "aria-label": label },
    );
  });
  return {
    line: say("promptAttack", namesOf(table, { from, to })),
    detail: [
      h(
        "span",
        { class: "tk-odds", "aria-live": "polite", "aria-atomic": "true" },
        h("span", null, h("b", null, percent(chance, 1)), " ", say("oddsToTake", { mine, theirs })),
        h("i", { style: `--share:${chance * 100}%;--foe:${table.colour(game.owners[to])}` }),
      ),
      cancelButton(table),
    ],
    buttons: [throws, button("blitz", say("untilDecided"), () => table.send({ kind: "blitz", from, to }), PRIMARY)],
  };
}

/**
 * The dock while a number of armies is chosen, to move into a conquest or to fortify with.
 * @param {Table} table
 * @param {{from: number, to: number, least?: number}} pair
 * @returns {DockView}
 */
export function movingDock(table, pair) {
  const { game, say, draft } = table;
  const { from, to, least = 1 } = pair;
  const most = game.armies[from] - 1;
  const occupying = game.phase === "occupy";
  const proposed = occupying ? armiesToMoveIn(game, { from, to, least }) : most;
  const n = Math.max(least, Math.min(most, draft.armies ?? proposed));
  const set = (/** @type {number} */ armies) => table.edit({ armies });

  function go() {
    if (occupying) table.send({ kind: "occupy", armies: n });
    else if (game.phase === "shift") table.send({ kind: "shift", armies: n });
    else table.send({ kind: "fortify", from, to }, { kind: "shift", armies: n });
  }

  /**
   * @param {string} act
   * @param {number} armies
   */
  const end = (act, armies) =>
    button(act, [h("small", null, say(`${act}Armies`)), armies], () => set(armies), {
      class: "tk-button tk-square tk-stack",
    });

  // A thumb can't stop a long slider on one army.
  const fine = most - least > 12;
  /** @type {(act: "less" | "more", by: number) => Node} */
  const nudge = (act, by) =>
    iconButton(act, ICONS[act], say(`${act}Armies`), () => set(n + by), { class: "tk-button tk-square" });

  return {
    line: say(occupying ? "promptOccupy" : "promptShift", namesOf(table, pair)),
    detail:
      most > least
        ? [
            end("fewest", least),
            h("input", {
              type: "range",
              class: "tk-slider",
              "data-act": "armies",
              min: least,
              max: most,
              value: n,
              style: `--share:${((n - least) / (most - least)) * 100}%`,
              "aria-label": say("armiesToMove"),
              oninput: (/** @type {Event} */ event) =>
                set(Number(/** @type {HTMLInputElement} */ (event.target).value)),
            }),
            end("most", most),
          ]
        : h("p", "tk-note", say("noteOnly", { n })),
    buttons: [
      game.phase === "fortify" && cancelButton(table),
      fine && nudge("less", -1),
      button(
        "move",
        h(
          "span",
          "tk-stack",
          say(occupying ? "moveIn" : "moveAndEnd", { n }),
          !(fine && !occupying) && h("small", null, say("staysBehind", { n: most + 1 - n })),
        ),
        go,
        PRIMARY,
      ),
      fine && nudge("more", 1),
    ],
  };
}
