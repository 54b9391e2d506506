// What the launcher sees of its host's process, through /proc and, as on macOS, through `ps`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { hasReader, hostProcess } from "../../../src/hosts/shared/hook/host_process.ts";
import { fillLauncher } from "../../../src/install/entry_points.ts";
import { platform } from "../../../src/platform/mod.ts";
import { callingWindow } from "../../../src/session/track.ts";
import { envOf } from "../../support/adapters.ts";
import { exec, ROOT, tempHome } from "../../support/home.ts";
import { endProcesses } from "../harness/processes.ts";
import { Terminal } from "../harness/terminal.ts";
import { waitUntil } from "../harness/wait.ts";

/** Runs a hook as hosts do, below two shells and with no PATH. */
const HOST = `
if (Deno.env.get("RAW")) Deno.stdin.setRaw(true);
await new Promise((resolve) => setTimeout(resolve, Number(Deno.env.get("AGE_MS"))));
const args = ["-c", "/bin/sh -c '/bin/sh ../hook " + Deno.env.get("ID") + " prompt || true' || true"];
new Deno.Command("/bin/bash", { args, env: { PATH: "" } }).outputSync();
if (Deno.stdin.isTerminal()) await Deno.stdin.read(new Uint8Array(1));`;

/** Devin's screen, or an editor: it starts `devin acp` over pipes, and that runs the hook. */
const FRONT_END = `
if (Deno.env.get("RAW")) Deno.stdin.setRaw(true);
const args = ["run", "-A", "--no-config", "--ext=js", "../agent/devin", "acp"];
new Deno.Command(Deno.execPath(), { args, env: { RAW: "" } }).outputSync();`;

/** Stands in for Deno, and keeps what it was given. */
const RECORDER =
  `#!/bin/sh\n/usr/bin/env -0 >"$HOME/seen.tmp" && /bin/mv "$HOME/seen.tmp" "$HOME/seen"\n`;

const CASES = [
  ["a screen", { id: "gemini", raw: true, args: ["-i", "is mkdir -p safe\n-p\nor not"] }, true],
  ["a prompt flag", { id: "copilot", raw: true, args: ["-p", "hello"] }, false],
  ["pipes", { id: "qwen", piped: true }, false],
  [
    "a very long prompt",
    { id: "qwen", piped: true, args: Array(3).fill("x".repeat(99_000)) },
    false,
  ],
  ["a screen that hides its arguments", { id: "kimi", raw: true }, true],
  ["a terminal left in line mode", { id: "kimi" }, false],
  ["a host that has a sign of its own", { id: "claude-code", raw: true }, null],
];

async function seenBy(proc, { id, raw, piped, frontEnd, ageMs = 0, args = [] }) {
  using home = tempHome();
  Deno.chmodSync(home.write("deno", RECORDER), 0o755);
  const launcher = fillLauncher(Deno.readTextFileSync(`${ROOT}/hooks/launcher.sh`))
    .replace(/@(DATA|PROGRAM)@/g, home.dir).replace("@DENO@", `${home.dir}/deno`);
  home.write("hook", launcher.replaceAll("/proc/", proc));
  home.write("agent/devin", HOST);
  const program = `${home.dir}/${frontEnd ?? "node"}`;
  Deno.symlinkSync(Deno.execPath(), program);
  const script = home.write("host.js", frontEnd ? FRONT_END : HOST);
  const command = ["run", "-A", "--no-config", script, ...args];
  const env = { ...home.vars, ID: id, RAW: raw ? "1" : "", AGE_MS: `${ageMs}` };
  const place = { env, cwd: home.project, socket: `${home.dir}/tmux`, columns: 80, rows: 24 };
  try {
    if (piped) await exec(program, command, place);
    else await new Terminal(place).start([program, ...command]);
    await waitUntil(() => existsSync(`${home.dir}/seen`));
    const pairs = home.read("seen").split("\0").map((pair) => pair.split(/=([^]*)/));
    const seen = envOf(Object.fromEntries(pairs));
    const window = callingWindow(seen);
    return { ...hostProcess(seen), window, wasOpen: window && platform.isRecordedAlive(window) };
  } finally {
    await endProcesses(home.dir);
  }
}

for (const [way, proc] of [["/proc", "/proc/"], ["ps", "/no-such-folder/"]]) {
  Deno.test(`the launcher sees who is reading through ${way}`, async () => {
    for (const [name, host, expected] of CASES) {
      assert.equal(hasReader(await seenBy(proc, host), host.id), expected, name);
    }
    const devin = (host) => seenBy(proc, { id: "devin", frontEnd: "devin", ...host });
    assert.equal((await devin({ raw: true })).terminal, true);
    assert.ok((await devin({ args: ["-p", "hello"] })).args.includes("-p"));
    assert.ok((await devin({ frontEnd: "zed", piped: true })).args.includes("acp"));
  });

  Deno.test(`the launcher names a window through ${way}, and its end is seen`, async () => {
    for (const id of ["gemini", "codex", "opencode"]) {
      const { window, wasOpen } = await seenBy(proc, { id, raw: true, ageMs: 2100 });
      assert.equal(wasOpen, true, id);
      await waitUntil(() => platform.isRecordedAlive(window) === false, {
        what: "the window to be gone",
      });
    }
    assert.equal((await seenBy(proc, { id: "gemini", piped: true })).window, null);
  });
}
