import { TABLE, tagClass } from "./elements/shell.js";
import { driveTable } from "./elements/table.js";

export { TenkaRoom } from "./elements/room-tag.js";

/** @typedef {import("./elements/types.js").TenkaRoomEvents} TenkaRoomEvents */
/** @typedef {import("./elements/types.js").TenkaRoomSettings} TenkaRoomSettings */
/** @typedef {import("./elements/types.js").TenkaTableSettings} TenkaTableSettings */

/**
 * @type {new () => HTMLElement & Omit<TenkaTableSettings, "lang"> &
 *   Readonly<import("./elements/types.js").TenkaTableParts & {ready: Promise<void>}>}
 */
const Shell = /* @__PURE__ */ tagClass(TABLE, { drive: driveTable });

/** The class of `<tenka-table>`, to extend or to define under another name. */
export class TenkaTable extends Shell {}
