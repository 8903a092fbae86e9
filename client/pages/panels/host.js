import { h } from "../../table/dom.js";
import { clockSelect } from "../forms/choices.js";
import { check, controls, field, hint, input, more, part, row, select, stack } from "../forms/controls.js";
import { checkedName, nameInput, otherNames } from "../forms/name-field.js";
import { keepLink } from "../forms/reserved.js";
import { shareLink, shareSeats } from "../forms/share.js";
import { paint } from "../frame.js";
import { rulingTool } from "./ruling.js";

/** @typedef {import("../types.js").Room} Room */

/** @param {Room} room @param {string} method @param {string} path @param {unknown} [body] */
const asHost = async (room, method, path, body) => room.seats.host()?.call(method, path, body);

/** What the host can do for one seat. @param {Room} room @param {number} seat */
function seatTools(room, seat) {
  const { words } = room;
  const { t } = words;
  const { button, drastic, form, submit, problem } = controls(words);
  const [actions, issued] = [stack(), stack()];
  const node = more(`seat-${seat}`, "", issued, actions, problem);
  let drawn = "";

  /** @param {{name?: string}} body */
  async function issue(body) {
    const { token, url } = await asHost(room, "POST", `/seats/${seat}/link`, body);
    const name = room.nameOf(seat, body.name);
    if (room.view.start === "ready") keepLink(room.device, room.code, room.view.seats[seat].name, token);
    issued.replaceChildren(shareLink(words, t("host.linkFor", { name }), url));
    const showCode = async () =>
      issued.lastChild?.replaceWith(await shareSeats(words, room.options.relay, [{ room: room.code, token }]));
    issued.append(button("show-code", t("seat.showCode"), showCode));
  }

  function refresh() {
    const { computer, standIn } = room.view.seats[seat];
    const name = room.nameOf(seat);
    const own = room.seats.mine().includes(seat);
    const playing = room.view.status === "playing";
    const here = own || room.view.present.includes(seat);
    const gone = room.view.results?.[seat].forfeited ? "page.forfeited" : "page.resigned";
    const stoodIn = standIn === "resigned" ? gone : standIn && "page.standIn";
    const note = computer ? "seatComputer" : stoodIn || (!here && "seatAway");
    /** @type {HTMLElement} */ (node.firstChild).textContent = note ? `${name} · ${t(note)}` : name;
    const out = room.seats.lead?.game?.out[seat];
    const state = JSON.stringify([computer, standIn, name, own, playing, out, room.view.hosts]);
    if (state === drawn) return;
    drawn = state;
    if (computer && out && playing) return actions.replaceChildren(hint(t("host.knockedOut")));
    if (computer) {
      const latecomer = nameInput();
      latecomer.required = true;
      const give = row(field(t("host.latecomer"), latecomer), submit("give", t("host.give"), ""));
      return actions.replaceChildren(
        form(() => issue({ name: checkedName(words, latecomer, otherNames(room.view, seat)) }), give),
      );
    }
    const { forfeitAfter } = room.view;
    const standInPath = `/seats/${seat}/stand-in`;
    const away = standIn === "away" || standIn === "absent";
    actions.replaceChildren(
      stack(
        playing && away && button("end-stand-in", t("host.back", { name }), () => asHost(room, "DELETE", standInPath)),
        playing &&
          !(standIn || forfeitAfter) &&
          button("stand-in", t("host.standIn", { name }), () => asHost(room, "PUT", standInPath, {})),
        !own && drastic("new-link", t("host.newLink"), t("host.newLinkWarning", { name }), () => issue({})),
        !room.view.hosts.includes(seat) &&
          drastic("make-host", t("host.handOn", { name }), t("host.handOnWarning", { name }), () =>
            asHost(room, "POST", "/host", { seat }),
          ),
      ),
    );
  }

  return { node, refresh };
}

/** @param {Room} room @param {{close(): void}} sheet @returns {import("../types.js").Panel} */
export default function hostPanel(room, sheet) {
  const { t, lang } = room.words;
  const { button, drastic, run, problem } = controls(room.words);
  const ending = controls(room.words);
  const playing = room.view.status === "playing";
  const lobby = room.view.status === "lobby";
  const seatList = h("div");
  /** @type {ReturnType<typeof seatTools>[]} */
  let tools = [];
  let listed = "";
  const clock = clockSelect(room.words, room.view.turnSeconds);
  // Forfeits and a bank can't do without a clock.
  if (room.view.forfeitAfter || room.view.bankSeconds) clock.querySelector("[value='']")?.remove();
  clock.onchange = run(() =>
    asHost(room, "PATCH", "", { turnSeconds: Number(clock.value) || null }).catch((refusal) => {
      clock.value = String(room.view.turnSeconds ?? "");
      throw refusal;
    }),
  );
  const paces = ["slow", "normal", "fast"].map((name) => [name, t(`host.pace.${name}`)]);
  const pace = select("computerPace", paces, room.view.computerPace ?? "normal");
  pace.onchange = run(() => asHost(room, "PATCH", "", { computerPace: pace.value }));
  const pausing = stack();
  const privateChat = input("privateChat", { type: "checkbox", class: null });
  privateChat.onchange = ending.run(() =>
    asHost(room, "PATCH", "", { privateChat: privateChat.checked }).finally(refresh),
  );
  const { expires } = room.view;
  const abandon = () => asHost(room, "POST", "/close").then(sheet.close, ending.report);

  async function remove() {
    await asHost(room, "DELETE", "").catch(ending.report);
    if (ending.problem.textContent) return;
    for (const seat of room.device.seats()) if (seat.room === room.code) room.device.forget(seat);
  }

  function refresh() {
    if (!room.seats.host()) return sheet.close();
    const paused = room.view.paused === "host";
    const toggle = () => asHost(room, "PATCH", "", { paused: room.view.paused !== "host" });
    paint(pausing, button("pause", t(paused ? "page.resume" : "host.pause"), toggle));
    privateChat.checked = room.view.privateChat;
    // A lobby's seats are renumbered, so its tools are made anew whenever they change.
    const { seats } = room.view;
    const now = JSON.stringify(lobby ? seats.map(({ name, computer }) => [name, computer]) : seats.length);
    if (now !== listed) {
      listed = now;
      tools = seats.flatMap(({ computer }, seat) => (lobby && computer ? [] : [seatTools(room, seat)]));
      seatList.replaceChildren(...tools.map((tool) => tool.node));
    }
    for (const tool of tools) tool.refresh();
  }

  const node = stack(
    part(t("host.seats"), hint(t("host.told")), seatList),
    (playing || lobby) &&
      part(
        t("host.time"),
        field(t("form.clock"), clock, t("form.clockNote")),
        field(t("host.pace"), pace),
        playing && pausing,
        problem,
      ),
    part(
      t("host.room"),
      room.view.features.chat && check(privateChat, t("host.privateChat"), t("host.privateChatNote")),
      expires && hint(t("host.expires", { date: new Date(expires).toLocaleDateString(lang, { dateStyle: "long" }) })),
      playing && rulingTool(room, sheet.close),
      playing && drastic("abandon", t("host.abandon"), t("host.abandonWarning"), abandon),
      drastic("delete", t("host.delete"), t("host.deleteWarning"), remove),
      ending.problem,
    ),
  );
  return { title: t("page.host"), node, refresh };
}
