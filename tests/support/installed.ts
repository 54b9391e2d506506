import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, normalize } from "node:path";
import { buildProgram } from "../../src/install/build.ts";
import { lock } from "../../src/base/files.ts";
import { commandPath } from "../../src/install/command.ts";
import { decisionsFile, outputFiles } from "../../src/store/layout.ts";
import { readRecords } from "../../src/store/read.ts";
import { exec, tempHome } from "./home.ts";
import { IS_WINDOWS } from "./systems.ts";

/** The built program, made once for a whole run of scripts/test.ts, with a link to Deno in `bin`. */
export async function builtProgram() {
  const dir = `${tmpdir()}/plain-speak-built-${Deno.pid}`;
  using _held = await lock(`${dir}/lock`);
  if (!existsSync(`${dir}/bin`)) {
    await buildProgram(`${dir}/program`);
    Deno.mkdirSync(`${dir}/bin`);
    // On Windows, setup always copies Deno.
    if (!IS_WINDOWS) Deno.symlinkSync(Deno.execPath(), `${dir}/bin/deno`);
  }
  return dir;
}

/** The records under a state folder, one per id. */
export function recordsIn(root) {
  return {
    decisions: readRecords(decisionsFile(root)).records,
    outputs: outputFiles(root).flatMap((path) => readRecords(path).records),
  };
}

/** A throwaway home with the built program at hand. `install` is `install`'s arguments, or null. */
export async function installedHome({ install = ["--host", "claude-code"], ...options } = {}) {
  const built = await builtProgram();
  const home = tempHome(options);
  home.vars.PATH = `${built}/bin${delimiter}${home.vars.PATH}`;
  const run = (program, args, { env, ...options } = {}) =>
    exec(program, args, { env: { ...home.vars, ...env }, cwd: home.project, ...options });
  const installed = Object.assign(home, {
    data: `${home.dir}/.local/share/plain-speak`,
    /** Runs the built CLI, as a package would. */
    built: (args, more) =>
      run(
        Deno.execPath(),
        ["run", "-qA", "--no-config", `${built}/program/cli/main.js`, ...args],
        more,
      ),
    /** Runs the installed `plain-speak` command. */
    cli: (args, more) => run(normalize(commandPath(home.env)), args, more),
    /** Runs a command line as a host on Linux or macOS does. */
    sh: (command, more) => run("/bin/sh", ["-c", command], more),
    records: () => recordsIn(home.state),
  });
  if (install) {
    const { code, stderr } = await installed.built(["install", ...install]);
    assert.equal(code, 0, stderr);
  }
  return installed;
}
