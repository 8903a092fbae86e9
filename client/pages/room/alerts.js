import { stayAwake } from "./awake.js";

const CHIME_HZ = [659, 988];

/** Browsers allow a page few audio contexts, so every room on it shares one. @type {AudioContext | undefined} */
let audio;

/**
 * Gets a player's attention, and keeps the screen on if they asked for that.
 * @param {import("../types.js").Room} room
 */
export function openAlerts(room) {
  const silent = () => room.device.preferences().silent;
  /** @type {(() => void) | undefined} */
  let letSleep;
  let tapped = false;

  /** @param {boolean} wanted */
  function keepAwake(wanted) {
    if (wanted) letSleep ??= stayAwake();
    else {
      letSleep?.();
      letSleep = undefined;
    }
  }

  return {
    /** Sound may start only from a tap, so each tap makes ready for a later chime. */
    onTap() {
      tapped = true;
      if (silent() || !globalThis.AudioContext) return;
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => {});
    },
    // The browser takes the lock back from a hidden page, so it is asked for again on each return.
    refresh: () => keepAwake(!document.hidden && Boolean(room.options.tv || room.device.preferences().awake)),
    chime() {
      if (!tapped || silent()) return;
      navigator.vibrate?.([80, 60, 80]);
      if (audio?.state !== "running") return;
      for (const [n, frequency] of CHIME_HZ.entries()) {
        const at = audio.currentTime + n * 0.14;
        const tone = new OscillatorNode(audio, { frequency });
        const volume = new GainNode(audio);
        volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.6);
        tone.connect(volume).connect(audio.destination);
        tone.start(at);
        tone.stop(at + 0.6);
      }
    },
    destroy: () => keepAwake(false),
  };
}
