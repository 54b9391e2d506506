// Stands in for our plugin inside a host. It listens, and takes a message when told to.

import { list, readJson, writeJson } from "../../src/base/files.ts";
import { dataDir } from "../../src/config/paths.ts";
import * as protocol from "../../src/hosts/shared/outbox/protocol.ts";
import { waitUntil } from "../e2e/harness/wait.ts";

export function standIn(home, key) {
  const prefix = protocol.sessionPrefix(key);
  const outbox = protocol.outboxFolder(dataDir(home.env));
  writeJson(`${protocol.listeningFolder(dataDir(home.env))}/${prefix}window`, "");
  const waitingFile = () =>
    list(outbox).filter((name) => name.startsWith(prefix) && name.endsWith(protocol.WAITING))
      .map((name) => `${outbox}/${name}`)[0];
  /** Waits for a message, and returns its file. */
  const arrival = () => waitUntil(waitingFile, { what: "a message" });
  return {
    hasMessage: () => waitingFile() !== undefined,
    arrival,
    /** Waits for a message and takes it. */
    async take() {
      const file = await arrival();
      const taken = protocol.claimFile(file.slice(0, -protocol.WAITING.length), "window");
      writeJson(taken, {});
      const message = readJson(file);
      Deno.removeSync(file);
      const reply = (outcome) => writeJson(taken, { outcome });
      return { ...message, text: message.response.text, reply };
    },
  };
}
