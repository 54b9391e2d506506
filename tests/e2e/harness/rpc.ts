import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Agent } from "./agent.ts";
import type { Json } from "./types.ts";
import { waitUntil } from "./wait.ts";

/** Drives a CLI as an editor or a script does, with JSON-RPC on its pipes. The agent ends it. */
export function startRpc({ home }: Agent, command: string[]) {
  const child = new Deno.Command("/usr/bin/env", {
    args: command,
    env: home.vars,
    cwd: home.project,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const writer = child.stdin.getWriter();
  const received: Json[] = [];
  createInterface({ input: Readable.from(child.stdout) })
    .on("line", (line) => line.startsWith("{") && received.push(JSON.parse(line)));
  let calls = 0;

  async function waitFor(matches: (message: Json) => boolean): Promise<Json> {
    await waitUntil(() => received.some(matches), { explain: () => JSON.stringify(received) });
    return received.find(matches);
  }

  async function call(method: string, params: Json): Promise<Json> {
    const id = `call-${++calls}`;
    await writer.write(
      new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`),
    );
    const { result, error } = await waitFor((message) => message.id === id);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }

  return { call, waitFor, received };
}
