import { sideOf } from "../../rules/rules.js";
import { check, controls, hint, input, more, stack } from "../forms/controls.js";

/**
 * The host's tool for ending a game with winners of their choice. A team is chosen whole, and several sides draw.
 * @param {import("../types.js").Room} room @param {() => void} done
 */
export function rulingTool(room, done) {
  const { t, lang } = room.words;
  const { drastic, problem } = controls(room.words);
  const { game } = room.seats.lead ?? {};
  const sides = room.view.seats.flatMap((_, seat) =>
    game && sideOf(game, seat)[0] === seat ? [sideOf(game, seat)] : [],
  );
  /** @param {readonly number[]} seats */
  const named = (seats) => new Intl.ListFormat(lang).format(seats.map((seat) => room.nameOf(seat)));
  const boxes = sides.map(([first]) => input(`winner-${first}`, { type: "checkbox", class: null, onchange: draw }));
  const confirmation = stack();

  /** A new choice takes back a confirmation that was asked for the old one. */
  function draw() {
    const chosen = sides.filter((_, n) => boxes[n].checked);
    const winners = chosen.flat();
    const warning = t(chosen.length > 1 ? "ruling.warningDraw" : "ruling.warning", { names: named(winners) });
    const rule = () => room.seats.host()?.call("POST", "/ruling", { winners }).then(done);
    confirmation.replaceChildren(
      winners.length ? drastic("rule", t("ruling.make"), warning, rule) : hint(t("ruling.choose")),
    );
  }

  draw();
  const choices = sides.map((side, n) => check(boxes[n], named(side)));
  return more("ruling", t("ruling.title"), hint(t("ruling.about")), choices, confirmation, problem);
}
