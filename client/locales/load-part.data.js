// Written by scripts/write_client_data.py from tenka_core/locales. Do not edit.
export default /** @type {Record<string, Record<string, () => Promise<{default: Record<string, string>}>>>} */ ({
"board": {
"en": () => import("./en/board.data.js"),
"ja": () => import("./ja/board.data.js"),
},
"channels": {
"en": () => import("./en/channels.data.js"),
"ja": () => import("./ja/channels.data.js"),
},
"club": {
"en": () => import("./en/club.data.js"),
"ja": () => import("./ja/club.data.js"),
},
"coaching": {
"en": () => import("./en/coaching.data.js"),
"ja": () => import("./ja/coaching.data.js"),
},
"embed": {
"en": () => import("./en/embed.data.js"),
"ja": () => import("./ja/embed.data.js"),
},
"forms": {
"en": () => import("./en/forms.data.js"),
"ja": () => import("./ja/forms.data.js"),
},
"game": {
"en": () => import("./en/game.data.js"),
"ja": () => import("./ja/game.data.js"),
},
"games": {
"en": () => import("./en/games.data.js"),
"ja": () => import("./ja/games.data.js"),
},
"home": {
"en": () => import("./en/home.data.js"),
"ja": () => import("./ja/home.data.js"),
},
"local": {
"en": () => import("./en/local.data.js"),
"ja": () => import("./ja/local.data.js"),
},
"pages": {
"en": () => import("./en/pages.data.js"),
"ja": () => import("./ja/pages.data.js"),
},
"panels": {
"en": () => import("./en/panels.data.js"),
"ja": () => import("./ja/panels.data.js"),
},
"player": {
"en": () => import("./en/player.data.js"),
"ja": () => import("./ja/player.data.js"),
},
"refusals": {
"en": () => import("./en/refusals.data.js"),
"ja": () => import("./ja/refusals.data.js"),
},
"room": {
"en": () => import("./en/room.data.js"),
"ja": () => import("./ja/room.data.js"),
},
"rules": {
"en": () => import("./en/rules.data.js"),
"ja": () => import("./ja/rules.data.js"),
},
"table": {
"en": () => import("./en/table.data.js"),
"ja": () => import("./ja/table.data.js"),
},
"first-load": {
"en": () => import("./en/first-load.data.js"),
"ja": () => import("./ja/first-load.data.js"),
},
});
