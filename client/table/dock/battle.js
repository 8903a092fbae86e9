import { defendDice, mostAttackDice } from "../../rules/moves.js";
import { conquestOdds, throwOdds } from "../../rules/odds.js";
import { NO_CHOICE } from "../../rules/taps.js";
import { earnedCard } from "../../rules/turn.js";
import { sources } from "../advice.js";
import { drawDie } from "../dice.js";
import { button, h, icon, PRIMARY } from "../dom.js";
import { ICONS } from "../icons.js";
import { undone } from "../undone.js";
import { cancelButton, namesOf, oddsBar, percent, planButton } from "./controls.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").DockView} DockView */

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
      buttons: [button("anyway", say("endAnyway"), end), button("show", say("showMe"), show, PRIMARY)],
    };
  }

  const { from } = draft.choice;
  const open = sources(game);
  const step = !open.length || (from !== null && !open.includes(from)) ? "None" : from === null ? "From" : "To";
  const stuck = step === "None" && open.length > 0;
  let note = earnedCard(game)
    ? "noteCard"
    : attacking
      ? "noteAttack"
      : game.rules?.fortify
        ? "noteFortifyNear"
        : "noteFortify";
  if (attacking && step === "To" && !earnedCard(game)) note = "noteRoute";
  return {
    line: say(stuck ? "promptStuck" : `prompt${attacking ? "Attack" : "Fortify"}${step}`, {
      from: from === null ? "" : table.place(from),
    }),
    detail: h("p", "tk-note", say(note)),
    buttons: [
      from !== null && cancelButton(table),
      button(
        kind,
        [say(attacking ? "stopAttacking" : "endTurn"), icon(ICONS.next)],
        () => (undone(game) ? table.edit({ asking: true }) : end()),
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
 * @param {import("../types.js").Outlook} [outlook]
 * @returns {DockView}
 */
export function attackDock(table, from, to, { game, first } = { game: table.game, first: [] }) {
  const { say } = table;
  const [mine, theirs] = [game.armies[from], game.armies[to]];
  const chance = conquestOdds(mine, theirs);
  const throws = [1, 2, 3].map((dice) => {
    const allowed = dice <= mostAttackDice(mine);
    const clean = throwOdds(dice, defendDice(theirs)).find((outcome) => !outcome.attackerLost)?.chance ?? 0;
    const label = say("throwDice", { n: dice, odds: percent(clean, 1) });
    return button(
      `dice${dice}`,
      [drawDie({ face: dice, side: "attack" }), h("small", null, say("diceCount", { n: dice }))],
      () => table.send(...first, { kind: "attack", from, to, dice }),
      { class: "tk-button tk-square tk-stack", disabled: !allowed, title: label, "aria-label": label },
    );
  });
  return {
    line: say("promptAttack", namesOf(table, { from, to })),
    detail: [
      oddsBar(table, chance, say("oddsToTake", { mine, theirs }), game.toPlay, game.owners[to]),
      planButton(table, [from, to]),
      cancelButton(table),
    ],
    buttons: [
      throws,
      button("blitz", say("untilDecided"), () => table.send(...first, { kind: "blitz", from, to }), PRIMARY),
    ],
  };
}
