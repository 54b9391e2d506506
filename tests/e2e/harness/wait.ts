import { pause } from "../../../src/base/time.ts";

const POLL_MS = 100;
/** Generous, since only a failing test waits this long. Shorten it while you write a test. */
export const TIMEOUT_MS = Number(Deno.env.get("PLAIN_SPEAK_E2E_TIMEOUT_MS") ?? 120_000);

interface WaitOptions {
  /** Completes "Timed out waiting for …". */
  what?: string;
  /** More for the failure's message. */
  explain?: () => string | Promise<string>;
}

/** Polls until `check` gives something truthy, and returns that. */
export async function waitUntil<T>(
  check: () => T | Promise<T>,
  { what = String(check), explain }: WaitOptions = {},
): Promise<NonNullable<T>> {
  const deadline = performance.now() + TIMEOUT_MS;
  while (true) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) {
      throw new Error(`Timed out waiting for ${what}.\n${await explain?.() ?? ""}`);
    }
    await pause(POLL_MS);
  }
}
