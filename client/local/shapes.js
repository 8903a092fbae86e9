import * as drawn from "../shapes/index.js";

/** @import { TenkaMapDocument } from "../rules/types.js" */
/** @import { TenkaShapes } from "../table/types.js" */

/** @type {Record<string, TenkaShapes>} */
const BUILT_IN = { world: drawn.TENKA_SHAPES, europe: drawn.TENKA_EUROPE_SHAPES, japan: drawn.TENKA_JAPAN_SHAPES };
/** @type {WeakMap<TenkaMapDocument, TenkaShapes>} */
const ownMaps = new WeakMap();

/**
 * The outlines of a game's map, with nothing to wait for.
 * @param {string | TenkaMapDocument} [map]
 * @returns {TenkaShapes}
 */
export function shapesFor(map = "world") {
  if (typeof map === "string") return BUILT_IN[map];
  const shapes = ownMaps.get(map) ?? drawn.shapesOf(/** @type {Parameters<typeof drawn.shapesOf>[0]} */ (map));
  ownMaps.set(map, shapes);
  return shapes;
}
