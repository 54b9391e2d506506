// What the launcher sees of its host's process, through /proc and, as on macOS, through `ps`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { hostProcess, isAtScreen } from "../../../src/hosts/shared/hook/host_process.ts";
import { envOf } from "../../support/adapters.ts";
import { exec, ROOT, tempHome } from "../../support/home.ts";
import { endProcesses } from "../harness/processes.ts";
import { Terminal } from "../harness/terminal.ts";
import { waitUntil } from "../harness/wait.ts";

/** Runs a hook as hosts do, below two shells and with no PATH. */
const HOST = `
if (Deno.env.get("RAW")) Deno.stdin.setRaw(true);
const args = ["-c", "/bin/sh -c '/bin/sh ../hook " + Deno.env.get("ID") + " prompt || true' || true"];
new Deno.Command("/bin/bash", { args, env: { PATH: "" } }).outputSync();`;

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
  ["a host that has a sign of its own", { id: "codex", raw: true }, null],
];

async function seenBy(proc, { id, raw, piped, args = [] }) {
  using home = tempHome();
  Deno.chmodSync(home.write("deno", RECORDER), 0o755);
  const launcher = Deno.readTextFileSync(`${ROOT}/hooks/launcher.sh`)
    .replace(/@(DATA|PROGRAM)@/g, home.dir).replace("@DENO@", `${home.dir}/deno`);
  home.write("hook", launcher.replaceAll("/proc/", proc));
  const command = ["run", "-A", "--no-config", home.write("host.js", HOST), ...args];
  const env = { ...home.vars, ID: id, RAW: raw ? "1" : "" };
  const place = { env, cwd: home.project, socket: `${home.dir}/tmux`, columns: 80, rows: 24 };
  try {
    if (piped) await exec(Deno.execPath(), command, place);
    else await new Terminal(place).start([Deno.execPath(), ...command]);
    await waitUntil(() => existsSync(`${home.dir}/seen`), { timeoutMs: 30_000 });
  } finally {
    await endProcesses(home.dir);
  }
  const pairs = home.read("seen").split("\0").map((pair) => pair.split(/=([^]*)/));
  return hostProcess(envOf(Object.fromEntries(pairs)));
}

for (const [way, proc] of [["/proc", "/proc/"], ["ps", "/no-such-folder/"]]) {
  Deno.test(`the launcher sees who is reading through ${way}`, async () => {
    for (const [name, host, expected] of CASES) {
      assert.equal(isAtScreen(await seenBy(proc, host)), expected, name);
    }
  });
}
