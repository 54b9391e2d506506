import assert from "node:assert/strict";
import { PressListener } from "../../src/alerts/presses.ts";
import { waitUntil } from "../e2e/harness/wait.ts";

Deno.test("a stored press is missed, and so is one that arrives after a sleep", async () => {
  let stream;
  const emit = (event) => stream.enqueue(new TextEncoder().encode(`${JSON.stringify(event)}\n`));
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    if (url.includes("poll=1")) return new Response('{"message":"stored"}\n');
    const start = (controller) => (stream = controller, emit({ event: "open", time: 1000 }));
    return new Response(new ReadableStream({ start }));
  });
  const stopped = new AbortController();
  using _stop = { [Symbol.dispose]: () => stopped.abort() };
  const presses = [];
  // The two clocks need not agree.
  let now = 5_000_000;
  const listener = new PressListener({
    topic: { server: `http://127.0.0.1:${server.addr.port}`, name: "hush", authorization: null },
    signal: stopped.signal,
    wallClock: () => now,
    hasButtons: () => true,
    onPress: ({ token, isMissed }) => presses.push([token, isMissed]),
    onStatus() {},
  });
  assert.ok(await listener.connect());
  now += 600_000;
  emit({ event: "message", time: 1600, message: "live" });
  await waitUntil(() => presses.length === 2);
  now += 600_000;
  emit({ event: "message", time: 1700, message: "asleep" });
  await waitUntil(() => presses.length === 3);
  assert.deepEqual(presses, [["stored", true], ["live", false], ["asleep", true]]);
});
