// The controls for a player's address and push, which their page and a room's Notifications share.
import { h } from "../../table/dom.js";
import { addressInput, controls, field, hint, input, more, part, row, stack } from "../forms/controls.js";
import { currentEndpoint, pushObstacle } from "../panels/push.js";
import { worker } from "../shell.js";
import { callAsPlayer, currentPlayer, notePlayer } from "./account.js";
import { mailSignInForm } from "./mail-sign-in.js";
import { turnPlayerPushOff, turnPlayerPushOn } from "./push.js";

/**
 * @typedef {{address: string, fault: "address" | "relay" | null}} KeptAddress
 *
 * @typedef {object} Channels The answer of `GET /api/me/notices`.
 * @property {KeptAddress | null} email
 * @property {KeptAddress | null} pending
 * @property {{device: number, endpoint: string}[]} push
 * @property {"each" | "daily" | "off"} mail
 * @property {string} digestAt
 * @property {{start: string, end: string} | null} quiet
 * @property {string} timeZone
 * @property {number} device
 */

/** The mail's button may be pressed in another tab or on another device, and nothing tells this page. */
const CONFIRMATION_POLL_MS = 3000;

/** @param {string} method @param {string} [path] @param {unknown} [body] @returns {Promise<Channels>} */
export const callChannels = (method, path = "", body = undefined) =>
  callAsPlayer(method, `api/me/notices${path}`, body);

/**
 * Returns the two parts, empty until `load` or `show`. The words must have the parts `room` and `channels`.
 * @param {import("../words.js").Words} words @param {{email: boolean, pushKey: string | null}} about
 * @param {{prepare?: () => unknown, onChange?: (channels: Channels | null) => unknown}} hooks
 *   `prepare` runs before a channel is turned on, and may make the player.
 */
export function channelParts(words, about, { prepare, onChange }) {
  const { t } = words;
  const [mailing, pushing] = [controls(words), controls(words)];
  const [mailBody, pushBody, otherPlayer] = [stack(), stack(), stack()];
  /** What each body was drawn from. Drawing the same again would lose what is being typed. @type {Map<Element, string>} */
  const drawn = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {HTMLElement} body @param {unknown[]} facts @param {() => import("../../table/dom.js").Child} build */
  function redraw(body, facts, build) {
    if (drawn.get(body) === JSON.stringify(facts)) return;
    drawn.set(body, JSON.stringify(facts));
    const hadFocus = body.contains(document.activeElement);
    body.replaceChildren(stack(build()));
    if (hadFocus)
      /** @type {HTMLElement | null} */ (
        body.querySelector("[autocomplete=one-time-code], [role=status], button")
      )?.focus();
  }

  /** @param {Channels | null} channels Null for a device with no player. */
  async function show(channels) {
    const endpoint = await currentEndpoint().catch(() => undefined);
    redraw(mailBody, [channels?.email, channels?.pending, channels?.mail === "off"], () => mail(channels));
    redraw(pushBody, [channels?.push, endpoint], () => push(channels, endpoint));
    clearTimeout(timer);
    if (channels?.pending) watch();
    else otherPlayer.replaceChildren();
    await onChange?.(channels);
  }

  function watch() {
    timer = setTimeout(() => {
      if (mailBody.isConnected) document.hidden ? watch() : load().catch(watch);
    }, CONFIRMATION_POLL_MS);
  }

  const load = async () => show(currentPlayer() && (await callChannels("GET")));
  /** @param {Parameters<typeof callChannels>} call */
  const change = async (...call) => show(await callChannels(...call));

  /** @param {string} state @param {string} look @param {KeptAddress} kept */
  function status(state, look, { address, fault }) {
    const key = fault ? `email.${fault === "relay" ? "delayed" : "failing"}` : `address.${state}`;
    const attributes = { class: fault ? "tp-bad" : look, role: "status", tabindex: -1, "data-address": state };
    return h("p", attributes, t(key, { address }));
  }

  /** @param {string} label */
  function addressForm(label) {
    const address = addressInput("player-address");
    async function send() {
      await prepare?.();
      await change("PUT", "/email", { address: address.value.trim() });
      notePlayer(String(currentPlayer()?.id), { gaveAddress: true });
    }
    return mailing.form(send, row(field(t("form.email"), address), mailing.submit("give-address", label, "")));
  }

  /** @param {KeptAddress} pending */
  function codeForm(pending) {
    const { address } = pending;
    const said = status("pending", "", pending);
    const code = input("mailed-code", {
      required: true,
      autocomplete: "one-time-code",
      autocapitalize: "characters",
      spellcheck: "false",
    });
    async function confirm() {
      await change("POST", "/email/confirm", { code: code.value }).catch((error) => {
        if (error.reason === "addressOfAnother") otherPlayer.replaceChildren(mailSignInForm(words, address));
        throw error;
      });
    }
    async function again() {
      await change("PUT", "/email", { address });
      if (!pending.fault) said.textContent = t("email.sentAgain", { address });
    }
    return [
      said,
      mailing.form(
        confirm,
        row(field(t("address.code"), code), mailing.submit("confirm-address", t("address.confirm"))),
      ),
      row(
        mailing.button("address-again", t("email.again"), again, "tp-quiet"),
        mailing.button("cancel-address", t("form.cancel"), () => change("DELETE", "/email?pending=true"), "tp-quiet"),
      ),
    ];
  }

  /** @param {Channels | null} channels */
  function mail(channels) {
    const { email, pending } = channels ?? {};
    if (!email)
      return pending
        ? codeForm(pending)
        : about.email
          ? [addressForm(t("email.turnOn")), hint(t("address.how"))]
          : hint(t("email.off"));
    const isOff = channels?.mail === "off";
    const erase = () => change("DELETE", "/email");
    return [
      isOff ? status("off", "", email) : status("confirmed", "tp-good", email),
      isOff && mailing.button("mail-on", t("address.resume"), () => change("PATCH", "", { mail: "each" })),
      pending
        ? codeForm(pending)
        : more(
            "change-address",
            t("address.change"),
            about.email && addressForm(t("address.sendCode")),
            mailing.drastic("erase-address", t("email.turnOff"), t("address.eraseWarning"), erase),
          ),
    ];
  }

  /** @param {Channels | null} channels @param {string | undefined} endpoint */
  function push(channels, endpoint) {
    const obstacle = pushObstacle({ worker }, about.pushKey);
    const others = channels?.push.filter(({ device }) => device !== channels.device) ?? [];
    const here = channels?.push.some((one) => one.device === channels.device && one.endpoint === endpoint);
    const turnOn = async () => show(await turnPlayerPushOn(String(about.pushKey), prepare));
    const turnOff = async () => show(await turnPlayerPushOff(Number(channels?.device)));
    const steps = ["push.step1", "playerPush.step2", "playerPush.step3"];
    return [
      here && h("p", { class: "tp-good", role: "status", tabindex: -1 }, t("push.onHere")),
      others.length > 0 && h("p", "tp-good", t("push.onElsewhere", { n: others.length })),
      here && pushing.button("player-push-off", t("playerPush.turnOff"), turnOff),
      !here &&
        (obstacle ? hint(t(obstacle)) : pushing.button("player-push-on", t("push.turnOn"), turnOn, "tp-primary")),
      obstacle === "push.homeScreen" &&
        h(
          "ol",
          null,
          steps.map((step) => h("li", null, t(step))),
        ),
    ];
  }

  return {
    nodes: [
      part(t("email.title"), mailBody, mailing.problem, otherPlayer),
      part(t("push.title"), pushBody, pushing.problem),
    ],
    show,
    load,
    report: mailing.report,
  };
}
