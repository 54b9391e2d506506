// Runs as its own process, and passes our lines on to `codex app-server`. A line that starts with #
// is held back until our input ends, so it is sent even if Plain Speak is killed.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

/** How long the server gets to act on the held line before its input closes. */
const GRACE_MS = 2000;

// On Windows, npm's `codex` is a batch file, which needs the system's shell.
const server = spawn("codex app-server", {
  shell: true,
  windowsHide: true,
  stdio: ["pipe", "inherit", "ignore"],
});
server.on("exit", () => Deno.exit());
server.stdin.on("error", () => {});

let held = "";
for await (const line of createInterface(Readable.fromWeb(Deno.stdin.readable))) {
  if (line.startsWith("#")) held = `${line.slice(1)}\n`;
  else server.stdin.write(`${line}\n`);
}
server.stdin.write(held);
setTimeout(() => server.stdin.end(), held ? GRACE_MS : 0);
