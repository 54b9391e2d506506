/** A day, in milliseconds. */
export const DAY_MS = 24 * 60 * 60_000;

/** Waits. It stands in for `node:timers/promises`, which a hook cannot afford to load. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
