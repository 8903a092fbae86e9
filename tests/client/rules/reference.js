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

/** A map document whose territories t0, t1, … form a ring. */
export const ringMap = (size) => ({
  key: "ring",
  regions: [{ key: "all", name: { fr: "Tout" }, bonus: 2 }],
  territories: Array.from({ length: size }, (_, n) => ({
    key: `t${n}`,
    name: { en: `Land ${n}`, ja: `国${n}` },
    region: "all",
    land: [`t${(n + 1) % size}`],
    sea: [(n + size - 1) % size],
  })),
});
