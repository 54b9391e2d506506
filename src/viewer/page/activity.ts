// Tells the server that the user is using the page, so that the phone's alerts can wait.

import { post } from "./api.ts";

const REPORT_EVERY_MS = 5000;

/** Starts to report the user's input. A page that is merely open reports nothing. */
export function reportActivity(): void {
  let reportedAt = -Infinity;
  function report(): void {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    post("active", {}).catch(() => {});
  }
  for (const input of ["keydown", "pointerdown", "pointermove", "wheel"]) {
    addEventListener(input, report, { capture: true, passive: true });
  }
}
