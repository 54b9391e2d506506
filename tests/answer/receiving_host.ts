// A host that runs the plugins' real outbox receiver, in the test's own process.

import { dataDir } from "../../src/config/paths.ts";
import { nodeRuntime, watchOutbox } from "../../src/plugins/node.ts";
import { receiveMessages, startListening } from "../../src/plugins/outbox.ts";

/** Passes each message to `deliver`, unless `isFrozen` is set. Use with `await using`. */
export async function receivingHost(home, key, deliver) {
  const dataFolder = dataDir(home.env);
  Deno.mkdirSync(dataFolder, { recursive: true });
  const receiver = { runtime: nodeRuntime, dataFolder, windowId: "window", key };
  const watching = new AbortController();
  const checks = [];
  const handler = {
    isForThisWindow: () => true,
    deliver: async (message) => await deliver(message),
  };
  const host = {
    isFrozen: false,
    check: () => void (host.isFrozen || checks.push(receiveMessages(receiver, handler))),
    async [Symbol.asyncDispose]() {
      watching.abort();
      await Promise.all(checks);
    },
  };
  await startListening(receiver);
  await watchOutbox(dataFolder, { signal: watching.signal, onChange: host.check });
  return host;
}
