import { choiceNow, NO_CHOICE } from "../../rules/taps.js";
import { trace } from "../board/trace.js";
import { routeDock, runningDock } from "./dock.js";
import { readDrag } from "./drag.js";
import { outlookOf } from "./outlook.js";
import { createRunner } from "./runner.js";
import { legalPart, nextMove, nextSteps, remainingPart } from "./steps.js";

/** @import { Outlook, Table } from "../types.js" */

/**
 * @typedef {object} Route
 * @property {number[]} lands The attacking land, then each one to take. Empty when there is no route.
 * @property {number} seat Who attacks.
 * @property {number | null} fortify Where the one land's armies go, if the drag was a fortifying move.
 * @property {number} [fortifyArmies] How many of them go, once the slider has been moved.
 * @property {number} keep No throw is made that could leave fewer armies than this.
 * @property {boolean} open Whether taps add to the end of the route. Otherwise they change its one target.
 * @property {number} editedAt How many moves the game had when the player last changed the route.
 */

/** @type {Route} */
const NO_ROUTE = { lands: [], seat: -1, fortify: null, keep: 1, open: false, editedAt: -1 };

/**
 * The route that the player is drawing, looking at out of turn, or playing. While one is on show it has the map's
 * marks, the dock and the taps. It is not in the first load: `Table.loadRoutes` fetches it.
 */
