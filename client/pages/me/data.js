import { h } from "../../table/dom.js";
import { downloadFile } from "../../table/download.js";
import { isolate } from "../../table/names.js";
import { card, controls, field, hint, more, row, select } from "../forms/controls.js";
import { fetchGames } from "../games/list.js";
import { nameGame } from "../games/rows.js";
import { callAsPlayer, forgetPlayer } from "../player/account.js";
import { declineSeat, releaseGame } from "../player/sync.js";

/** Downloading and erasing what the relay holds, and giving up a seat that is someone else's. @param {import("./sections.js").MePage} page */
export function dataCard({ words, me, games, redraw }) {
  const { t } = words;
  const { button, drastic, problem } = controls(words);

  async function download() {
    // A plain link could carry the key only in its address.
    const text = JSON.stringify(await callAsPlayer("GET", "api/me/export"), null, 2);
    downloadFile(new Blob([text], { type: "application/json" }), "tenka-player.json");
  }

  async function erase() {
    // This leaves a token on the device for each game, and those outlive the player.
    await fetchGames();
    await callAsPlayer("DELETE", "api/me");
    forgetPlayer({ keepSeats: true });
    await redraw(h("p", { class: "tp-card tp-good", role: "status" }, t("data.erased")));
  }

  /** The seat stays on this device, for whoever it belongs to. @param {string} room */
  async function release(room) {
    (await releaseGame(room)).forEach(declineSeat);
    await redraw();
  }

  const choice = select("game", []);
  const mistake = more(
    "not-my-seat",
    t("data.notMine"),
    hint(t("data.notMineNote")),
    row(
      field(t("data.game"), choice),
      button("release", t("data.release"), () => choice.value && release(choice.value)),
    ),
  );
  mistake.ontoggle = () => {
    const owned = games.rows.filter(({ seats }) => seats.some((seat) => seat.owned && seat.status));
    const label = (/** @type {typeof owned[0]} */ game) => Object.values(nameGame(words, game)).join(" · ");
    choice.replaceChildren(...owned.map((game) => h("option", { value: game.room }, label(game))));
  };
  const warning = [t("data.eraseWarning", { name: isolate(me.name) }), me.clubs.length && t("data.eraseClubs")];
  return card(
    t("data.title"),
    button("download", t("data.download"), download),
    drastic("erase", t("data.erase"), warning.filter(Boolean).join(" "), erase),
    mistake,
    problem,
  );
}
