import assert from "node:assert/strict";
import { parseSince } from "../../src/base/since.ts";

Deno.test("--since takes a date, a day's name or a duration, and nothing ambiguous", () => {
  const now = new Date(2026, 2, 1, 9, 30).getTime();
  const expected = {
    "2026-02-10": new Date(2026, 1, 10).getTime(),
    "2026-02-10 14:05": new Date(2026, 1, 10, 14, 5).getTime(),
    "2026-02-10T10:00:00Z": Date.UTC(2026, 1, 10, 10),
    today: new Date(2026, 2, 1).getTime(),
    " Yesterday": new Date(2026, 1, 28).getTime(),
    "90m": now - 90 * 60_000,
    "24h": now - 86_400_000,
    "2d": now - 2 * 86_400_000,
    "2 weeks ago": now - 14 * 86_400_000,
  };
  for (const [text, time] of Object.entries(expected)) assert.equal(parseSince(text, now), time);
  for (
    const text of ["01/02/2026", "2026-02-30", "2026-03-31T25:00", "soon", "", "3", "2 months"]
  ) {
    assert.equal(parseSince(text, now), null, text);
  }
});
