import { builtIn, tenkaMapOf } from "./map.js";
import europe from "./maps/europe.data.js";
import japan from "./maps/japan.data.js";

builtIn.set("europe", europe).set("japan", japan);

/**
 * The built-in maps' keys, in the order that a set-up form offers them.
 * @type {readonly import("./types.js").TenkaMapKey[]}
 */
export const TENKA_MAP_LIST = ["world", "europe", "japan"];

/** The built-in maps, by key. */
export const TENKA_MAPS = {
  world: tenkaMapOf({ map: "world" }),
  europe: tenkaMapOf({ map: "europe" }),
  japan: tenkaMapOf({ map: "japan" }),
};
