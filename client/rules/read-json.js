import { refusal } from "./words.js";

/** @import { TenkaRefusal } from "./types.js" */
/** @typedef {string | ArrayBuffer | ArrayBufferView} FileContents */

const MOST_NESTING = 16;
const TOKEN =
  /[ \t\r\n]*(?:([[\]{}:,])|("[ !#-[\]-\uffff]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[ !#-[\]-\uffff]*){0,99999}")|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)|)/y;

/**
 * JSON starts with an ASCII character, so the zero bytes among the first four give the encoding away.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [a, b, c, d] = bytes;
  const little = (a === 0xff && b === 0xfe) || (a > 0 && b === 0);
  const big = (a === 0xfe && b === 0xff) || a === 0;
  if (!(little ? c === 0 && d === 0 : big && b === 0)) {
    return new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) text += String.fromCodePoint(view.getUint32(at, little));
  return text;
}

/**
 * Where text stops being JSON. Browsers word their errors differently, and some give no place at all.
 * @param {string} text
 */
function faultIn(text) {
  const closers = [];
  // A token is its own punctuation, `s` for a string, or `v` for any other single value.
  let allowed = "sv[{";
  let wantsKey = false;
  TOKEN.lastIndex = 0;
  for (;;) {
    const [, mark, string, other] = TOKEN.exec(text) ?? [];
    const token = mark ?? (string ? "s" : other ? "v" : "?");
    if (!allowed.includes(token)) {
      const lines = text.slice(0, TOKEN.lastIndex - (mark ?? string ?? other ?? "").length).split("\n");
      return { line: lines.length, column: [...lines[lines.length - 1]].length + 1 };
    }
    if (token === "[" || token === "{") closers.push(token === "[" ? "]" : "}");
    if (token === "]" || token === "}") closers.pop();
    const closer = closers[closers.length - 1];
    const wasKey = wantsKey && token === "s";
    wantsKey = closer === "}" && (token === "{" || token === ",");
    if (wasKey) allowed = ":";
    else if ("[{,:".includes(token)) allowed = (wantsKey ? "s" : "sv[{") + ("[{".includes(token) ? closer : "");
    else allowed = closer ? `,${closer}` : "";
  }
}

/**
 * A refusal if lists and objects lie too deep in a value, or hold themselves.
 * @param {unknown} value
 */
export function whyTooDeep(value) {
  const holders = (/** @type {any[]} */ items) => [
    ...new Set(items.filter((item) => item && typeof item === "object")),
  ];
  let level = holders([value]);
  for (let depth = 0; depth < MOST_NESTING; depth++) level = holders(level.flatMap((holder) => Object.values(holder)));
  return level.length ? refusal("file_too_deep", { most: MOST_NESTING }) : null;
}

/**
 * The JSON value in a file, as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
 * @param {FileContents} source
 * @param {number} most The largest size accepted.
 * @returns {{value?: unknown, refusal?: TenkaRefusal | null}}
 */
export function readJson(source, most) {
  const size = typeof source === "string" ? source.length : source.byteLength;
  if (size > most) return { refusal: refusal("file_too_large", { most }) };
  let text;
  try {
    if (typeof source === "string") text = source;
    else if (ArrayBuffer.isView(source)) text = decode(new Uint8Array(source.buffer, source.byteOffset, size));
    else text = decode(new Uint8Array(source));
  } catch {
    return { refusal: refusal("file_encoding") };
  }
  let end = text.length;
  while (end && "\ufeff\0\x1a \t\r\n".includes(text[end - 1])) end--;
  text = text.slice(0, end).replace(/^\ufeff+/, "");
  if (!text) return { refusal: refusal("file_empty") };
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    return { refusal: refusal("file_not_json", faultIn(text)) };
  }
  return { value, refusal: whyTooDeep(value) };
}
