// Posts {"text": …} to a chat's webhook each time that an agent comes to need you.
// Run: plain-speak watch --json | WEBHOOK_URL=https://… deno run -NE examples/webhook.ts

import { env, stdin } from "node:process";
import { createInterface } from "node:readline";

/** To a chat, `<!channel>` and `@everyone` are more than text. */
function inert(text: string): string {
  return text.replace(/[<@]/g, "$&\u200b");
}

for await (const line of createInterface({ input: stdin })) {
  const { needsYou, initial, folder, tldr, status } = JSON.parse(line);
  if (!needsYou || initial) continue;
  // `title` and `summary` can hold a prompt, a command or a line of the reply, so they stay here.
  const text = inert(`${folder}: ${tldr ?? `needs you (${status})`}`);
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
