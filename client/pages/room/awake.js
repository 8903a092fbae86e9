import { h } from "../../table/dom.js";

/**
 * Browsers have no wake lock on plain http, but Chromium keeps the screen on for a live video in view, however small.
 * @returns {() => void}
 */
function playBlankVideo() {
  const canvas = h("canvas", { width: 2, height: 2 });
  const stream = canvas.captureStream();
  const video = h("video", {
    playsinline: true,
    "aria-hidden": "true",
    style: "position:fixed;top:0;left:0;width:2px;height:2px;pointer-events:none",
  });
  video.muted = true;
  video.srcObject = stream;
  document.body.append(video);
  // The stream has a frame only when the canvas is drawn on.
  const draw = () => canvas.getContext("2d")?.clearRect(0, 0, 2, 2);
  const timer = setInterval(draw, 1000);
  draw();
  video.play().catch(() => {});
  return () => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  };
}

/**
 * Keeps the screen on, and returns a function that lets it sleep again.
 * @returns {() => void}
 */
export function stayAwake() {
  if (!navigator.wakeLock) return playBlankVideo();
  const lock = navigator.wakeLock.request("screen").catch(() => null);
  return () => void lock.then((held) => held?.release());
}
