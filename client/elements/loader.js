// The relay serves this as /embed.js, with its import copied in and its double braces filled.
// That runs as a module or as a classic script, so it can't use import.meta.
import { ROOM, TABLE, tagClass } from "./shell.js";

// In a module there is no current script, and import() resolves from the script's address by itself.
const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);

/** @param {string} name */
async function loadDriver(name) {
  const path = `./embed/{{version}}/${name}.js`;
  return (await import(script ? new URL(path, script.src).href : path)).default;
}

/** @param {string} name @param {CustomElementConstructor} tag */
const defineTag = (name, tag) => customElements.get(`tenka-${name}`) ?? customElements.define(`tenka-${name}`, tag);

for (const [name, kind] of Object.entries({ room: ROOM, table: TABLE })) {
  defineTag(name, tagClass(kind, { load: () => loadDriver(name), unloaded: JSON.parse("{{unloaded}}") }));
}
defineTag(
  "standings",
  class extends HTMLElement {
    async connectedCallback() {
      (await loadDriver("standings"))(this);
    }
  },
);
