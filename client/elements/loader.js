// The relay serves this as /embed.js, with its import copied in and its double braces filled.
// That runs as a module or as a classic script, so it can't use import.meta.
import { ROOM, TABLE, tagClass } from "./shell.js";

// In a module there is no current script, and import() resolves from the script's address by itself.
const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);

for (const [name, kind] of Object.entries({ room: ROOM, table: TABLE })) {
  const path = `./embed/{{version}}/${name}.js`;
  const load = async () => (await import(script ? new URL(path, script.src).href : path)).default;
  const tag = tagClass(kind, { load, unloaded: JSON.parse("{{unloaded}}") });
  if (!customElements.get(`tenka-${name}`)) customElements.define(`tenka-${name}`, tag);
}
