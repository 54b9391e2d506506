import assert from "node:assert/strict";
import { storeUsage } from "../../bench/usage.ts";
import { installedHome } from "../support/installed.ts";
import { Terminal } from "./harness/terminal.ts";

Deno.test("log and tail show the newest 20 at a terminal, and everything in a pipe", async () => {
  using home = await installedHome();
  storeUsage(home.dir, home.state, { sessions: 3, repliesPerSession: 9 });
  const options = { socket: `${home.dir}/tmux`, cwd: home.project, env: home.vars };
  const terminal = new Terminal({ ...options, columns: 100, rows: 24 });
  const calls = ["log", "log --limit all", "log | cat", "tail", "tail --limit 25", "tail | cat"];
  const script = calls.map((call) => `"$HOME/.local/bin/plain-speak" ${call}; echo ===`).join("\n");
  await terminal.startAndKeepOpen(["sh", "-c", script]);
  try {
    const outputs = (await terminal.waitForOutput()).split("===").slice(0, -1);
    const counts = outputs.map((output) => output.match(/ claude-code /g).length);
    assert.deepEqual(counts, [20, 27, 27, 20, 25, 27]);
    const hints = outputs.map((output) => output.includes("These are the newest 20"));
    assert.deepEqual(hints, [true, false, false, true, false, false]);
  } finally {
    await home.sh('tmux -S "$HOME/tmux" kill-server');
  }
});
