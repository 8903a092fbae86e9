import { relayUrl } from "../../relay/request.js";
import { gameFromView, playCompact } from "../../rules/room.js";
import { duration } from "../forms/choices.js";
import { controls, field, hint, part, row, select, stack } from "../forms/controls.js";
import { shareLink, shareSeats } from "../forms/share.js";
import { paint } from "../frame.js";

/** @typedef {import("../types.js").Room} Room */
/** @typedef {import("../types.js").Sheet} Sheet */
/** @typedef {import("../../relay/connection.js").Connection} Connection */

const MOST_TURNS_LISTED = 12;

/**
 * Returns the turns, newest first, in which a stand-in moved for the view's own seat.
 * @param {import("../../relay/types.js").RoomView} view
 */
function standInTurns(view) {
  /** @type {{round: number, from: number, to: number}[]} */
  const turns = [];
  let game = view.standInMoves.length ? gameFromView({ ...view, moves: [] }) : null;
  for (const [at, move] of view.moves.entries()) {
    if (!game) break;
    if (game.toPlay === view.you && view.standInMoves.some(([from, to]) => from <= at && at < to)) {
      if (turns[0]?.to === at) turns[0].to++;
      else turns.unshift({ round: game.round, from: at, to: at + 1 });
    }
    game = playCompact(game, move, view.sealed?.reveals[at]);
  }
  return turns;
}

/** @param {Room} room @param {Connection} line @param {Sheet} sheet */
function ownSeat(room, line, sheet) {
  const { words, options, code } = room;
  const { t, lang } = words;
  const { button, drastic, problem } = controls(words);
  const seat = Number(line.view?.you);
  const path = `/seats/${seat}`;
  const token = String(line.token);
  const [qr, vacation, stoodIn] = [stack(), stack(), stack()];
  const { status, seats, walkover, forfeitAfter } = room.view;
  // Someone who is out has no turns left to miss, and could only lose their place by resigning.
  const playing = status === "playing" && seats[seat].standIn !== "resigned" && !line.game?.out[seat];
  // A live game with forfeits gives no days at all.
  const hasVacation = !forfeitAfter || line.view?.vacationDays || seats[seat].vacationUntil;
  const personal = new URL(room.view.url.includes(code) ? room.view.url : relayUrl(options.relay, `r/${code}`));
  personal.hash = token;
  let drawn = "";

  const showCode = async () => qr.replaceChildren(await shareSeats(words, options.relay, [{ room: code, token }]));
  qr.append(button("show-code", t("seat.showCode"), showCode));

  // The ranges in a socket's view are only as new as that view.
  line.call("GET").then(listStandIns, () => {});
  /** @param {import("../../relay/types.js").RoomView} view */
  function listStandIns(view) {
    const turns = standInTurns(view).slice(0, MOST_TURNS_LISTED);
    const watch = turns.map(({ round, from, to }) =>
      button("watch", t("seat.standInTurn", { round, from: from + 1, to }), () => {
        sheet.close();
        sheet.replay(from);
      }),
    );
    if (watch.length) stoodIn.replaceWith(part(t("seat.standInMoves"), watch));
  }

  function refresh() {
    const until = line.view?.seats[seat].vacationUntil;
    const left = line.view?.vacationDays ?? 0;
    if (drawn === `${until} ${left}`) return;
    drawn = `${until} ${left}`;
    const take = (/** @type {number} */ days) => line.call("PUT", `${path}/vacation`, { days });
    const choices = Array.from({ length: left }, (_, n) => [n + 1, duration(lang, (n + 1) * 86400)]);
    const days = select("days", choices);
    const date =
      until && new Date(line.localTime(until)).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
    paint(
      vacation,
      hint(date ? t("seat.vacationUntil", { date }) : t("seat.vacationLeft", { n: left })),
      until
        ? button("end-vacation", t("seat.endVacation"), () => take(0))
        : left > 0 &&
            row(
              field(t("seat.days"), days),
              button("vacation", t("seat.takeVacation"), () => take(Number(days.value))),
            ),
    );
  }

  function stepAway() {
    room.device.note(code, { steppedAway: [...new Set(room.device.notes(code).steppedAway).add(seat)] });
    return line.call("PUT", `${path}/stand-in`, {}).then(sheet.close);
  }
  const resign = () => line.call("POST", `${path}/resign`).then(sheet.close);
  const node = stack(
    part(
      t("seat.device", { name: room.nameOf(seat) }),
      hint(t("seat.private")),
      shareLink(words, t("seat.link"), personal.href),
      qr,
    ),
    playing && room.view.turnSeconds && hasVacation && part(t("seat.vacation"), vacation),
    playing &&
      part(
        t("seat.leaving"),
        button("step-away", t("seat.stepAway"), stepAway),
        forfeitAfter && hint(t("seat.awayIsLate", { n: forfeitAfter })),
        drastic("resign", t("seat.resign"), t(walkover ? "seat.resignWalkover" : "seat.resignWarning"), resign),
      ),
    stoodIn,
    problem,
  );
  node.classList.add("tp-part");
  return { node, refresh };
}

/** @param {Room} room @param {Sheet} sheet @returns {import("../types.js").Panel} */
export default function seatPanel(room, sheet) {
  const seats = room.seats.seated().map((line) => ownSeat(room, line, sheet));
  return {
    title: room.words.t("page.seat"),
    node: stack(seats.map((seat) => seat.node)),
    refresh() {
      for (const seat of seats) seat.refresh();
    },
  };
}
