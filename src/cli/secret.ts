import { writeAll } from "../base/files.ts";
import { UsageError } from "./command.ts";

const CTRL_C = "\x03";
const BACKSPACES = "\x7f\b";

/** Reads a secret from stdin. At a terminal it asks for one line, and does not show it. */
export async function readSecret(question: string): Promise<string> {
  if (!Deno.stdin.isTerminal()) return await new Response(Deno.stdin.readable).text();
  Deno.stdin.setRaw(true);
  writeAll(Deno.stderr, question);
  try {
    const buffer = new Uint8Array(1024);
    let line = "";
    for (let count; (count = await Deno.stdin.read(buffer));) {
      for (const char of new TextDecoder().decode(buffer.subarray(0, count))) {
        if (char === CTRL_C) throw new UsageError("Nothing was changed");
        if (char === "\r" || char === "\n") return line;
        line = BACKSPACES.includes(char) ? line.slice(0, -1) : line + char;
      }
    }
    return line;
  } finally {
    Deno.stdin.setRaw(false);
    writeAll(Deno.stderr, "\n");
  }
}
