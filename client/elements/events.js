/** A room's events, by their names after `tenka-`. */
export const ROOM_EVENTS = /** @type {const} */ ([
  "created",
  "joined",
  "started",
  "move",
  "turn",
  "your-turn",
  "over",
  "rematch",
  "error",
]);

/**
 * Calls `listener` with each of a room tag's events, and returns a function that stops.
 * @param {EventTarget} tag @param {(type: (typeof ROOM_EVENTS)[number], detail: any) => void} listener
 */
export function listenToRoom(tag, listener) {
  const abort = new AbortController();
  for (const type of ROOM_EVENTS) {
    const tell = (/** @type {Event} */ event) => listener(type, /** @type {CustomEvent} */ (event).detail);
    tag.addEventListener(`tenka-${type}`, tell, { signal: abort.signal });
  }
  return () => abort.abort();
}
