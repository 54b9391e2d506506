// Writes the npm package: deno task pack [FOLDER]. The manifest is generated here, because
// `deno task` would read a package.json in the checkout.

import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import manifest from "../deno.json" with { type: "json" };
import { buildProgram } from "../src/install/build.ts";

const PACKAGE = {
  name: "plain-speak",
  version: manifest.version,
  description: "Ends every reply of an agent CLI with a plain-English card",
  license: manifest.license,
  bin: { "plain-speak": "bin.cjs" },
  exports: {
    ".": { types: "./library/mod.d.ts", default: "./library/mod.js" },
    "./package.json": "./package.json",
  },
  types: "./library/mod.d.ts",
  // Deno is not a dependency, because the library does not need it. See npm/fetch_deno.cjs.
  scripts: { postinstall: "node fetch_deno.cjs" },
};

const OWN_IMPORT = /"(\.[\w./-]+)\.ts"/g;

const checkout = resolve(import.meta.dirname!, "..");

async function runDeno(...args: string[]): Promise<void> {
  const command = new Deno.Command(Deno.execPath(), { args, cwd: checkout });
  const { success, stderr } = await command.output();
  if (!success) throw new Error(`deno ${args[0]} failed: ${new TextDecoder().decode(stderr)}`);
}

/** Copies a declaration file and those that it imports. The others would ask for our packages. */
function copyTypes(name: string, from: string, to: string): void {
  if (existsSync(join(to, name))) return;
  const text = Deno.readTextFileSync(join(from, name));
  Deno.mkdirSync(dirname(join(to, name)), { recursive: true });
  const named = text.replaceAll('"@plain-speak/plain-speak"', `"${PACKAGE.name}"`);
  Deno.writeTextFileSync(join(to, name), named.replace(OWN_IMPORT, '"$1.js"'));
  for (const [, path] of text.matchAll(OWN_IMPORT)) {
    copyTypes(join(dirname(name), `${path}.d.ts`), from, to);
  }
}

/** Writes mod.ts as one ES module that needs no other package, with its types. */
async function buildLibrary(folder: string, scratch: string): Promise<void> {
  await runDeno("bundle", "--minify", `--output=${folder}/mod.js`, "mod.ts");
  // `deno bundle --declaration` leaves imports of files that it does not write.
  await runDeno("transpile", "--declaration", `--outdir=${scratch}`, "mod.ts");
  copyTypes("mod.d.ts", scratch, folder);
  Deno.writeTextFileSync(`${folder}/package.json`, '{ "type": "module" }\n');
}

const outDir = resolve(Deno.args[0] ?? `${checkout}/dist`);
const tarball = `${outDir}/${PACKAGE.name}-${PACKAGE.version}.tgz`;
const staging = Deno.makeTempDirSync({ prefix: "plain-speak-pack-" });
try {
  const folder = `${staging}/package`;
  await buildProgram(`${folder}/program`);
  await buildLibrary(`${folder}/library`, `${staging}/types`);
  Deno.writeTextFileSync(`${folder}/package.json`, `${JSON.stringify(PACKAGE, null, 2)}\n`);
  for (
    const name of ["README.md", "LICENSE", "scripts/npm/bin.cjs", "scripts/npm/fetch_deno.cjs"]
  ) {
    Deno.copyFileSync(`${checkout}/${name}`, `${folder}/${basename(name)}`);
  }
  Deno.mkdirSync(outDir, { recursive: true });
  const tar = new Deno.Command("tar", { args: ["-czf", tarball, "package"], cwd: staging });
  if (!(await tar.spawn().status).success) throw new Error(`Cannot write ${tarball}`);
  console.log(tarball);
} finally {
  Deno.removeSync(staging, { recursive: true });
}
