// Runs under Wine, and starts Windows programs for the tests. PowerShell works there only when a
// Windows program starts it with a hidden console, which is also how the hosts start it.

import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";

async function run({ program, args, stdin = [], ...options }) {
  const child = spawn(program, args, { windowsHide: true, timeout: 180_000, ...options });
  const exited = new Promise((resolve) => child.on("exit", resolve).on("error", () => resolve(-1)));
  child.stdin.on("error", () => {}).end(Uint8Array.from(stdin));
  // Like a host, this waits for the streams to close as well as for the exit.
  const [code, stdout, stderr] = await Promise.all([
    exited,
    text(child.stdout),
    text(child.stderr),
  ]);
  return { code, stdout, stderr };
}

Deno.serve({
  hostname: "127.0.0.1",
  port: 0,
  onListen: ({ port }) => console.log(JSON.stringify({ port, env: Deno.env.toObject() })),
}, async (request) => Response.json(await run(await request.json())));
