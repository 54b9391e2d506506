import { bundle, checkoutDir } from "../base/bundle.ts";
import { list, remove, rename } from "../base/files.ts";
import { buildPage } from "../viewer/build.ts";
import { ENTRY_POINTS, fillLauncher } from "./entry_points.ts";

/** Each folder of the built program that is split into chunks, and its source. */
const BUNDLES = {
  ...Object.fromEntries(Object.keys(ENTRY_POINTS).map((name) => [name, `hooks/${name}.ts`])),
  cli: "src/cli/main.ts",
};

/** For each bundle whose startup time matters, the part that runs most often. */
const BUSIEST: Record<string, string> = { turn: "turn", display: "display", cli: "inbox" };

/** The bundler leaves `require` undefined in a program that imports a file by a computed name. */
const REQUIRE = "const require=(name)=>process.getBuiltinModule(name);";

/** In other programs it defines `require` with node:module, which is slow to load. */
const CREATE_REQUIRE = /import\{createRequire as (\w+)\} from "node:module";/;

function adjustChunks(folder: string): void {
  for (const { name } of Deno.readDirSync(folder)) {
    const code = Deno.readTextFileSync(`${folder}/${name}`);
    // At start-up Deno reads every module that an `import("…")` names, needed or not. Hide them.
    const deferred = code.replace(/\bimport\(("\.\/[\w.-]+\.js")\)/g, "import(String($1))");
    const head = code.includes("Dynamic require of") ? REQUIRE : "";
    const lean = deferred.replace(
      CREATE_REQUIRE,
      "const $1=()=>(name)=>process.getBuiltinModule(name);",
    );
    Deno.writeTextFileSync(`${folder}/${name}`, head + lean);
  }
}

/** Claude Code loads no module that has an `import()`, so this one is not split. */
const MODULE = "src/plugins/claude-code/register.ts";

/**
 * Merges the chunks that one part needs into one file. Without this, a hook takes about 6% more CPU
 * time and `inbox` 8% more. The bundler merges them if every lazy part imports that part, so this
 * adds those imports and bundles again. That part must not `await` at its top level.
 */
async function joinChunks(folder: string, part: string): Promise<void> {
  const split = `${folder}.split`;
  rename(folder, split);
  const parts = list(split).filter((name) => !name.startsWith("chunk-"));
  // The bundler adds a hash to the name of each lazy part.
  const entry = parts.find((name) => !name.includes("-"));
  const busiest = parts.find((name) => name.split(/[-.]/)[0] === part);
  for (const name of parts.filter((name) => name !== entry && name !== busiest)) {
    Deno.writeTextFileSync(`${split}/${name}`, `import "./${busiest}";`, { append: true });
  }
  await bundle(folder, ["--code-splitting", `${split}/${entry}`]);
  remove(split);
}

/** Builds the whole program from the checkout into a folder that needs nothing else but Deno. */
export async function buildProgram(outDir: string): Promise<void> {
  // One at a time, because the first run downloads the bundler.
  for (const [name, source] of Object.entries(BUNDLES)) {
    await bundle(`${outDir}/${name}`, ["--code-splitting", source]);
    if (BUSIEST[name]) await joinChunks(`${outDir}/${name}`, BUSIEST[name]);
    adjustChunks(`${outDir}/${name}`);
  }
  await bundle(`${outDir}/module`, [MODULE]);
  await bundle(`${outDir}/opencode`, ["src/plugins/opencode/plugin.ts"]);
  await bundle(`${outDir}/copilot`, ["src/plugins/copilot/extension.ts"]);
  await bundle(`${outDir}/windows`, ["hooks/windows_host.ts", "hooks/windows_detach.ts"]);
  await buildPage(`${outDir}/cli`);
  for (const launcher of ["launcher.sh", "launcher.cmd"]) {
    const template = Deno.readTextFileSync(`${checkoutDir()}/hooks/${launcher}`);
    Deno.writeTextFileSync(`${outDir}/${launcher}`, fillLauncher(template));
  }
  // Otherwise a package.json in a parent folder could make Deno load these as CommonJS.
  Deno.writeTextFileSync(`${outDir}/package.json`, '{ "type": "module" }\n');
}
