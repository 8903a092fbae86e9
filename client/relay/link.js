import { callRelay, RelayError, socketUrl } from "./request.js";

/** @type {Record<number, string>} */
const FINAL_CLOSES = { 4401: "bad_token", 4403: "bad_origin", 4404: "no_such_room" };
const FINAL_ERRORS = ["bad_token", "forbidden", "no_such_room", "unreadable"];
const RESTARTING = 1012;
const TOO_LARGE = 1009;

/** The `ws` package throws an error that nothing listens for. */
const ignore = () => {};

/**
 * Keeps a way to a room open: a socket where one opens, and polling where none does.
 * @param {import("./types.js").ConnectOptions & {timing: import("./types.js").Timing}} options
 * @param {{frame(frame: any): void, state(state: import("./types.js").LinkState): void, end(error: RelayError): void}} on
 */
export function openLink(options, on) {
  const { relay, token, timing, fetch, WebSocket = globalThis.WebSocket } = options;
  const path = `api/rooms/${options.room}`;
  const page = globalThis.document;
  /** @type {import("./types.js").LinkState} */
  let state = "connecting";
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {RelayError | null} */
  let lastRefusal = null;
  let failures = 0;
  let pinged = false;
  let sealed = false;
  let looking = !page?.hidden;
  let calls = Promise.resolve();
  /** @type {Record<string, ReturnType<typeof setTimeout>>} */
  const timers = {};

  /** @param {"retry" | "watch" | "poll"} name @param {number} wait @param {() => void} then */
  function after(name, wait, then) {
    clearTimeout(timers[name]);
    if (state !== "closed") timers[name] = setTimeout(then, wait);
  }

  /** @param {import("./types.js").LinkState} next */
  function become(next) {
    if (state === next || state === "closed") return;
    state = next;
    on.state(next);
  }

  /** @param {unknown} frame */
  const write = (frame) => socket?.send(JSON.stringify(frame));
  const needsHttp = () => state !== "socket" && state !== "closed";

  function hangUp() {
    clearTimeout(timers.watch);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = ignore;
    socket.close();
    socket = null;
  }

  function connect() {
    hangUp();
    clearTimeout(timers.retry);
    if (state === "closed") return;
    lastRefusal = null;
    try {
      socket = /** @type {WebSocket} */ (new WebSocket(socketUrl(relay, `${path}/socket`)));
    } catch {
      return lost();
    }
    after("watch", timing.answer, lost);
    // A socket that a Content-Security-Policy forbids gets an error, and never a close.
    socket.onerror = () => lost();
    socket.onclose = ({ code }) => lost(code);
    socket.onopen = () => {
      if (socket) socket.onerror = ignore;
      // A view may carry a whole map, so it gets longer than a pong does.
      after("watch", timing.answer * 4, lost);
      write({ type: "hello", token: token || undefined });
    };
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (state !== "socket") {
        if (frame.type === "error") lastRefusal = new RelayError(frame);
        if (frame.type !== "room") return;
        if (!looking) write({ type: "looking", looking });
        become("socket");
      } else if (frame.type !== "presence") failures = 0;
      pinged = false;
      after("watch", timing.quiet, probe);
      on.frame(frame);
    };
  }

  function probe(patience = timing.answer) {
    if (state !== "socket" || pinged) return;
    pinged = true;
    after("watch", patience, lost);
    write({ type: "ping" });
  }

  /** @param {number} [code] */
  function lost(code = 0) {
    const wasLive = state === "socket";
    hangUp();
    if (FINAL_CLOSES[code]) return end(lastRefusal ?? new RelayError({ error: FINAL_CLOSES[code] }));
    if (code === TOO_LARGE) on.frame({ type: "error", error: "too_large", message: "The frame was too large." });
    if (code === RESTARTING) failures = 0;
    const most = state === "polling" ? timing.retryMost * 4 : timing.retryMost;
    after("retry", Math.min(timing.retry * 2 ** failures++, most) * (0.5 + Math.random() / 2), connect);
    if (wasLive) become("offline");
    else poll();
  }

  /**
   * Calls go one at a time, and a socket that opens meanwhile wins, so that no old answer undoes a newer one.
   * @param {string} method @param {string} suffix @param {any[]} [body]
   */
  function overHttp(method, suffix, body) {
    calls = calls.then(async () => {
      if (!needsHttp()) return;
      const answer = await callRelay(relay, method, path + suffix, { token, body, fetch }).catch((error) => error);
      if (!needsHttp()) return;
      if (!(answer instanceof RelayError)) {
        if (!body) sealed = Boolean(answer.sealed);
        become("polling");
        // An HTTP echo brings no dice, so a sealed move is taken from the next view.
        if (body && sealed) return poll();
        if (!body) after("poll", timing.poll * (looking ? 1 : 5), poll);
        on.frame(answer);
      } else if (body && answer.error !== "unreachable") {
        on.frame({ ...answer, message: answer.message, type: "error", at: body[0] });
      } else if (FINAL_ERRORS.includes(answer.error)) end(answer);
      else {
        become("offline");
        after("poll", timing.retryMost, poll);
      }
    });
  }

  function poll() {
    clearTimeout(timers.poll);
    overHttp("GET", "");
  }

  function wake() {
    if (state === "socket") return probe(timing.answer / 2);
    failures = 0;
    if (state === "polling") poll();
    connect();
  }

  /** @param {boolean} now */
  function look(now) {
    looking = now;
    if (state === "socket") write({ type: "looking", looking });
    if (looking) wake();
  }

  const onVisibility = () => look(!page.hidden);

  /** @param {"addEventListener" | "removeEventListener"} verb */
  function listen(verb) {
    page?.[verb]("visibilitychange", onVisibility);
    for (const type of ["online", "offline", "pageshow"]) globalThis[verb]?.(type, onNetwork);
  }

  /** @param {Event} event */
  function onNetwork(event) {
    if (state !== "connecting" || event.type === "online") wake();
  }

  function close() {
    state = "closed";
    hangUp();
    Object.values(timers).forEach(clearTimeout);
    listen("removeEventListener");
  }

  /** @param {RelayError} error */
  function end(error) {
    close();
    on.end(error);
  }

  listen("addEventListener");
  connect();
  return {
    close,
    look,
    wake,
    probe,
    poll,
    /** @param {any[]} frame */
    send(frame) {
      if (state === "socket") write(frame);
      else if (state === "polling") overHttp("POST", "/moves", frame);
    },
    /** Asks for a fresh room view on a socket that is still in step. */
    askForView: () => void (state === "socket" && write({ type: "hello", token: token || undefined })),
    /** Gets a fresh room view, as the next poll does anyway. */
    resync: () => void (state === "socket" && lost()),
  };
}
