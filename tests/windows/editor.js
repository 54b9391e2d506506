// Runs under Wine, in place of a Codex window, which Wine cannot draw reliably. Like an editor, it
// starts Codex's app server, sends one prompt, and keeps the thread open until a file appears.

import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

const streams = { stdin: "piped", stdout: "piped", stderr: "null" };
const server = new Deno.Command("codex", { args: ["app-server"], ...streams }).spawn();
const input = server.stdin.getWriter();
const send = (id, method, params) =>
  input.write(new TextEncoder().encode(`${JSON.stringify({ id, method, params })}\n`));
const timer = setInterval(() => existsSync(Deno.args[0]) && server.kill(), 200);

send(1, "initialize", { clientInfo: { name: "zed", version: "1" } });
for await (const line of createInterface(Readable.fromWeb(server.stdout))) {
  const { id, result } = JSON.parse(line);
  if (id === 1) send(2, "thread/start", { cwd: Deno.cwd(), threadSource: "user" });
  if (id === 2) {
    send(3, "turn/start", { threadId: result.thread.id, input: [{ type: "text", text: "Go" }] });
  }
}
clearInterval(timer);
