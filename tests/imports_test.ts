import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./support/home.ts";

/** Each folder may import only those before it. */
const LAYERS = [
  "base",
  "platform",
  "card",
  "transcript",
  "turn",
  "display",
  "config",
  "store",
  "hosts",
  "session",
  "answer",
  "alerts",
  "hook",
  "render",
  "viewer",
  "install",
  "check",
  "rewrite",
  "demo",
  "cli",
  "plugins",
];
const PURE = ["card", "transcript", "turn", "display"];
const rank = (folder) => LAYERS.indexOf(folder);
const folderOf = (path) => path.split("/")[0];

const sources = readdirSync(`${ROOT}/src`, { recursive: true }).filter((path) =>
  /\.tsx?$/.test(path)
)
  .map((path) => ({
    path,
    folder: folderOf(path),
    text: Deno.readTextFileSync(`${ROOT}/src/${path}`),
  }));

Deno.test("imports point toward the pure folders, never back", () => {
  const backward = sources.flatMap(({ path, folder, text }) =>
    [...text.matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g)]
      .map(([, target]) => join(dirname(path), target))
      .filter((target) => rank(folderOf(target)) > rank(folder))
      .map((target) => `${path} -> ${target}`)
  );
  assert.deepEqual(backward, []);
});

Deno.test("the pure folders reach no file, process or clock", () => {
  const impure = sources.filter(({ folder, text }) =>
    PURE.includes(folder) && /\bDeno\.|"node:|Date\.now/.test(text)
  );
  assert.deepEqual(impure.map(({ path }) => path), []);
});
