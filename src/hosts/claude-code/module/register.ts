// The entry point of the module that runs inside Claude Code. There is no Deno or Node here.

import type { On } from "./api.ts";

/** Called once by Claude Code, as it loads the module. */
export function register(on: On): void {
  on("session.start", (_$, start, next) => next(start));
}
