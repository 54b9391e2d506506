// Large sets of Claude Code transcripts, made by repeating real ones with fresh ids.

import { fileURLToPath } from "node:url";
import { filesUnder } from "../src/hosts/shared/transcript/find.ts";
import { writeAll } from "../src/base/files.ts";

const IDS = /\b[0-9a-f]{8}(?=-[0-9a-f]{4}-[0-9a-f]{4}-)|(?<="(?:msg|req|toolu)_)\w{6}/g;
const FRESH = "<fresh>";

/** Public transcripts when they lie beside the checkout, else the captured fixtures. */
export function sampleFolder(): string {
  const at = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
  const shared = at("../../shared/transcripts/claude");
  try {
    Deno.statSync(shared);
    return shared;
  } catch {
    return at("../tests/fixtures/transcripts/claude-code");
  }
}

/** Copies of the samples, round after round, until they make up `bytes`. */
function* copies(samples: string, bytes: number): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  const texts = [...filesUnder(samples)].filter((path) => path.endsWith(".jsonl"))
    .map((path) =>
      `${Deno.readTextFileSync(path).trimEnd()}\n`.replace(IDS, `${FRESH}$&`).split(FRESH)
    );
  for (let round = 0, total = 0; total < bytes; round++) {
    for (const parts of texts) {
      const copy = encoder.encode(parts.join(round.toString(16).padStart(4, "0")));
      total += copy.length;
      yield copy;
    }
  }
}

/** Fills a home with session files. */
export function writeSessions(
  home: string,
  { samples, bytes }: { samples: string; bytes: number },
): void {
  const folder = `${home}/.claude/projects/-bench`;
  Deno.mkdirSync(folder, { recursive: true });
  let count = 0;
  for (const copy of copies(samples, bytes)) Deno.writeFileSync(`${folder}/${count++}.jsonl`, copy);
}

/** Writes one file that ends in a turn whose tool result is a line of `lineBytes`. */
export function writeOneFile(
  path: string,
  { samples, bytes, lineBytes }: { samples: string; bytes: number; lineBytes: number },
): void {
  using file = Deno.createSync(path);
  for (const copy of copies(samples, bytes - lineBytes)) writeAll(file, copy);
  const rows = [
    { type: "user", message: { content: "Read the log." } },
    {
      type: "user",
      message: { content: [{ type: "tool_result", content: "x".repeat(lineBytes) }] },
    },
    { type: "assistant", message: { content: [{ type: "text", text: "It is long." }] } },
  ];
  for (const row of rows) writeAll(file, `${JSON.stringify(row)}\n`);
}
