import { h } from "../dom.js";

/**
 * Copies a link, or shows it to be copied by hand where the browser withholds the clipboard.
 * @param {import("../types.js").Table} table
 * @param {string} text
 */
export async function copyText(table, text) {
  try {
    await navigator.clipboard.writeText(text);
    table.toast(table.say("linkCopied"));
  } catch {
    const title = table.say("replayLink");
    const field = h("input", {
      readonly: true,
      value: text,
      "aria-label": title,
      style: "width:100%;height:44px;font:inherit",
    });
    table.open(title, field);
    field.select();
  }
}
