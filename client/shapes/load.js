/** @type {Map<unknown, () => Promise<{default: import("./index.js").TenkaShapes}>>} */
const BUILT_IN = new Map([
  ["world", () => import("./world.data.js")],
  ["europe", () => import("./europe.data.js")],
  ["japan", () => import("./japan.data.js")],
]);

/**
 * Resolves to the shapes of a built-in map or of a map document, and fetches no other map's.
 * Rejects with a RangeError for a key that no built-in map has.
 *
 * @param {string | import("./document.js").DrawnMap} [map]
 * @returns {Promise<import("./index.js").TenkaShapes>}
 */
export async function loadShapes(map = "world") {
  if (typeof map !== "string") return (await import("./document.js")).shapesOf(map);
  const load = BUILT_IN.get(map);
  if (!load) throw new RangeError(`There is no built-in map called "${map}".`);
  return (await load()).default;
}
