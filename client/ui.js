/** @typedef {import("./local/mount.js").TenkaTableOptions} TenkaTableOptions */
/** @typedef {import("./local/mount.js").TenkaTableHandle} TenkaTableHandle */
/** @typedef {import("./local/deal.js").TenkaGameOptions} TenkaGameOptions */
/** @typedef {import("./table/types.js").TenkaDressing} TenkaDressing */

export { mountTenka } from "./local/mount.js";
export { tenkaMapSvg } from "./local/picture.js";
