// Posts {"text": …} to a chat's webhook whenever an agent starts to need you.
// Run: plain-speak watch --json | WEBHOOK_URL=https://… deno run -NE examples/webhook.ts

import { env, stdin } from "node:process";
import { createInterface } from "node:readline";

/** Keeps `<!channel>` and `@everyone` from notifying the whole chat. */
function escapeMentions(text: string): string {
  return text.replace(/[<@]/g, "$&\u200b");
}

for await (const line of createInterface({ input: stdin })) {
  const { needsYou, initial, folder, tldr, status } = JSON.parse(line);
  if (!needsYou || initial) continue;
  // `title` and `summary` can hold a prompt, a command or a line of the reply, so they are not sent.
  const text = escapeMentions(`${folder}: ${tldr ?? `needs you (${status})`}`);
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text }),
    signal: AbortSignal.timeout(10_000),
  };
  const response = await fetch(env.WEBHOOK_URL!, request).catch(() => null);
  await response?.body?.cancel();
  if (!response?.ok) console.error(`Not posted (${response?.status ?? "no reply"}): ${text}`);
}
