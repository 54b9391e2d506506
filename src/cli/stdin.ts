import { UsageError } from "./command.ts";

/** Reads all of stdin as UTF-8, or as UTF-16 with a byte-order mark, which PowerShell writes. */
export async function readStdin(limit: { bytes: number; message: string }): Promise<string> {
  const chunks = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    chunks.push(chunk);
    if ((size += chunk.length) > limit.bytes) throw new UsageError(limit.message);
  }
  const bytes = await new Blob(chunks).bytes();
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new UsageError("The text on stdin is not UTF-8. Save it as UTF-8 and try again");
  }
}
