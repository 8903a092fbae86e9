/** @import {Job} from "./types.js" */
import { whenIdle } from "../dom.js";

const SLICE_MS = 6;
/** A press is likely to end as a tap within this time, and its answer should not wait behind a job. */
const TAP_MS = 150;

/**
 * Does one job at a time in the background, in slices of a few milliseconds.
 * @param {HTMLElement} root A press inside it holds the job up.
 */
export function createBackground(root) {
  let timer = 0;
  let pressed = false;
  /** @type {Job | undefined} */
  let current;
  root.addEventListener("pointerdown", () => (pressed = true));

  /** @param {Job} job */
  function work(job) {
    if (job !== current) return;
    if (pressed) return start(job, TAP_MS);
    const began = performance.now();
    let step = job.next();
    while (!step.done && !step.value && performance.now() - began < SLICE_MS) step = job.next();
    if (!step.done) start(job, step.value ? 16 : 0);
  }

  /** Starts a job after a delay, in place of any other. @type {(job: Job, ms: number) => void} */
  function start(job, ms) {
    clearTimeout(timer);
    [current, pressed] = [job, false];
    timer = setTimeout(whenIdle, ms, () => work(job));
  }

  function stop() {
    clearTimeout(timer);
    current = undefined;
  }

  return { start, stop };
}
