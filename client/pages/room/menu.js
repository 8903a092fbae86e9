import { h, icon } from "../../table/dom.js";
import { paint } from "../frame.js";
import { languagePicker } from "../words.js";
import { clubLink } from "./club-link.js";

/** @import { Panel, Room, Sheet } from "../types.js" */

const SPEECH = "M4 5h16v11H10l-4 4v-4H4z";
/** @type {Record<string, () => Promise<{default: (room: Room, sheet: Sheet) => Panel}>>} */
const PANELS = {
  chat: () => import("../panels/chat.js"),
  claim: () => import("../panels/claim.js"),
  host: () => import("../panels/host.js"),
  invite: () => import("../panels/invite.js"),
  notices: () => import("../panels/notices.js"),
  seat: () => import("../panels/seat.js"),
  settings: () => import("../panels/settings.js"),
};

/**
 * Adds a room's buttons to the table's bar and menu. Each opens a panel that is fetched when first wanted.
 * @param {Room} room @param {ReturnType<typeof import("../../table/table.js").createTable>} table
 */
export function addMenu(room, table) {
  const bar = h("div");
  const menu = h("div", { class: "tp-menu" });
  /** @type {{panel: Panel, close(): void} | null} */
  let sheet = null;
  let gone = false;

  /** @param {string} name */
  async function open(name) {
    try {
      if (room.seats.down()) return table.say(room.words.t("page.offline"));
      const [module] = await Promise.all([PANELS[name](), room.needForms()]);
      if (gone) return;
      close();
      /** @param {number} from */
      const replay = (from) => table.replay({ from, play: true });
      const panel = module.default(room, { close, replay });
      const opened = table.open(panel.title, panel.node, () => {
        if (sheet?.panel === panel) sheet = null;
      });
      sheet = { panel, close: opened.close };
      room.refresh();
    } catch (error) {
      room.fail(error);
    }
  }

  function close() {
    sheet?.close();
    sheet = null;
  }

  function refresh() {
    sheet?.panel.refresh?.();
    const { view, seats, options, words } = room;
    const { t } = words;
    const mine = seats.mine();
    const playing = view.status === "playing";
    const { read = -1, readAt } = room.device.notes(room.code);
    const fresh = view.chat.filter((line) => (readAt ? line.time > readAt : line.n > read));
    const unread = fresh.filter((line) => line.text && !mine.includes(Number(line.seat))).length;
    const label = t(unread ? "page.chatUnread" : "page.chat", { n: unread });
    /** @param {string} name */
    const item = (name) =>
      h("button", { class: "tk-button", "data-do": name, onclick: () => open(name) }, t(`page.${name}`));
    paint(
      bar,
      view.features.chat &&
        h(
          "button",
          {
            class: "tk-icon-button tp-chat-button",
            "data-do": "chat",
            "aria-label": label,
            onclick: () => open("chat"),
          },
          icon(SPEECH),
          unread > 0 && h("span", { class: "tp-unread" }, String(unread)),
        ),
    );
    paint(
      menu,
      view.title && h("b", { dir: "auto" }, view.title),
      playing && !mine.length && !view.unhosted && item("claim"),
      mine.length > 0 && item("seat"),
      mine.length > 0 && playing && view.features.notices && item("notices"),
      seats.host() && item("host"),
      item("invite"),
      item("settings"),
      languagePicker(words, "tk-button", (lang) => room.chooseLook({ lang })),
      clubLink(room, "tk-button"),
      options.home && h("a", { class: "tk-button", href: options.home }, t("page.home")),
    );
  }

  table.slots.bar.append(bar);
  table.slots.menu.append(menu);
  return {
    refresh,
    open,
    isOpen: () => Boolean(sheet),
    destroy() {
      gone = true;
    },
  };
}
