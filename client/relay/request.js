const PATIENCE_MS = 15000;

/** A refusal by the relay, or `unreachable` when no answer of a relay's came. */
export class RelayError extends Error {
  /** @param {{error: string, message?: string, reason?: string, values?: Record<string, any>}} refusal */
  constructor({ error, message, reason, values }) {
    super(message ?? error);
    this.name = "RelayError";
    this.error = error;
    this.reason = reason;
    this.values = values ?? {};
  }
}

/**
 * Returns the address of `path` under a relay's base, which may lack its closing slash.
 * @param {string | URL} relay
 */
export function relayUrl(relay, path = "") {
  const base = new URL(relay, globalThis.location?.href);
  return new URL(path, base.origin + base.pathname.replace(/\/?$/, "/")).href;
}

/**
 * Returns the address of a socket under a relay's base, with any `user:password@` that the base has.
 * @param {string | URL} relay @param {string} path
 */
export function socketUrl(relay, path) {
  const { username, password } = new URL(relay, globalThis.location?.href);
  return Object.assign(new URL(relayUrl(relay, path).replace("http", "ws")), { username, password }).href;
}

/** By relay, whether a proxy in front of it asks this browser for a password. @type {Map<string, boolean>} */
const behindPassword = new Map();

/**
 * Resolves to whether the browser itself sends a proxy's password to the relay, which it does only on its own origin.
 * A bearer token would take that password's place, and the proxy's refusal would make the browser forget it. So this
 * asks once without credentials, which neither prompts the user nor touches what the browser remembers.
 * @param {string | URL} relay @param {typeof globalThis.fetch} fetch @param {AbortSignal} signal
 */
async function browserSendsPassword(relay, fetch, signal) {
  const url = relayUrl(relay, "api/relay");
  if (new URL(url).origin === globalThis.origin && !behindPassword.has(url)) {
    const asked = fetch(url, { credentials: "omit", redirect: "manual", cache: "no-store", signal });
    const answer = await asked.catch(() => null);
    const challenge = answer?.headers.get("WWW-Authenticate") ?? "";
    if (answer && answer.status < 500) behindPassword.set(url, /\bbasic\b/i.test(challenge));
  }
  return behindPassword.get(url) ?? false;
}

/**
 * Returns the headers that carry a token, and a proxy's password if the relay's address has one. The token is a bearer,
 * which every release of the relay takes, unless `Authorization` is needed for the password.
 * @param {string | URL} relay @param {string | null | undefined} token
 * @param {typeof globalThis.fetch} fetch @param {AbortSignal} signal
 */
async function credentials(relay, token, fetch, signal) {
  const { username, password } = new URL(relay, globalThis.location?.href);
  /** @type {Record<string, string>} */
  const headers = {};
  // `unescape` gives a character for each byte, as `btoa` needs.
  if (username || password) headers.Authorization = `Basic ${btoa(unescape(`${username}:${password}`))}`;
  if (!token) return headers;
  if (headers.Authorization || (await browserSendsPassword(relay, fetch, signal))) headers["Tenka-Token"] = token;
  else headers.Authorization = `Bearer ${token}`;
  return headers;
}

/** @param {Response} response */
async function readJson(response) {
  const text = await response.text();
  return text ? JSON.parse(text) : null;
}

/**
 * @param {string | URL} relay @param {string} method @param {string} path
 * @param {{token?: string | null, body?: unknown, fetch?: typeof fetch}} options
 * @param {(response: Response) => Promise<any>} read Reads an answer that is no refusal.
 */
async function request(relay, method, path, { token, body, fetch = globalThis.fetch }, read) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  let refusal = null;
  let message = "The relay did not answer.";
  try {
    const headers = await credentials(relay, token, fetch, abort.signal);
    if (body !== undefined) headers["Content-Type"] = "application/json";
    const response = await fetch(relayUrl(relay, path), {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      cache: "no-store",
      signal: abort.signal,
    });
    if (response.ok) return await read(response);
    if (response.status === 401) message = "A proxy in front of the relay wants a password, or refused the one given.";
    refusal = await readJson(response);
  } catch {
    // A proxy's error page says no more than silence does.
  } finally {
    clearTimeout(timer);
  }
  throw new RelayError(refusal?.error ? refusal : { error: "unreachable", message });
}

/**
 * Makes one HTTP call and returns its JSON answer, or `null` for an empty one. Throws a `RelayError`.
 * @param {string | URL} relay
 * @param {string} method
 * @param {string} path Such as `api/rooms`.
 * @param {{token?: string | null, body?: unknown, fetch?: typeof fetch}} [options]
 * @returns {Promise<any>}
 */
export const callRelay = (relay, method, path, options = {}) => request(relay, method, path, options, readJson);

/**
 * Fetches one of the relay's files. Throws a `RelayError`.
 * @param {string | URL} relay @param {string} path @param {{token?: string | null}} [options]
 * @returns {Promise<Blob>}
 */
export const fetchFile = (relay, path, options = {}) =>
  request(relay, "GET", path, options, (response) => response.blob());
