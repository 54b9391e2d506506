import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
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
  "hooks",
];
const PURE = ["card", "transcript", "turn", "display"];

/** Ways to find out which system this is, and things that exist on only some systems. */
const SYSTEM_SPECIFIC = [
  /\bbuild\??\.(os|target|vendor)\b|= Deno\.build\b/,
  /\b(process|navigator|os)\.platform\b|\bplatform\b.* from "node:(os|process)"/,
  /[=!]== "(linux|darwin|windows|win32)"|case "(linux|darwin|windows|win32)"/,
  /["`]\/proc\/|\bDeno\.dlopen/,
];

/** `src/card/find.ts` is in `card`, and `hooks/turn.ts` in `hooks`. */
const layerOf = (path) => path.replace(/^src\//, "").split("/")[0];
const rankOf = (path) => LAYERS.indexOf(layerOf(path));

function sourceOf(path) {
  const text = Deno.readTextFileSync(`${ROOT}/${path}`);
  const code = text.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  // Type imports and lazy imports count too. A file that is imported as text does not.
  const imports = [...code.matchAll(/\b(?:from |import ?\(?)"(\.[^"]+\.[jt]sx?)"(?! with)/g)]
    .map(([, target]) => posix.join(posix.dirname(path), target));
  return { path, code, imports };
}

const sources = ["src", "hooks"]
  .flatMap((top) =>
    readdirSync(`${ROOT}/${top}`, { recursive: true })
      .map((name) => `${top}/${name.replaceAll("\\", "/")}`)
  )
  .filter((path) => /\.[jt]sx?$/.test(path))
  .map(sourceOf);

/** One import cycle for each import that closes one. */
function findCycles() {
  const importsOf = new Map(sources.map(({ path, imports }) => [path, imports]));
  const [visited, cycles] = [new Set(), []];
  function visit(path, trail) {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (visited.has(path)) return;
    visited.add(path);
    for (const target of importsOf.get(path) ?? []) visit(target, [...trail, path]);
  }
  for (const { path } of sources) visit(path, []);
  return cycles;
}

Deno.test("every folder is a layer, and no import runs up the layers", () => {
  assert.deepEqual(sources.filter(({ path }) => rankOf(path) < 0).map(({ path }) => path), []);
  const upward = sources.flatMap(({ path, imports }) =>
    imports.filter((target) => rankOf(target) > rankOf(path)).map((to) => `${path} -> ${to}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("no files import each other, directly or through others", () => {
  assert.deepEqual(findCycles(), []);
});

Deno.test("only platform/ asks which system this is", () => {
  const asking = sources.filter(({ path }) => layerOf(path) !== "platform").flatMap(
    ({ path, code }) =>
      SYSTEM_SPECIFIC.flatMap((sign) => code.match(sign)?.[0] ?? []).map((found) =>
        `${path}: ${found}`
      ),
  );
  assert.deepEqual(asking, []);
});

Deno.test("the pure folders reach no file, process or clock", () => {
  const impure = sources.filter(({ path, code }) =>
    PURE.includes(layerOf(path)) && /\bDeno\.|"node:|Date\.now/.test(code)
  );
  assert.deepEqual(impure.map(({ path }) => path), []);
});
