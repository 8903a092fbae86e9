import { h } from "../../table/dom.js";
import { controls, stack } from "../forms/controls.js";
import { paint } from "../frame.js";
import { clubLink } from "./club-link.js";
import { goToRematch } from "./rematch.js";

export { offerReview } from "./review.js";

/**
 * Fills `holder` with what follows a game: a sealed one's proof, and the rematch. A proof goes in `smallPrint` if there
 * is such a place, unless it fails.
 * @param {import("../types.js").Room} room @param {HTMLElement} holder @param {HTMLElement} [smallPrint]
 */
export function showEnding(room, holder, smallPrint) {
  const { seats } = room;
  const { t } = room.words;
  const { button, problem } = controls(room.words);
  const proof = stack();
  let checked = "";
  const rematch = () => goToRematch(room);
  const hadRematch = Boolean(room.view.rematch);

  async function check() {
    proof.replaceChildren(h("p", "tp-hint", t("proof.checking")));
    const module = await room.loadUnasked(() => import("./proof.js"));
    if (!module) return;
    const { holds, sentences } = await module.checkProof(room);
    proof.dataset.proof = holds ? "verified" : "failed";
    proof.replaceChildren(
      h("p", { class: holds ? "tp-good" : "tp-bad", role: "status" }, t(holds ? "proof.verified" : "proof.failed")),
      h("p", "tp-hint", sentences.join(" ")),
    );
    room.refresh();
  }

  return {
    refresh() {
      const { view } = room;
      // Nobody is at a television to press its button.
      if (room.options.tv && view.rematch && !hadRematch) return void rematch();
      const player = Boolean(seats.first());
      const offered = view.rematch || (player && view.features.rematches);
      const label = !view.rematch ? "end.rematch" : player ? "end.joinRematch" : "end.watchRematch";
      const below = smallPrint && proof.dataset.proof !== "failed";
      if (smallPrint) paint(smallPrint, view.sealed && below && proof);
      paint(
        holder,
        view.sealed && !below && proof,
        offered && button("rematch", t(label), rematch, "tp-primary"),
        clubLink(room, "tp-button"),
        problem,
      );
      const state = `${view.sealed?.secret} ${seats.mine()}`;
      if (!view.sealed?.secret || state === checked) return;
      checked = state;
      check().catch(room.fail);
    },
  };
}
