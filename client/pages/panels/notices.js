import { callRelay, relayUrl } from "../../relay/request.js";
import { h } from "../../table/dom.js";
import { addressInput, controls, field, hint, more, part, row, stack } from "../forms/controls.js";
import { shareSeats, tabLink } from "../forms/share.js";
import { playerPart } from "./player-part.js";
import { currentEndpoint, notePush, pushObstacle, turnPushOn } from "./push.js";

/** @typedef {import("../types.js").Room} Room */
/** @typedef {{email: {address: string, confirmed: boolean, failing: boolean, fault?: string} | null, push: string[]}} Channels */

const CONFIRMATION_POLL_MS = 2000;
/** The relay mails nothing about turns this short. */
const QUICK_TURN_SECONDS = 900;

/**
 * One seat's own channels. `onInUse` is called whenever it turns out to have any.
 * @param {Room} room @param {import("../../relay/connection.js").Connection} line @param {() => void} [onInUse]
 */
function seatNotices(room, line, onInUse) {
  const { words, options, code } = room;
  const { t, lang } = words;
  const { button, form, submit, problem, report } = controls(words);
  const body = stack(hint(t("page.connecting")));
  /** @type {{email: boolean, pushKey: string | null}} */
  let relay;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} method @param {string} [channel] @param {unknown} [sent] @returns {Promise<Channels>} */
  const call = (method, channel = "", sent = undefined) =>
    line.call(method, `/seats/${line.view?.you}/notices${channel}`, sent);

  /** @param {string} method @param {string} [channel] @param {unknown} [sent] */
  async function change(method, channel, sent) {
    const channels = await call(method, channel, sent);
    const endpoint = await currentEndpoint().catch(() => undefined);
    body.replaceChildren(part(t("push.title"), push(channels, endpoint)), part(t("email.title"), email(channels)));
    if (channels.email || channels.push.length) onInUse?.();
    if (channels.email?.confirmed === false) awaitConfirmation(channels.email.fault);
    else clearTimeout(timer);
  }

  /** The mail's button is pressed on another page, often on another device, and no frame tells of it. @param {string} [fault] */
  function awaitConfirmation(fault) {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      if (!body.isConnected) return;
      const found = document.hidden ? null : await call("GET").catch(() => null);
      if (found && (found.email?.confirmed !== false || found.email.fault !== fault)) change("GET").catch(report);
      else awaitConfirmation(fault);
    }, CONFIRMATION_POLL_MS);
  }

  /** @param {string} address */
  const askToConfirm = (address) => change("PUT", "/email", { address, lang });

  /** @param {string} address */
  async function askAgain(address) {
    await askToConfirm(address);
    body.querySelector('[data-email="unconfirmed"]')?.replaceChildren(t("email.sentAgain", { address }));
  }

  function homeScreenSteps() {
    const holder = stack();
    const seat = { room: code, token: String(line.token) };
    const showCode = async () => holder.replaceChildren(await shareSeats(words, options.relay, [seat]));
    holder.append(button("show-code", t("seat.showCode"), showCode));
    const steps = [1, 2, 3].map((step) => h("li", null, t(`push.step${step}`)));
    return stack(h("ol", null, steps), holder);
  }

  /** @param {Channels} channels @param {string | undefined} endpoint */
  function push({ push: devices }, endpoint) {
    const obstacle = pushObstacle(options, relay.pushKey);
    const here = devices.includes(endpoint ?? "");
    const own = relayUrl(options.relay, `r/${code}#${line.token}`);
    async function turnOn() {
      await turnPushOn(room, line, String(relay.pushKey));
      await change("GET");
    }
    async function turnOff() {
      await change("DELETE", "/push");
      notePush(room, line);
    }
    return [
      devices.length > 0 && h("p", "tp-good", t(here ? "push.onHere" : "push.onElsewhere", { n: devices.length })),
      obstacle ? hint(t(obstacle)) : !here && button("push-on", t("push.turnOn"), turnOn, "tp-primary"),
      obstacle === "push.homeScreen" && homeScreenSteps(),
      obstacle === "push.elsewhere" && tabLink(room.words, "own-page", t("push.openOwn"), own),
      devices.length > 0 && button("push-off", t("push.turnOff"), turnOff),
    ];
  }

  /** @param {Channels} channels */
  function email({ email: given }) {
    const quick = (line.view?.turnSeconds ?? Infinity) <= QUICK_TURN_SECONDS && hint(t("email.quick"));
    if (given) {
      const state = given.failing
        ? given.fault === "relay"
          ? "delayed"
          : "failing"
        : given.confirmed
          ? "confirmed"
          : "unconfirmed";
      const look = { failing: "tp-bad", delayed: "tp-bad", confirmed: "tp-good", unconfirmed: "" }[state];
      return [
        h("p", { class: look, role: "status", "data-email": state }, t(`email.${state}`, { address: given.address })),
        row(
          !given.confirmed && button("email-again", t("email.again"), () => askAgain(given.address)),
          button("email-off", t("email.turnOff"), () => change("DELETE", "/email")),
        ),
        quick,
      ];
    }
    if (!relay.email) return [hint(t("email.off"))];
    const address = addressInput("address");
    const send = () => askToConfirm(address.value.trim());
    return [
      form(send, row(field(t("form.email"), address), submit("email-on", t("email.turnOn"), "")), hint(t("email.how"))),
      quick,
    ];
  }

  async function load() {
    relay = await callRelay(options.relay, "GET", "api/relay");
    await change("GET");
  }

  load().catch(report);
  const several = room.seats.mine().length > 1;
  return stack(several && h("h3", null, room.nameOf(Number(line.view?.you))), body, problem);
}

/** @param {Room} room @returns {import("../types.js").Panel} */
export default function noticesPanel(room) {
  const { t } = room.words;
  room.device.note(room.code, { sawNotices: true });
  const lines = room.seats.seated();
  /** @param {...import("../../table/dom.js").Child} parts */
  const panel = (...parts) => ({ title: t("page.notices"), node: stack(hint(t("notices.when")), ...parts) });
  // A device that is passed round has seats of several people, and a reserved seat is nobody's yet.
  const isOnePerson = lines.length === 1 && !room.view.seats[room.seats.mine()[0]].reserved;
  if (!room.options.playerPanels || !isOnePerson) return panel(lines.map((line) => seatNotices(room, line)));
  const own = seatNotices(room, lines[0], () => (fold.open = true));
  const fold = more("this-game", t("notices.thisGame"), hint(t("notices.thisGameNote")), own);
  return panel(playerPart(room, "notices").node, fold);
}
