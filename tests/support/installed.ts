import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, normalize } from "node:path";
import { uninstalledFile } from "../../src/alerts/files.ts";
import { buildProgram } from "../../src/install/build.ts";
import { lock } from "../../src/base/files.ts";
import { commandPath } from "../../src/install/command.ts";
import { findOnPath } from "../../src/install/detect.ts";
import { installerFor } from "../../src/platform/install/mod.ts";
import { decisionsFile, outputFiles } from "../../src/store/layout.ts";
import { readRecords } from "../../src/store/read.ts";
import { exec, forThisSystem, tempHome } from "./home.ts";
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

function shellFor(command) {
  const find = (program) => findOnPath(Deno.env, program)[0];
  return installerFor().hostShell(command, { shell: "powershell", env: Deno.env, find });
}

/** A throwaway home with the built program at hand. `install` is `install`'s arguments, or null. */
export async function installedHome({ install = ["--host", "claude-code"], ...options } = {}) {
  const built = await builtProgram();
  const home = tempHome(options);
  home.vars.PATH = `${built}/bin${delimiter}${home.vars.PATH}`;
  const run = (program, args, { env, ...options } = {}) =>
    exec(program, args, { env: { ...home.vars, ...env }, cwd: home.project, ...options });
  const data = `${home.dir}/.local/share/plain-speak`;
  const removeHome = home[Symbol.dispose];
  const installed = Object.assign(home, {
    data,
    /** Runs the built CLI, as a package would. */
    built: (args, more) =>
      run(
        Deno.execPath(),
        ["run", "-qA", "--no-config", `${built}/program/cli/main.js`, ...args],
        more,
      ),
    /** Runs the installed `plain-speak` command. */
    cli: (args, more) => run(normalize(commandPath(home.env)), args, more),
    /** Runs a hook's command as a host does: in sh, or on Windows in PowerShell. */
    sh(command, more) {
      const { program, args } = shellFor(command);
      return run(program, args, more);
    },
    /** Starts a hook's command, and leaves its input open. */
    spawn(command, { env, ...options } = {}) {
      const { program, args } = shellFor(command);
      const streams = { stdin: "piped", stdout: "piped" };
      const vars = { clearEnv: true, env: forThisSystem({ ...home.vars, ...env }) };
      return new Deno.Command(program, { args, ...streams, ...vars, ...options }).spawn();
    },
    records: () => recordsIn(home.state),
    [Symbol.dispose]() {
      // This ends any alerts process, which would keep Windows from deleting the home.
      if (existsSync(data)) Deno.writeTextFileSync(uninstalledFile(data), "");
      removeHome();
    },
  });
  if (install) {
    const { code, stderr } = await installed.built(["install", ...install]);
    assert.equal(code, 0, stderr);
  }
  return installed;
}
