/** A day, in milliseconds. */
export const DAY_MS = 24 * 60 * 60_000;

/** Waits. `node:timers/promises` does the same, but is too slow for a hook to load. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The time, and a way to wait. Tests pass in their own. */
export interface Clock {
  now(): number;
  pause(ms: number): Promise<void>;
}

/** The real clock. */
export const SYSTEM_CLOCK: Clock = { now: Date.now, pause };

const POLL_MS = 50;

/** Calls `read` until it returns a value, or returns `null` after `ms`. */
export async function poll<T>(
  ms: number,
  read: () => Promise<T | null> | T | null,
): Promise<T | null> {
  for (const deadline = performance.now() + ms;; await pause(POLL_MS)) {
    const value = await read();
    if (value !== null || performance.now() > deadline) return value;
  }
}

/** Formats an ISO time as `2026-12-31 14:05`, in the user's time zone. */
export function localTime(ts: string): string {
  const time = new Date(ts);
  if (Number.isNaN(time.getTime())) return ts;
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}
