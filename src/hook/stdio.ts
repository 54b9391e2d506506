import { objectOf, parseJson, type Payload } from "../base/json.ts";
import { writeAll } from "../base/files.ts";

/** Some hosts send the whole conversation. An event with a larger payload is ignored. */
const MAX_PAYLOAD_BYTES = 128 * 1024 * 1024;
/** How long to wait for more input while stdin is open. */
const STDIN_TIMEOUT_MS = 4000;

/** A shell that passes the payload on may add a byte-order mark to the host's own. */
function parseWhole(text: string): Payload | null {
  const json = parseJson(text.trimStart());
  return json === null ? null : objectOf(json);
}

async function readSome(buffer: Uint8Array): Promise<number | null> {
  const silence = new Promise<null>((resolve) => {
    AbortSignal.timeout(STDIN_TIMEOUT_MS).onabort = () => resolve(null);
  });
  return await Promise.race([Deno.stdin.read(buffer), silence]);
}

/** Reads the payload, stopping as soon as it is whole: a host may leave stdin open. */
export async function readPayload(): Promise<Payload | null> {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(256 * 1024);
  let text = "";
  for (let count; text.length < MAX_PAYLOAD_BYTES && (count = await readSome(buffer));) {
    const chunk = decoder.decode(buffer.subarray(0, count), { stream: true });
    text += chunk;
    const payload = chunk.trimEnd().endsWith("}") ? parseWhole(text) : null;
    if (payload) return payload;
  }
  if (text.trim()) throw new SyntaxError("bad payload");
  return null;
}

/** Prints JSON, one line for each item of a list. It is ASCII, since Windows shells may recode. */
export function printOutput(output: object): void {
  const lines = [output].flat().map((line) => `${JSON.stringify(line)}\n`).join("");
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeAll(Deno.stdout, lines.replace(/[^ -~\n]/g, escape));
}
