import { DAY_MS } from "./time.ts";

const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;
const DURATION = /^(\d{1,5}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)(?: ago)?$/;
const UNIT_MS: Readonly<Record<string, number>> = {
  m: 60_000,
  h: 60 * 60_000,
  d: DAY_MS,
  w: 7 * DAY_MS,
};

/**
 * Converts a `--since` value to epoch milliseconds. It takes a duration such as `24h` or `7d`,
 * `today`, `yesterday`, or an ISO date with an optional time. A day starts at local midnight.
 * Anything else gives `null`, because a date such as 01/02 is ambiguous.
 */
export function parseSince(text: string, now: number): number | null {
  const words = text.trim().toLowerCase();
  const [, amount, unit] = DURATION.exec(words) ?? [];
  if (unit) return now - Number(amount) * UNIT_MS[unit[0]!]!;

  const daysAgo = ["today", "yesterday"].indexOf(words);
  if (daysAgo >= 0) {
    const today = new Date(now);
    return new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo).getTime();
  }

  const [, year, month, day, time = "00:00"] = DATE.exec(words.toUpperCase()) ?? [];
  // `Date` would turn 30 February into a day in March.
  if (new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) return null;
  const moment = Date.parse(`${year}-${month}-${day}T${time}`);
  return Number.isNaN(moment) ? null : moment;
}
