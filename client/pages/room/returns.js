/** @typedef {import("../../relay/connection.js").Connection} Connection */

/** For this long after the page comes back into view, a new room view may be the first to tell of a stand-in. */
const RETURNING_MS = 10000;

/**
 * Takes seats back from stand-ins when their player opens the page or returns to it. Mail scanners render personal
 * links too, so a token that is new to this device waits for a tap or a key.
 * @param {HTMLElement} frame @param {import("../device.js").Device} device
 * @param {() => Connection[]} seated @param {() => void} onVisibility
 */
export function watchReturns(frame, device, seated, onVisibility) {
  const known = device.seats().map((seat) => seat.token);
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {WeakSet<Connection>} */
  const greeted = new WeakSet();
  let touched = false;
  let returningUntil = 0;

  /** @param {Connection} line */
  function comeBack(line) {
    const { view, token } = line;
    if (view?.status !== "playing" || document.hidden || !(touched || known.includes(String(token)))) return;
    const standIn = view.seats[view.you ?? -1]?.standIn;
    if (standIn !== "away" && standIn !== "absent") return;
    returningUntil = 0;
    // If this fails, the banner still offers the seat.
    line.call("DELETE", `/seats/${view.you}/stand-in`).catch(() => {});
  }

  function onTouch() {
    returningUntil = 0;
    if (touched) return;
    touched = true;
    seated().forEach(comeBack);
  }

  function onVisible() {
    returningUntil = Date.now() + RETURNING_MS;
    seated().forEach(comeBack);
    onVisibility();
  }

  for (const type of ["click", "keydown"]) frame.addEventListener(type, onTouch, { signal, capture: true });
  document.addEventListener("visibilitychange", onVisible, { signal });
  return {
    /** @param {Connection} line */
    onView(line) {
      if (!greeted.has(line) || Date.now() < returningUntil) comeBack(line);
      greeted.add(line);
    },
    destroy: () => listening.abort(),
  };
}
