import { h, still, svg } from "./dom.js";
import { preference } from "./preferences.js";
import { createShelf } from "./shelf.js";

const CORNERS = "M7 7h0M17 17h0M17 7h0M7 17h0";
const PIPS = [
  "M12 12h0",
  "M7 7h0M17 17h0",
  "M7 7h0M12 12h0M17 17h0",
  CORNERS,
  `${CORNERS}M12 12h0`,
  "M7 6h0M7 12h0M7 18h0M17 6h0M17 12h0M17 18h0",
];
/** Short enough that the dice have landed before a quick player throws again. */
const TUMBLE_MS = 400;

/** Whether dice are heard: as the page says, or else as the player last chose. @param {import("./types.js").Table} table */
export const soundIsOn = ({ options }) => options.sound ?? preference("sound") === "on";

/**
 * A die with pips. While it tumbles, a strip of other faces runs past and stops on the one thrown.
 * @param {{face: number, side: string, index?: number, tumble?: boolean, label?: string}} die
 * @param {number} [ms]
 */
export function drawDie({ face, side, index = 0, tumble, label }, ms = TUMBLE_MS) {
  const faces = tumble && ms ? [0, 3, 1, 4, 2, 5] : [0];
  const pips = faces.map((step, row) => PIPS[(face - 1 + step) % 6].replace(/ (\d+)/g, (_, y) => ` ${+y + 24 * row}`));
  const spin = ` tk-tumble tk-spin-${index % 2}`;
  return h(
    "span",
    {
      class: `tk-die tk-die-${side}${faces.length > 1 ? spin : ""}`,
      "data-face": face,
      style: faces.length > 1 && `animation-duration:${ms - index * ms * 0.12}ms`,
      ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }),
    },
    svg("svg", { viewBox: `0 0 24 ${24 * faces.length}` }, svg("path", { d: pips.join("") })),
  );
}

/**
 * The tray over the map that shows the last throw.
 * @param {import("./types.js").Table} table
 * @param {HTMLElement} tray
 */
export function createTray(table, tray) {
  const shelf = createShelf();
  let drawn = "";

  return {
    /**
     * Returns whether there was anything new to draw.
     * @param {import("./types.js").TenkaGame} game
     * @param {boolean} thrown Whether the last move has just been made.
     * @param {number[] | null} pending How many dice each side is about to be given by the relay.
     */
    draw(game, thrown, pending) {
      const fighting = ["attack", "blitz", "occupy"].includes(game.moves.at(-1)?.kind ?? "");
      const roll = fighting ? game.lastRoll : null;
      const key = JSON.stringify([table.render.optionsVersion, pending ?? roll]);
      if (key === drawn && !(thrown && roll)) return false;
      drawn = key;
      shelf.clear();
      tray.hidden = !roll && !pending;
      tray.classList.toggle("tk-pending", !!pending);
      const tumble = thrown && !still();
      tray.classList.toggle("tk-thrown", tumble);

      const sides = /** @type {const} */ (["attack", "defend"]).map((side, second) => {
        if (pending) {
          const dice = [5, 3, 6].slice(0, pending[second]);
          return h(
            "span",
            "tk-throw",
            dice.map((face, index) => drawDie({ face, side, index, tumble: !still() })),
          );
        }
        if (!roll) return "";
        const [faces, lost] = second ? [roll.defendDice, roll.defenderLost] : [roll.attackDice, roll.attackerLost];
        const dice = faces.map((face, index) => {
          const label = table.say(second ? "dieDefend" : "dieAttack", { n: face });
          return shelf.draw(table.options.dressing?.die, drawDie, { face, side, index, tumble, label });
        });
        const loss = h("b", lost ? "tk-lost" : "tk-lost tk-none", lost ? `−${lost}` : "0");
        return h("span", "tk-throw", second ? [dice, loss] : [loss, dice]);
      });
      const several = !pending && roll && roll.throws > 1;
      tray.replaceChildren(...sides, several ? h("small", null, table.say("lastThrow", { n: roll.throws })) : "");
      if (tumble && !pending && soundIsOn(table)) import("./sound.js").then(({ rattle }) => rattle());
      return true;
    },
    destroy: shelf.clear,
  };
}
