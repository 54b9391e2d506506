import { writeAll } from "../base/files.ts";
import { UsageError } from "./command.ts";

const CTRL_C = "\x03";
const BACKSPACES = "\x7f\b";

interface Limit {
  bytes: number;
  /** The refusal for a longer input. */
  message: string;
}

/** Reads all of stdin. It is UTF-8, or UTF-16 with a byte-order mark, which PowerShell writes. */
export async function readStdinBytes(
  limit: Limit,
): Promise<{ bytes: Uint8Array; encoding: string }> {
  const chunks = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    chunks.push(chunk);
    if ((size += chunk.length) > limit.bytes) throw new UsageError(limit.message);
  }
  const bytes = await new Blob(chunks).bytes();
  return { bytes, encoding: bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8" };
}

/** Reads the user's own words from stdin, and refuses bytes that are not valid text. */
export async function readStdin(limit: Limit): Promise<string> {
  const { bytes, encoding } = await readStdinBytes(limit);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new UsageError("The text on stdin is not UTF-8. Save it as UTF-8 and try again");
  }
}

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
