// Runs under Wine, in place of a Codex window, which Wine cannot draw reliably. Like an editor, it
// starts Codex's app server, sends one prompt, and keeps the thread open until a file appears.
// Given a port, the server listens there, and so takes other clients as Codex's daemon does.

import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

const [closeFile, port] = Deno.args;
const address = `ws://127.0.0.1:${port}`;
const args = ["app-server", ...port ? ["--listen", address] : []];
const streams = { stdin: "piped", stdout: "piped", stderr: "null" };
const server = new Deno.Command("codex", { args, ...streams }).spawn();
setInterval(() => existsSync(closeFile) && server.kill(), 200);
server.status.then(() => Deno.exit());

function overPipes(onMessage) {
  const input = server.stdin.getWriter();
  createInterface(Readable.fromWeb(server.stdout)).on("line", onMessage);
  return (text) => input.write(new TextEncoder().encode(`${text}\n`));
}

async function overPort(onMessage) {
  const socket = new WebSocket(address);
  socket.onmessage = ({ data }) => onMessage(data);
  await new Promise((resolve) => socket.onopen = socket.onerror = resolve);
  if (socket.readyState === WebSocket.OPEN) return (text) => socket.send(text);
  await new Promise((resolve) => setTimeout(resolve, 200));
  return await overPort(onMessage);
}

const send = await (port ? overPort : overPipes)((message) => {
  const { id, result } = JSON.parse(message);
  if (!result) return;
  if (id === 1) {
    const asking = { approvalPolicy: "untrusted" };
    call(2, "thread/start", { cwd: Deno.cwd(), threadSource: "user", ...asking });
  }
  if (id === 2) {
    call(3, "turn/start", { threadId: result.thread.id, input: [{ type: "text", text: "Go" }] });
  }
});
const call = (id, method, params) => send(JSON.stringify({ id, method, params }));
call(1, "initialize", { clientInfo: { name: "zed", version: "1" } });
