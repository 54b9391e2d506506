// A throwaway Windows machine under Wine, with Deno, PowerShell, Claude Code and Codex on PATH.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, dirname } from "node:path";
import { tryReadText } from "../../src/base/files.ts";
import { parseJson } from "../../src/base/json.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { copyCheckout } from "../support/checkout.ts";
import { exec, ROOT } from "../support/home.ts";

const DEBIAN = Deno.realPathSync(`${ROOT}/.cache/windows/debian`);
const PROGRAMS = JSON.parse(Deno.readTextFileSync(`${DEBIAN}/programs/versions.json`));
const LINUX_ENV = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" };

export const USER = "Zoë O'Neil";
export const PROFILE = `C:\\users\\${USER}`;
export const CMD = "C:\\windows\\system32\\cmd.exe";

const program = (name, path) => `Z:\\programs\\${PROGRAMS[name]}\\${path}`;
export const DENO = program("deno", "deno.exe");
export const POWERSHELL = program("powershell", "pwsh.exe");
export const BASH = program("bash", "usr\\bin\\bash.exe");
export const NODE_FOLDER = program("node", "");
export const NPM_CACHE = `${DEBIAN}/programs/${PROGRAMS.npmCache}`;
export const CLAUDE = program("claude", "claude.exe");
export const CODEX = program("codex", "vendor\\x86_64-pc-windows-msvc\\bin\\codex.exe");

/** Runs a Linux program that must succeed. */
async function linux(name, args, options = {}) {
  const result = await exec(name, args, { env: LINUX_ENV, ...options });
  assert.equal(result.code, 0, `${name} ${args.join(" ")}\n${result.stderr}`);
}

/** The output of a Windows program that must succeed. */
export async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** Checks the working tree out as Git for Windows would, with its line-ending conversion on. */
export async function cloneForWindows(folder) {
  const cwd = copyCheckout(Deno.makeTempDirSync());
  await linux("git", ["init", "--quiet"], { cwd });
  await linux("git", ["add", "--all"], { cwd });
  const convert = ["-c", "core.autocrlf=true"];
  await linux("git", [...convert, "checkout-index", "--all", `--prefix=${folder}/`], { cwd });
}

/** Copies Wine's prepared folder. Its system files are linked, but Wine rewrites the registry. */
async function newPrefix() {
  const prefix = Deno.makeTempDirSync({ dir: `${DEBIAN}/tmp`, prefix: "prefix-" });
  await linux("sh", [
    "-c",
    'cp -al "$0/." "$1" && cp --remove-destination "$0"/*.reg "$1"',
    `${DEBIAN}/prefix`,
    prefix,
  ]);
  return prefix;
}

/** Wine has no network, so it gets this machine's packages and the bundler for Windows. */
async function fillDenoCache(cache) {
  const bundler = `${cache}/dl/${PROGRAMS.esbuild}-1/esbuild-win32-x64.exe`;
  cpSync(`${DEBIAN}/programs/${PROGRAMS.esbuild}/esbuild.exe`, bundler);
  await linux("cp", ["-r", `${Deno.env.get("DENO_DIR")}/npm`, cache]);
}

/** Starts the machine. Use with `await using`. */
export async function startWindows() {
  const prefix = await newPrefix();
  const enter = (...command) => [`/tmp/${basename(prefix)}`, ...command];
  /** Where a path on drive C: is on this machine. */
  const local = (path) => `${prefix}/drive_c/${path.slice(3).replaceAll("\\", "/")}`;
  const dir = local(PROFILE);
  Deno.mkdirSync(`${dir}/my project`);
  await fillDenoCache(`${dir}/AppData/Local/deno`);
  Deno.copyFileSync(`${ROOT}/tests/windows/runner.js`, local("C:\\runner.js"));
  const runner = new Deno.Command(`${ROOT}/tests/windows/enter.sh`, {
    args: enter(
      "env",
      "DENO_DISABLE_NODE_SHIM=1",
      "wine",
      DENO,
      "run",
      "-A",
      "--no-config",
      "C:\\runner.js",
    ),
    clearEnv: true,
    env: LINUX_ENV,
    stdin: "null",
    stdout: "null",
    stderr: "null",
  }).spawn();
  const { port, env: system } = await waitUntil(
    () => parseJson(tryReadText(local("C:\\runner.json")) ?? ""),
    { what: "Wine to start" },
  );
  const folders = [DENO, POWERSHELL, CLAUDE, CODEX].map((path) => path.replace(/\\[^\\]*$/, ""));
  const vars = {
    ...system,
    PATH: [system.PATH, ...folders, `${PROFILE}\\.local\\bin`].join(";"),
    NPM_CONFIG_REGISTRY: Deno.env.get("NPM_CONFIG_REGISTRY"),
    DENO_DISABLE_NODE_SHIM: undefined,
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };

  /** Runs a Windows program. `stdin` is text or bytes. */
  async function run(program, args, { stdin = "", env, ...options } = {}) {
    const bytes = typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin;
    const body = JSON.stringify({
      program,
      args,
      stdin: [...bytes],
      cwd: `${PROFILE}\\my project`,
      env: { ...vars, ...env },
      ...options,
    });
    return await (await fetch(`http://127.0.0.1:${port}`, { method: "POST", body })).json();
  }

  return {
    /** The user's profile, as a folder of this machine. */
    dir,
    project: `${PROFILE}\\my project`,
    state: `${dir}/.local/state/plain-speak`,
    vars,
    local,
    run,
    powershell: (line, options) =>
      run(POWERSHELL, ["-NoProfile", "-NonInteractive", "-Command", line], options),
    cmd: (line, options) =>
      run(CMD, ["/d", "/s", "/c", `"${line}"`], { windowsRawArguments: true, ...options }),
    read: (path) => Deno.readTextFileSync(`${dir}/${path}`),
    /** Writes a file in the profile. Anything but text becomes JSON. */
    write(path, content) {
      Deno.mkdirSync(dirname(`${dir}/${path}`), { recursive: true });
      const text = typeof content === "string" ? content : JSON.stringify(content);
      Deno.writeTextFileSync(`${dir}/${path}`, text);
    },
    /** Copies a script of this folder into the profile, and returns its path there. */
    script(name) {
      Deno.copyFileSync(`${ROOT}/tests/windows/${name}`, `${dir}/${name}`);
      return `${PROFILE}\\${name}`;
    },
    async [Symbol.asyncDispose]() {
      await exec(
        `${ROOT}/tests/windows/enter.sh`,
        enter("sh", "-c", "wineserver -k; wineserver -w"),
        { env: LINUX_ENV },
      );
      await runner.status;
      Deno.removeSync(prefix, { recursive: true });
    },
  };
}
