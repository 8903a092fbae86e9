// The sections of the player's page, in order. Each is a function of the page that returns a card, or nothing.
import { clubsSection } from "../home/clubs.js";
import { dataCard } from "./data.js";
import { devicesCard } from "./devices.js";
import { myGamesCard } from "./games.js";
import { noticesCard } from "./notices.js";
import { profileCard } from "./profile.js";
import { recordCard } from "./record.js";
import { vacationCard } from "./vacation.js";
import { mailCard, signedOutCard, signInCard, welcomeCard } from "./welcome.js";

/**
 * @typedef {object} MePage What the sections share.
 * @property {import("../words.js").Words} words A section with words of its own awaits `words.need` first.
 * @property {HTMLElement} frame
 * @property {{email: boolean, pushKey: string | null}} about The answer of `GET /api/relay`.
 * @property {import("../player/account.js").Me} me
 * @property {import("../games/list.js").Games} games
 * @property {(notice?: import("../../table/dom.js").Child) => Promise<void>} redraw Draws the whole page afresh.
 * @property {(refresh: () => unknown) => void} onRefresh Has a function called now and then while the page is in view.
 * @property {() => Promise<void>} refreshAll Calls those functions now, after a change that other sections show.
 * @property {((me: import("../player/account.js").Me) => unknown)[]} listeners Each hears of every later answer about the player.
 * @property {(offered: import("../player/sign-in.js").SignIn) => Promise<void>} signIn Asks whether to sign in.
 */
/** @typedef {HTMLElement | null | undefined | false} Card */

/** @type {((page: MePage) => Card | Promise<Card>)[]} */
export const SIGNED_IN = [
  myGamesCard,
  clubsSection,
  noticesCard,
  devicesCard,
  vacationCard,
  profileCard,
  recordCard,
  dataCard,
];

/** @type {((page: Omit<MePage, "me">) => Card | Promise<Card>)[]} */
export const SIGNED_OUT = [signedOutCard, welcomeCard, signInCard, mailCard];
