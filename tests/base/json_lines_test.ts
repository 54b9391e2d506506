import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lastRow, linesBackward } from "../../src/base/json_lines.ts";
import { tempHome } from "../support/home.ts";

Deno.test("every line comes back whole, wherever the chunks fall", () => {
  using home = tempHome();
  const line = fc.tuple(fc.constantFrom("a", "é", "😀"), fc.constantFrom(1, 900, 65_535, 150_000))
    .map(([letter, count]) => letter.repeat(count));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 8 }), fc.constantFrom("", "\n"), (lines, end) => {
      const read = [...linesBackward(home.write("log", lines.join("\n") + end))].reverse();
      assert.ok(read.join("\n") === lines.join("\n"));
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a missing file, a folder and a half-written row read as nothing", () => {
  using home = tempHome();
  for (const path of [null, `${home.dir}/none`, home.dir, home.write("log", '{"type":"a","x')]) {
    assert.deepEqual(lastRow(path, /"type"/), {});
  }
});
