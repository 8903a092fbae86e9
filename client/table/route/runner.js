import { SETTLE_MS } from "../tap-guard.js";
import { nextMove } from "./steps.js";

/** @import { Table, TenkaMove } from "../types.js" */
/** @import { Route } from "./routes.js" */

/** How long each kind of move is left in view before the next, in milliseconds. It is the time to press Stop. */
const PAUSES = /** @type {Record<string, number>} */ ({ blitz: 700, attack: 450, occupy: 150 });

/**
 * Plays a route move by move. Each move is chosen from the game as it then stands, and only once the last has its
 * result, so a sealed room's dice are waited for and nothing is sent ahead.
 * @param {Table} table
 * @param {() => Route} route What is left of the route.
 * @param {(why: import("./steps.js").RouteEnd | "stopped") => void} onEnd
 */
export function createRunner(table, route, onEnd) {
  let timer = 0;
  /** The length of the game's move list once the moves sent last have their results. */
  let expected = 0;
  let pause = 0;

  const next = () => nextMove(table.game, route().lands, route().keep);

  /** @param {TenkaMove[]} moves */
  function send(moves) {
    expected = table.game.moves.length + moves.length;
    pause = PAUSES[moves[moves.length - 1].kind];
    table.send(...moves);
  }

  function step() {
    timer = 0;
    if (!table.acting() || table.modal) return runner.update();
    // Moves that were refused or taken back are not sent again.
    const move = table.game.moves.length < expected ? "overtaken" : next();
    if (typeof move === "string") runner.stop(move);
    else send([move]);
  }

  const runner = {
    running: false,
    /** Sends the opening moves, which end with the first throw. @param {TenkaMove[]} moves */
    start(moves) {
      runner.running = true;
      send(moves);
      pause += SETTLE_MS; // Stop has only just appeared, and takes no taps for this long.
    },
    /** Call after each drawing. */
    update() {
      if (!runner.running) return;
      const { game, state } = table;
      if (table.destroyed || table.modal || table.viewer || state.blocked) return runner.stop("stopped");
      if (game.phase === "over") return runner.stop("done");
      if (game.toPlay !== route().seat || !state.mine.includes(game.toPlay)) return runner.stop("overtaken");
      if (!table.acting()) return;
      const move = game.moves.length >= expected && next();
      if (typeof move === "string") runner.stop(move);
      else timer ||= window.setTimeout(step, pause);
    },
    /** @type {typeof onEnd} */
    stop(why) {
      clearTimeout(timer);
      timer = 0;
      runner.running = false;
      onEnd(why);
    },
  };
  return runner;
}
