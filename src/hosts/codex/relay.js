// Runs as its own process, and passes our lines on to `codex app-server`. A line that starts with #
// is held back until our input ends, so it is sent even if Plain Speak is killed.

import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";

/** How long the server gets to act on the held line before its input closes. */
const GRACE_MS = 2000;

// On Windows, npm's `codex` is a batch file, which needs the system's shell.
const server = spawn("codex app-server", { shell: true, windowsHide: true });
server.on("close", () => process.exit());
server.stdin.on("error", () => {});
server.stderr.resume();
// The server's output is read to its end, even when nobody reads ours any more.
process.stdout.on("error", () => {});
server.stdout.on("data", (chunk) => process.stdout.write(chunk));

let held = "";
for await (const line of createInterface(process.stdin)) {
  if (line.startsWith("#")) held = `${line.slice(1)}\n`;
  else server.stdin.write(`${line}\n`);
}
server.stdin.write(held);
setTimeout(() => server.stdin.end(), held ? GRACE_MS : 0);
