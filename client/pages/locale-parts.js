/**
 * Each address is written out, since a site's bundler can't follow a computed one.
 * @type {Record<string, Record<string, () => Promise<{default: Record<string, string>}>>>}
 */
export const LOCALE_PARTS = {
  en: {
    pages: () => import("../locales/en/pages.data.js"),
    game: () => import("../locales/en/game.data.js"),
    board: () => import("../locales/en/board.data.js"),
    table: () => import("../locales/en/table.data.js"),
    room: () => import("../locales/en/room.data.js"),
    forms: () => import("../locales/en/forms.data.js"),
    home: () => import("../locales/en/home.data.js"),
    embed: () => import("../locales/en/embed.data.js"),
    refusals: () => import("../locales/en/refusals.data.js"),
    rules: () => import("../locales/en/rules.data.js"),
  },
  ja: {
    pages: () => import("../locales/ja/pages.data.js"),
    game: () => import("../locales/ja/game.data.js"),
    board: () => import("../locales/ja/board.data.js"),
    table: () => import("../locales/ja/table.data.js"),
    room: () => import("../locales/ja/room.data.js"),
    forms: () => import("../locales/ja/forms.data.js"),
    home: () => import("../locales/ja/home.data.js"),
    embed: () => import("../locales/ja/embed.data.js"),
    refusals: () => import("../locales/ja/refusals.data.js"),
    rules: () => import("../locales/ja/rules.data.js"),
  },
};
