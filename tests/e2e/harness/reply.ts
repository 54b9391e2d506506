import { pause } from "../../../src/base/time.ts";
import type { Answer, Driver, Events, Json, Reply } from "./types.ts";

/** Some hosts garble only a reply that comes in several chunks. */
const CHUNKS = 5;
const PAUSE_MS = 20;

export function toAnswer(
  { text = "", shell, tool, cut }: Exclude<Reply, string>,
  driver: Driver,
): Answer {
  const id = crypto.randomUUID().replaceAll("-", "");
  const calls = shell === undefined ? [tool ?? []].flat() : [driver.shellCall(shell)];
  return {
    id,
    chunks: typeof text === "string" ? split(text) : text,
    calls: calls.map((call, index) => ({ ...call, id: `${id}${index}` })),
    cut,
  };
}

function split(text: string): string[] {
  const characters = Array.from(text);
  const size = Math.ceil(characters.length / CHUNKS);
  return Array.from(
    { length: CHUNKS },
    (_, i) => characters.slice(i * size, (i + 1) * size).join(""),
  )
    .filter(Boolean);
}

interface StreamOptions {
  pauseMs?: number;
  hang?: boolean;
  signal: AbortSignal;
  onEnd(): void;
}

/** Sends the events as server-sent events, until they end or the client goes away. */
export function eventStream(events: Events, options: StreamOptions): Response {
  const { pauseMs = PAUSE_MS, hang, signal, onEnd } = options;
  let cancelled = false;
  const isOpen = () => !cancelled && !signal.aborted;

  async function play(controller: ReadableStreamDefaultController<Uint8Array>) {
    const send = (event: Json) => isOpen() && controller.enqueue(encode(event));
    events.opening.forEach(send);
    for (const chunk of events.chunks) {
      send(chunk);
      if (isOpen()) await pause(pauseMs);
    }
    while (hang && isOpen()) await pause(PAUSE_MS);
    events.closing.forEach(send);
    if (!cancelled) controller.close();
  }

  const body = new ReadableStream({
    start: (controller) => void play(controller).finally(onEnd),
    cancel: () => void (cancelled = true),
  });
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function encode(event: Json): Uint8Array {
  const name = event.type ? `event: ${event.type}\n` : "";
  const data = typeof event === "string" ? event : JSON.stringify(event);
  return new TextEncoder().encode(`${name}data: ${data}\n\n`);
}
