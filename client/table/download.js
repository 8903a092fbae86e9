import { h } from "./dom.js";

/** A browser may still be reading the file after the click, for instance while it asks where to save it. */
const KEEP_FILE_MS = 60_000;

/** Has the browser save a file. @param {Blob} file @param {string} name */
export function downloadFile(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
