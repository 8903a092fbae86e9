const CHIME_HZ = [659, 988];

/** Browsers allow a page few audio contexts, so every room on it shares one. @type {AudioContext | undefined} */
let audio;

/** Sound may start only from a tap, so each tap makes ready for a later chime. */
function allowSound() {
  if (!globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * Gets a player's attention, and keeps the screen on if they asked for that.
 * @param {HTMLElement} stage @param {import("../types.js").Room} room
 */
export function openAlerts(stage, room) {
  /** @type {Promise<WakeLockSentinel | null> | null | undefined} */
  let lock = null;
  const onTap = () => room.device.preferences().silent || setTimeout(allowSound);

  /** @param {boolean} wanted */
  function keepAwake(wanted) {
    if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }

  stage.addEventListener("click", onTap);
  return {
    // The browser takes the lock back from a hidden page, so it is asked for again on each return.
    refresh: () => keepAwake(!document.hidden && Boolean(room.options.tv || room.device.preferences().awake)),
    chime() {
      if (!audio || room.device.preferences().silent) return;
      navigator.vibrate?.([80, 60, 80]);
      if (audio.state !== "running") return;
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
    destroy() {
      stage.removeEventListener("click", onTap);
      keepAwake(false);
    },
  };
}
