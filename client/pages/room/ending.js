import { h } from "../../table/dom.js";
import { controls, stack } from "../forms/controls.js";
import { paint } from "../frame.js";

/**
 * Fills `holder` with what follows a game: a sealed one's proof, and the rematch.
 * @param {import("../types.js").Room} room @param {HTMLElement} holder
 */
export function showEnding(room, holder) {
  const { seats, device } = room;
  const { t } = room.words;
  const { button, problem } = controls(room.words);
  const proof = stack();
  let checked = "";

  async function rematch() {
    const line = seats.first();
    const code = room.view.rematch ?? (await line?.call("POST", "/rematch"))?.room;
    if (seats.keeps) for (const token of seats.tokens()) device.keep({ room: code, token });
    room.update({ room: code, token: line?.token, keep: seats.keeps, move: undefined });
  }

  async function check() {
    proof.replaceChildren(h("p", "tp-hint", t("proof.checking")));
    const { checkProof } = await import("./proof.js");
    const { holds, sentences } = await checkProof(room);
    proof.dataset.proof = holds ? "verified" : "failed";
    proof.replaceChildren(
      h("p", { class: holds ? "tp-good" : "tp-bad", role: "status" }, t(holds ? "proof.verified" : "proof.failed")),
      h("p", "tp-hint", sentences.join(" ")),
    );
  }

  return {
    refresh() {
      const { view } = room;
      const player = Boolean(seats.first());
      const offered = view.rematch || (player && view.features.rematches);
      const label = !view.rematch ? "end.rematch" : player ? "end.joinRematch" : "end.watchRematch";
      paint(holder, view.sealed && proof, offered && button("rematch", t(label), rematch, "tp-primary"), problem);
      const state = `${view.sealed?.secret} ${seats.mine()}`;
      if (!view.sealed?.secret || state === checked) return;
      checked = state;
      check().catch(room.fail);
    },
  };
}
