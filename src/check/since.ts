import { DAY_MS } from "../base/time.ts";

const DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;

/**
 * The moment that `--since` means, in epoch milliseconds: a date (from local midnight), a date and
 * time, or a number of days back such as `7d`. `null` for anything else, since 01/02 is ambiguous.
 */
export function parseSince(text: string, now: number): number | null {
  const days = /^(\d{1,5})d$/.exec(text);
  if (days) return now - Number(days[1]) * DAY_MS;
  const [, year, month, day, time = "00:00"] = DATE.exec(text) ?? [];
  // Left alone, 30 February would become a day in March.
  if (new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) return null;
  const moment = Date.parse(`${year}-${month}-${day}T${time}`);
  return Number.isNaN(moment) ? null : moment;
}
