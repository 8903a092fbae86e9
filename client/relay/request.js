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
 * Makes one HTTP call and returns its JSON answer, or `null` for an empty one. Throws a `RelayError`.
 * @param {string | URL} relay
 * @param {string} method
 * @param {string} path Such as `api/rooms`.
 * @param {{token?: string | null, body?: unknown, fetch?: typeof fetch}} [options]
 * @returns {Promise<any>}
 */
export async function callRelay(relay, method, path, { token, body, fetch = globalThis.fetch } = {}) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body !== undefined) headers["Content-Type"] = "application/json";
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  let answer = null;
  try {
    const response = await fetch(relayUrl(relay, path), {
      method,
      headers,
      body: JSON.stringify(body),
      cache: "no-store",
      signal: abort.signal,
    });
    const text = await response.text();
    answer = text ? JSON.parse(text) : null;
    if (response.ok) return answer;
  } catch {
    // A proxy's error page says no more than silence does.
  } finally {
    clearTimeout(timer);
  }
  throw new RelayError(answer?.error ? answer : { error: "unreachable", message: "The relay did not answer." });
}
