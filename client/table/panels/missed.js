import { button, h, PRIMARY, patch } from "../dom.js";
import { historyOf } from "../record/history.js";

/**
 * The history back to the last move that this device's player made in person, and the number of moves that had then been made.
 * @param {import("../types.js").Table} table
 */
function sinceMyMove(table) {
  const { mine, standIns } = table.state;
  /** @param {import("../../rules/types.js").TenkaRecordEntry} entry */
  const own = ({ seat, n }) => mine.includes(seat) && !standIns?.some(([from, to]) => from < n && n <= to);
  for (let recent = 100; ; recent *= 8) {
    const { entries, games } = historyOf(table, recent);
    let from = entries.length;
    while (entries[from - 1] && !own(entries[from - 1])) from--;
    if (!from || entries[from - 1]) return { entries, games, from };
  }
}

/**
 * What happened since this device's last turn, and the offer to watch it. Nothing if nothing happened.
 * @param {import("../types.js").Table} table
 * @returns {import("./open.js").Panel | undefined}
 */
export function missedPanel(table) {
  const { say, state } = table;
  table.pacer.skip();
  if (!state.mine.length || table.viewer || table.modal || /capital|setUp|over/.test(table.game.phase))
    return undefined;
  const { entries, games, from } = sinceMyMove(table);
  const missed = entries.slice(from);
  if (!missed.length) return undefined;

  /** @type {Map<number, {lands: number[], armies: number}>} */
  const losses = new Map();
  for (const { roll } of missed) {
    if (!roll || !state.mine.includes(roll.defender)) continue;
    const loss = losses.get(roll.attacker) ?? { lands: [], armies: 0 };
    losses.set(roll.attacker, loss);
    loss.armies += roll.defenderLost;
    if (roll.took) loss.lands.push(roll.to);
  }
  const stoodIn = missed.filter(({ seat }) => state.mine.includes(seat));
  const turnsPlayed = new Set(stoodIn.map(({ round, seat }) => `${round} ${seat}`)).size;
  const knockedOut = table.game.out.flatMap((out, seat) => (out && !games[from].out[seat] ? [seat] : []));

  const box = h("div", "tk-panel");
  /** @type {(seat: number, sentence: string) => Node} */
  const line = (seat, sentence) => h("p", null, table.mark(seat), h("span", null, sentence));
  const draw = () =>
    patch(
      box,
      h("p", "tk-note", say("missedMoves", { n: missed.length })),
      h(
        "div",
        "tk-box tk-lines",
        turnsPlayed > 0 && line(stoodIn[0].seat, say("missedStoodIn", { n: turnsPlayed })),
        [...losses].map(([seat, { lands, armies }]) =>
          line(
            seat,
            say(lands.length ? "missedLost" : "missedHeld", {
              name: table.name(seat),
              lands: table.list(lands.map(table.place)),
              n: armies,
            }),
          ),
        ),
        !losses.size && h("p", null, say("missedNothing")),
        knockedOut.map((seat) => line(seat, say("missedOut", { name: table.name(seat) }))),
      ),
      h(
        "div",
        "tk-row",
        button("not-now", say("missedSkip"), () => table.modal?.close()),
        button("watch", say("missedWatch"), () => table.replay({ from, play: true, leaveAtEnd: true }), PRIMARY),
      ),
    );
  return { title: "missedTitle", parts: [box], draw };
}