export class Routes {
  route = NO_ROUTE;
  dragging = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.runner = createRunner(
      table,
      () => this.route,
      (why) => this.ended(why),
    );
    table.render.listeners.add(() => this.follow());
  }

  /** The outlook from which the route is on show. Undefined if there is no route, or it waits for the attack phase. */
  shown() {
    const { lands, editedAt } = this.route;
    const outlook = lands.length && !this.runner.running ? outlookOf(this.table) : undefined;
    // A route from earlier must not turn Confirm or Move in into a button that throws dice.
    return outlook?.first.length && editedAt !== this.table.game.moves.length ? undefined : outlook;
  }

  /** @param {Partial<Route>} changes */
  edit(changes) {
    const { game } = this.table;
    const route = { ...this.route, fortify: null, fortifyArmies: undefined, ...changes, editedAt: game.moves.length };
    const { lands } = route;
    const keep = lands[0] === this.route.lands[0] ? route.keep : 1;
    const open = route.open || lands.length > 2;
    this.route = lands.length ? { ...route, keep, open, seat: game.owners[lands[0]] } : NO_ROUTE;
    this.table.edit({ choice: NO_CHOICE, asking: false });
  }

  /** Stops the route if it is being played, and otherwise drops it. */
  cancel() {
    if (this.runner.running) this.runner.stop("stopped");
    else this.route = NO_ROUTE;
    this.table.redraw();
  }

  /** Drops the route because the game has been replaced, or moves have been taken back. */
  reset() {
    if (this.runner.running) this.runner.stop("overtaken");
    this.route = NO_ROUTE;
  }

  /** Takes back the last land, and returns whether there was a route on show. */
  undo() {
    if (!this.shown()) return false;
    this.edit({ lands: this.route.lands.slice(0, -1) });
    return true;
  }

  /** The route on show, or else the plain choice of an attack as a route. */
  currentLands() {
    const { from, to } = this.table.draft.choice;
    return this.shown() ? this.route.lands : [from, to].filter((t) => t !== null);
  }

  /** @type {(outlook: Outlook, t: number) => boolean} */
  canStart = ({ game, watching }, t) =>
    watching ? game.owners[t] >= 0 : game.owners[t] === game.toPlay && game.armies[t] > 1;

  /**
   * Answers a tap or a hold on a land, and returns false if it is not for a route.
   * @param {number} t
   * @param {boolean} held A hold adds to the route even where a tap would change the target.
   */
  tap(t, held) {
    if (this.runner.running) {
      this.cancel();
      return true;
    }
    const outlook = outlookOf(this.table);
    if (outlook?.game.phase !== "attack") return false;
    const shown = !!this.shown();
    const lands = this.currentLands();
    const open = held || (shown && this.route.open);
    const leadsTo = (/** @type {number[]} */ part) => part.length > 0 && nextSteps(outlook.game, part).includes(t);
    const retargets = !open && leadsTo(lands.slice(0, 1));

    if (!retargets && leadsTo(lands)) this.edit({ lands: [...lands, t], open });
    else if (held || !(shown || outlook.watching)) return false;
    else if (retargets) this.edit({ lands: [lands[0], t] });
    else if (lands.includes(t)) this.edit({ lands: lands.slice(0, lands.indexOf(t) + (t === lands.at(-1) ? 0 : 1)) });
    else if (this.canStart(outlook, t)) this.edit({ lands: [t], open: false });
    return true;
  }

  /**
   * Takes over a drag that began on the counter of a land that can attack. Any other is left to pan the map.
   * @type {import("../board/input.js").Gestures["grab"]}
   */
  grab(board, pixel) {
    return trace(board, pixel, (t) => {
      const { table, route: before } = this;
      const { choice } = table.draft;
      const outlook = !this.runner.running && outlookOf(table);
      if (!outlook) return undefined;
      const { game, watching } = outlook;
      const lands = game.phase === "attack" ? this.currentLands() : [];
      const start = lands.includes(t) ? lands.slice(0, lands.indexOf(t) + 1) : [t];
      const mine = table.state.mine.includes(game.owners[t]) && game.armies[t] > 1;
      if (!lands.includes(t) && !(mine && this.canStart(outlook, t))) return undefined;

      const read = readDrag(game, start, !watching);
      const began = table.game.toPlay;
      let drawn = { lands: start, fortify: /** @type {number | null} */ (null) };
      const show = () => {
        this.route = { ...this.route, open: drawn.lands.length > 2 || this.route.keep > 1 };
        if (table.game.toPlay === began || table.watching()) this.edit(drawn);
      };
      this.dragging = true;
      table.parts.tray.hidden = true;
      show();
      return {
        reach(land, onCounter) {
          const was = JSON.stringify(drawn);
          drawn = read(land, onCounter);
          if (JSON.stringify(drawn) !== was) show();
        },
        drop: (cancelled) => {
          this.dragging = false;
          if (cancelled || (drawn.lands.length < 2 && drawn.fortify === null)) {
            this.route = before;
            table.edit({ choice: choiceNow(table.game, choice) });
          } else table.redraw();
        },
      };
    });
  }

  /** Plays the route, after the moves that its outlook puts first. @param {Outlook} outlook */
  go({ game, first }) {
    const move = nextMove(game, this.route.lands, this.route.keep);
    if (typeof move !== "string" && this.table.acting()) this.runner.start([...first, move]);
  }

  /** Keeps the route true to the game. It runs after each drawing. */
  follow() {
    const { table, route, runner } = this;
    const { game } = table;
    if (!route.lands.length) return;
    const left = remainingPart(game, route.lands);
    const lands = legalPart(game, route.seat, left);
    if (lands.length < route.lands.length) {
      this.route = { ...route, lands };
      table.redraw();
    }
    if (lands.length < left.length && left.length > 1 && table.state.mine.includes(route.seat)) {
      table.toast(table.say(lands.length > 1 ? "routeCut" : "routeGone", { land: table.place(left[lands.length]) }));
    }
    runner.update();
    if (runner.running || this.dragging || this.route === NO_ROUTE) return;

    const myTurn = table.state.mine.includes(game.toPlay);
    const movedOn = route.editedAt !== game.moves.length && (myTurn || route.fortify !== null);
    // The dice of a route that was stopped may come later.
    const { from, to } = game.lastRoll ?? {};
    const lost = from === lands[0] && to === lands[1] && nextMove(game, lands, route.keep) === "held";
    if (myTurn && movedOn && lost) return this.ended("held");
    const spent = lands.length < 2 && (lands.length < route.lands.length || movedOn);
    if (spent || game.phase === "over" || (myTurn && route.seat !== game.toPlay)) return this.cancel();
    const outlook = myTurn && this.shown();
    if (!outlook || outlook.first.length) return;
    // With nothing to send first, one step is the same as two taps, and the plain dock takes it over.
    const fortifying = game.phase === "fortify";
    if (fortifying || (!route.open && route.fortify === null)) {
      const choice = choiceNow(game, {
        ...NO_CHOICE,
        from: lands[0],
        to: fortifying ? route.fortify : (lands[1] ?? null),
      });
      this.route = NO_ROUTE;
      table.edit({ choice, armies: null });
    }
  }

  /** Says why the route stopped. What is left of it stays lined up, if it can go on. @param {string} why */
  ended(why) {
    const { table } = this;
    const { lands, keep } = this.route;
    if (why !== "stopped" && why !== "trade") this.route = NO_ROUTE;
    if (why === "held") table.toast(table.say("routeHeld", { land: table.place(lands[1]) }));
    else if (why === "limit") table.toast(table.say("routeLimit", { n: table.game.armies[lands[0]], keep }));
    else if (why === "trade") table.toast(table.say("routeTrade"));
    else if (why === "overtaken") table.toast(table.say("routeOvertaken"));
    table.redraw();
  }

  /** What the map shows of the route: its marks, and the armies as they will stand when it starts. */
  picture() {
    const { lands, fortify, open } = this.route;
    const outlook = this.shown();
    if (!lands.length || !(outlook || this.runner.running)) return undefined;
    const chosen = lands[0];
    const target = fortify ?? lands.slice(1).at(-1) ?? null;
    const extending = open || this.dragging;
    const reach = outlook?.game.phase === "attack" && fortify === null;
    return {
      marks: {
        chosen,
        target: this.runner.running ? (lands[1] ?? null) : target,
        route: fortify === null ? lands : [chosen, fortify],
        reach: reach ? nextSteps(outlook.game, extending ? lands : [chosen]) : [],
      },
      hints: [],
      ...(outlook?.first.length ? { armies: outlook.game.armies } : null),
    };
  }

  /** The dock, while the route has it. */
  dock() {
    const outlook = this.shown();
    return this.runner.running ? runningDock(this) : outlook && routeDock(this, outlook);
  }
}
