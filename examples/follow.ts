// A viewer in a few lines: a board with the newest card of each session.
// Run: plain-speak tail --follow --json | deno run examples/follow.ts

import { stdin } from "node:process";
import { createInterface } from "node:readline";
import type { Result } from "../mod.ts";

const board = new Map<string, string>();

for await (const line of createInterface({ input: stdin })) {
  const { host, session, pending, card, reply }: Result & Record<string, unknown> = JSON.parse(
    line,
  );
  // Lines come oldest first, so a repaired card replaces the reply that was waiting for it.
  const summary = card?.tldr ?? (pending ? "(card on its way)" : reply.split("\n")[0]);
  // Notes hold what fits no other field, such as "I still need your key", so always show them.
  const lines = [`${card?.action?.label ?? "Replied"}: ${summary}`, ...card?.notes ?? []];
  board.set(`${host}/${session}`, lines.join("\n  "));
  console.clear();
  for (const [name, text] of board) console.log(`${name}  ${text}`);
}
