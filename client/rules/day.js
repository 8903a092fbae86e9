/**
 * A moment's date in UTC, as `YYYY-MM-DD`.
 * @type {(at: Date) => string}
 */
export const tenkaDay = (at) => at.toISOString().slice(0, 10);

/**
 * The seed that everyone shares on a day in UTC: 20261006 on 6 October 2026.
 * @type {(at: Date) => number}
 */
export const tenkaDailySeed = (at) => Number(tenkaDay(at).replaceAll("-", ""));
