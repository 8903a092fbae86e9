import { h } from "../../table/dom.js";
import { accept, isReserved } from "./accepting.js";
import { isAway } from "./attention.js";
import { claimEndings, watchClaim } from "./claim-watch.js";
import { departures } from "./departures.js";
import { holdUps } from "./hold-ups.js";
import { goToRematch } from "./rematch.js";
import { ballot, declareDevice, mayVote } from "./votes.js";

/** @typedef {import("../types.js").Room} Room */

/** Anyone with the code may ask, and their requests must not crowd out the table. */
const CLAIMS_SHOWN = 2;

/** The keys of the votes and advice that the player has put aside. @type {WeakMap<Room, Set<string>>} */
const putAside = new WeakMap();
/** @type {WeakSet<Room["words"]>} */
const wordsAskedFor = new WeakSet();

/** Whether the words that the first load leaves out are here. If not, they are fetched. @param {Room} room */
function hasWords(room) {
  const { words } = room;
  if (words.strings["vote.agree"]) return true;
  if (!wordsAskedFor.has(words)) room.loadUnasked(() => words.need("room")).then(room.refresh);
  wordsAskedFor.add(words);
  return false;
}

/**
 * Returns the lines above a room that wait for an answer: a notice, a rematch, claims, votes, and a seat or a game to take up again.
 * @param {Room} room @param {string} notice @param {() => void} dismiss
 */
export function banners(room, notice, dismiss) {
  const { view, seats } = room;
  const { t } = room.words;
  const host = seats.host();
  const aside = putAside.get(room) ?? new Set();
  putAside.set(room, aside);
  watchClaim(room);
  declareDevice(room);

  /** @param {string} text @param {...(HTMLElement | undefined)} buttons */
  const banner = (text, ...buttons) => h("div", { class: "tp-banner" }, h("span", {}, text), ...buttons);
  /** @param {string} name @param {() => unknown} action @param {string} [label] @param {string} [about] */
  function button(name, action, label = t(`page.${name}`), about = undefined) {
    let busy = false;
    async function onclick() {
      if (busy) return;
      busy = true;
      await Promise.resolve(action()).catch(room.fail);
      busy = false;
      room.refresh();
    }
    return h("button", { "data-do": name, "data-about": about, onclick }, label);
  }

  /** A banner that was put aside comes back when someone votes on it. @param {ReturnType<typeof holdUps>[number]} question */
  function ask({ key, text, vote }) {
    const state = `${key} ${vote?.tally}`;
    if (aside.has(state)) return [];
    if (!vote)
      return [
        banner(
          text,
          button("dismiss", () => aside.add(state), undefined, state),
        ),
      ];
    const answers = vote.agreed
      ? [button("withdraw", vote.withdraw, t("vote.withdraw"))]
      : [
          button("agree", vote.agree, t("vote.agree"), key),
          button("not-now", () => aside.add(state), t("vote.notNow"), state),
        ];
    const node = banner(`${text} ${vote.tally}`, ...answers);
    // On a phone, so long a sentence needs the whole width, with the buttons under it.
    /** @type {HTMLElement} */ (node.firstChild).style.flexBasis = "20em";
    return [node];
  }

  /** @param {ReturnType<typeof departures>[number]} departure */
  function tell({ key, text, leave, winners }) {
    if (aside.has(key)) return [];
    const { home } = room.options;
    const rule = () => host?.call("POST", "/ruling", { winners });
    const asking = winners && host && aside.has("ending");
    const node = asking
      ? banner(
          t("left.endWarning"),
          button("play-on", () => aside.delete("ending"), t("left.keepPlaying")),
          button("confirm-end", rule, t("left.end")),
        )
      : banner(
          text,
          leave && home ? button("home", () => location.assign(home)) : undefined,
          winners && host ? button("end", () => aside.add("ending"), t("left.end")) : undefined,
          button("dismiss", () => aside.add(key), undefined, key),
        );
    /** @type {HTMLElement} */ (node.firstChild).style.flexBasis = "20em";
    return [node];
  }

  const usedLink = view.start === "ready" && notice === t("page.error.bad_token") && !seats.first() && hasWords(room);
  const shown = notice
    ? [banner(usedLink ? `${notice} ${t("reserved.usedLink")}` : notice, button("dismiss", dismiss))]
    : [];
  if (view.rematch && seats.mine().length) {
    shown.push(
      banner(
        t("page.rematchMade"),
        button("join", () => goToRematch(room)),
      ),
    );
  }
  if (view.status !== "playing" && view.status !== "lobby") return shown;
  for (const { token } of seats.seated().filter((line) => line.view?.noticesLapsed)) {
    if (room.device.notes(room.code).sawLapse?.includes(String(token)) || !hasWords(room)) continue;
    const seen = () => room.device.note(room.code, { sawLapse: seats.tokens() });
    const turnOn = () => {
      seen();
      room.openPanel("notices");
    };
    // A lobby has its notices on the page.
    const offer = view.status === "playing" ? button("notices-again", turnOn, t("notices.again")) : undefined;
    shown.push(banner(t("notices.lapsed"), offer, button("lapse-seen", seen, t("page.dismiss"))));
  }
  const ending = claimEndings.get(room);
  if (ending && hasWords(room))
    shown.push(
      banner(
        t(ending),
        button("dismiss", () => claimEndings.delete(room)),
      ),
    );
  for (const { id, seat, name } of (host ?? seats.seated()[0])?.view?.claims?.slice(-CLAIMS_SHOWN) ?? []) {
    // A vote lets the host in under their own name, whatever the request says.
    const named = name && (host || view.seats[seat]?.computer);
    const values = { id, seat: room.nameOf(seat), name: room.nameOf(null, name) || "?" };
    const text = t(named ? "page.claimedBy" : "page.claimed", values);
    if (host) {
      const approve = button("approve", () => seats.host()?.call("POST", `/claims/${id}`));
      shown.push(
        banner(
          text,
          approve,
          button("refuse", () => seats.host()?.call("DELETE", `/claims/${id}`)),
        ),
      );
    } else if (mayVote(room) && hasWords(room)) {
      const how = t(view.seats[seat]?.computer ? "vote.seat" : "vote.host");
      shown.push(...ask({ key: `claim ${id}`, text: `${text} ${how}`, vote: ballot(room, "claim", Number(id)) }));
    }
  }
  for (const line of seats.keeps && view.status === "playing" ? seats.seated().filter(isReserved) : []) {
    if (!hasWords(room)) break;
    const name = room.nameOf(Number(line.view?.you));
    shown.push(
      banner(
        t(view.club ? "reserved.lateFixture" : "reserved.late", { name }),
        button("accept", () => accept(room, line), t("reserved.accept")),
      ),
    );
  }
  for (const line of seats.seated().filter(isAway)) {
    const seat = Number(line.view?.you);
    const back = button("back", () => line.call("DELETE", `/seats/${seat}/stand-in`));
    shown.push(banner(t("page.stoodIn", { name: room.nameOf(seat) }), back));
  }
  if (host && (view.paused === "host" || (view.paused && view.majority && !seats.seated().some(isAway)))) {
    const resume = button("resume", () => seats.host()?.call("PATCH", "", { paused: false }));
    shown.push(banner(t(view.paused === "host" ? "page.pausedHost" : "page.pausedEmpty"), resume));
  }
  if (departures(room).length && hasWords(room)) shown.push(...departures(room).flatMap(tell));
  if (holdUps(room).length && hasWords(room)) shown.push(...holdUps(room).flatMap(ask));
  return shown;
}
