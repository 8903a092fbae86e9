// Importing this defines <tenka-table> and <tenka-room>, where there is a page and it lacks them.
import { TenkaTable } from "./element.js";
import { defineRoom } from "./elements/room-tag.js";

if (globalThis.customElements && !customElements.get("tenka-table")) customElements.define("tenka-table", TenkaTable);
defineRoom();
