import { bundle, checkoutDir } from "../base/bundle.ts";
import { list, remove } from "../base/files.ts";
import { buildPage } from "../viewer/build.ts";

/** Each folder of the built program, and the entry points bundled into it. */
const BUNDLES = {
  turn: ["hooks/turn.ts"],
  display: ["hooks/display.ts"],
  buttons: ["hooks/buttons.ts"],
  upkeep: ["hooks/upkeep.ts"],
  alerts: ["hooks/alerts.ts"],
  cli: ["src/cli/main.ts"],
};

/** The bundles that a host waits for. */
const WAITED_FOR = ["turn", "display"];

/** The bundler leaves `require` undefined in a program that imports a file by a computed name. */
const REQUIRE = "const require=(name)=>process.getBuiltinModule(name);";

function adjustChunks(folder: string): void {
  for (const { name } of Deno.readDirSync(folder)) {
    const code = Deno.readTextFileSync(`${folder}/${name}`);
    // At start-up Deno reads every module that an `import("…")` names, needed or not. Hide them.
    const deferred = code.replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, "import(String($1))");
    const head = code.includes("Dynamic require of") ? REQUIRE : "";
    Deno.writeTextFileSync(`${folder}/${name}`, head + deferred);
  }
}

/** Claude Code loads no module that has an `import()`, so this one is not split. */
const MODULE = "src/hosts/claude-code/module/register.ts";

/**
 * Joins the chunks that an entry always needs into one, since Deno spends as long on another file
 * as on five kilobytes more. The bundler does so itself once every lazy part imports the entry,
 * which therefore must not `await` at its top level.
 */
async function joinChunks(folder: string, entry: string): Promise<void> {
  const split = `${folder}.split`;
  Deno.renameSync(folder, split);
  for (const name of list(split)) {
    if (name === entry || name.startsWith("chunk-")) continue;
    Deno.writeTextFileSync(`${split}/${name}`, `import "./${entry}";`, { append: true });
  }
  await bundle(folder, ["--code-splitting", `${split}/${entry}`]);
  remove(split);
}

/** Builds the whole program from the checkout into a folder that needs nothing else but Deno. */
export async function buildProgram(outDir: string): Promise<void> {
  // One at a time: the first run fetches the bundler, and a second would race it.
  for (const [name, entries] of Object.entries(BUNDLES)) {
    await bundle(`${outDir}/${name}`, ["--code-splitting", ...entries]);
    if (WAITED_FOR.includes(name)) await joinChunks(`${outDir}/${name}`, `${name}.js`);
    adjustChunks(`${outDir}/${name}`);
  }
  await bundle(`${outDir}/module`, [MODULE]);
  await buildPage(`${outDir}/cli`);
  for (const launcher of ["launcher.sh", "launcher.cmd"]) {
    Deno.copyFileSync(`${checkoutDir()}/hooks/${launcher}`, `${outDir}/${launcher}`);
  }
  // Stops Deno's search upward, where a package.json of the user's could make these CommonJS.
  Deno.writeTextFileSync(`${outDir}/package.json`, '{ "type": "module" }\n');
}
