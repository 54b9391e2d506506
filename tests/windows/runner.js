// Runs under Wine, and starts Windows programs for the tests.

import { spawnSync } from "node:child_process";

async function run({ program, stdin, timeoutMs = 400_000, ...options }) {
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const signal = AbortSignal.timeout(timeoutMs);
  const child = new Deno.Command(program, { clearEnv: true, signal, ...streams, ...options })
    .spawn();
  new Blob([Uint8Array.from(stdin)]).stream().pipeTo(child.stdin).catch(() => {});
  // Like a host, this waits for the streams to close as well as for the exit.
  const { code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

if (Deno.args.length) {
  Deno.serve({
    hostname: "127.0.0.1",
    port: 0,
    onListen: ({ port }) =>
      Deno.writeTextFileSync(Deno.args[0], JSON.stringify({ port, env: Deno.env.toObject() })),
    onError: (error) => Response.json({ code: -1, stdout: "", stderr: String(error) }),
  }, async (request) => Response.json(await run(await request.json())));
} else {
  // PowerShell needs a console under Wine, so this starts itself again with a hidden one.
  const args = ["run", "-A", import.meta.filename, "C:\\runner.json"];
  spawnSync(Deno.execPath(), args, { windowsHide: true, stdio: "ignore" });
}
