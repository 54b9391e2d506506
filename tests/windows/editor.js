// Runs under Wine, in place of a Codex window, which Wine cannot draw reliably. Like an editor, it
// starts Codex's app server, sends one prompt, and keeps the thread open until a file appears.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";

const server = spawn("codex", ["app-server"], { stdio: ["pipe", "pipe", "ignore"] });
const send = (id, method, params) =>
  server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
setInterval(() => existsSync(Deno.args[0]) && server.kill(), 200).unref();

send(1, "initialize", { clientInfo: { name: "zed", version: "1" } });
for await (const line of createInterface(server.stdout)) {
  const { id, result } = JSON.parse(line);
  if (id === 1) send(2, "thread/start", { cwd: Deno.cwd(), threadSource: "user" });
  if (id === 2) {
    send(3, "turn/start", { threadId: result.thread.id, input: [{ type: "text", text: "Go" }] });
  }
}
