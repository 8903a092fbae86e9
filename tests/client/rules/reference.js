import { readFileSync } from "node:fs";

export const dataFile = (name) => readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8");

export const jsonLines = (name) =>
  dataFile(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The linear congruential source that the published figures were made with. */
export function lcg(seed) {
  let state = seed;
  return () => {
    state = (state * 1664525 + 1013904223) % 2 ** 32;
    return state / 2 ** 32;
  };
}
