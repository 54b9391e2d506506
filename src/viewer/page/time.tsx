import type { VNode } from "preact";

const TIME = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** A time of day in the user's own format, with its date unless that is today. */
export function ClockTime({ ts }: { ts: string }): VNode | null {
  const date = new Date(ts);
  if (Number.isNaN(date.getTime())) return null;
  const day = date.toDateString() === new Date().toDateString() ? "" : `${DAY.format(date)}, `;
  return <time dateTime={ts}>{day}{TIME.format(date)}</time>;
}
