import { readRoomCode } from "../../relay/code.js";
import { callRelay, RelayError } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { card, controls, field, input, row } from "../forms/controls.js";
import { explainUsed, signInByCode } from "../player/sign-in.js";
import { device, pageAddress, relay, roomAddress } from "../shell.js";

/**
 * The one box for whatever a player was given: a room's code or link, or a code from another device, which carries
 * seats or signs in.
 * @param {import("../words.js").Words} words @param {() => unknown} onSeats Called once seats have been added.
 */
export function entryCard(words, onSeats) {
  const { t } = words;
  const { form, submit, problem, report } = controls(words);
  const box = input("code", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const done = h("p", { class: "tp-good", role: "status" });

  /** @param {string} code */
  async function take(code) {
    const { games } = await callRelay(relay, "POST", "api/transfers/take", { body: { code } }).catch(explainUsed);
    for (const { room, token } of games) device.keep({ room, token });
    if (games.length === 1) return location.assign(roomAddress(games[0].room, games[0].token));
    box.value = "";
    done.textContent = t("entry.taken");
    await onSeats();
  }

  /** The player's page asks before it uses the code up. @param {string} code */
  async function trySignIn(code) {
    await signInByCode(code);
    location.assign(pageAddress("me", `signin=${code}`));
  }

  async function enter() {
    const text = box.value.normalize("NFKC");
    const signIn = /\/me(?:\?[^#]*)?#([\w=-]+)/.exec(text)?.[1];
    if (signIn) return location.assign(pageAddress("me", signIn));
    const club = /\/(c\/\w+)(?:\?[^#]*)?(?:#([\w-]+))?/.exec(text);
    if (club && !/\/r\//.test(text)) return location.assign(pageAddress(club[1], club[2]));
    const found = readRoomCode(text);
    /** @type {any} */
    let refusal = new RelayError({ error: "bad_code" });
    if (found) {
      // It may be a code that signs in or carries seats, so it goes in a body: proxies log paths.
      const asked = callRelay(relay, "POST", "api/games", { body: { games: [{ room: found.room }] } });
      refusal = await asked.then(({ games }) => new RelayError(games[0])).catch((error) => error);
      if (!["no_such_room", "unreachable"].includes(refusal.error)) {
        return location.assign(roomAddress(found.room, found.token));
      }
    }
    const carried = /take=([\w-]+)/.exec(text)?.[1];
    const code = (carried ?? text).replace(/[\s\p{P}ー]/gu, "").toUpperCase();
    if (!/^\w{6,16}$/.test(code)) throw refusal;
    const taking = take(code).catch((error) =>
      error.error === "not_found" && !carried ? trySignIn(code) : Promise.reject(error),
    );
    await taking.catch((error) => {
      if (carried || ["rate_limited", "code_used"].includes(error.error)) throw error;
      // A room's code and a code from another device look the same, so either may have been meant.
      throw refusal.error === "no_such_room" && error.error === "not_found" ? new Error(t("entry.unknown")) : refusal;
    });
  }

  const fields = row(field(t("entry.label"), box), submit("enter", t("entry.go")));
  return {
    node: card(t("entry.title"), form(enter, fields, problem, done)),
    take: (/** @type {string} */ code) => take(code).catch(report),
  };
}
