import { duration } from "./choices.js";

/**
 * Returns what a game's settings are, each in a few words, leaving out those that are classic.
 * @param {import("../words.js").Words} words
 * @param {{rounds: number, placing?: string, rules?: import("../../rules/types.js").TenkaRules}} table
 * @param {{turnSeconds?: number | null, bankSeconds?: number | null, forfeitAfter?: number | null, sealed?: unknown}} room
 */
export function termsOf({ t, lang }, { rounds, placing, rules }, { turnSeconds, bankSeconds, forfeitAfter, sealed }) {
  const { cards, goal, teams, order, fortify } = rules ?? {};
  return [
    t("form.rounds", { n: rounds }),
    turnSeconds && t("terms.clock", { time: duration(lang, turnSeconds) }),
    bankSeconds && t("terms.bank", { time: duration(lang, bankSeconds) }),
    forfeitAfter && t(forfeitAfter > 1 ? "terms.forfeitAfter" : "terms.forfeitAtOnce", { n: forfeitAfter }),
    sealed && t("form.sealed"),
    placing === "hand" && t("terms.byHand"),
    cards && cards !== "rising" && t(`form.cards.${cards}`),
    (goal === "capitals" || goal === "missions") && t(`form.goal.${goal}`),
    teams && t(`form.teams.${teams}`),
    order === "even" && t("form.order.even"),
    fortify === "adjacent" && t("form.fortify.adjacent"),
  ].filter(Boolean);
}
