// Stands in for our code inside a host: it says that it listens, and takes letters when told to.

import { existsSync } from "node:fs";
import { readJson, writeJson } from "../../src/base/files.ts";
import { mailboxOf } from "../../src/hosts/shared/outbox/letter.ts";
import { waitUntil } from "../e2e/harness/wait.ts";

export function standIn(home, key) {
  const mailbox = mailboxOf(home.env, key);
  writeJson(mailbox.listening, "");
  const hasLetter = () => existsSync(mailbox.letter);
  const arrival = () => waitUntil(hasLetter, { what: "a letter" });
  return {
    mailbox,
    hasLetter,
    arrival,
    /** Waits for a letter and takes it. */
    async take() {
      await arrival();
      Deno.renameSync(mailbox.letter, mailbox.taken);
      const { id, text } = readJson(mailbox.taken);
      return { text, reply: (receipt) => writeJson(mailbox.reply, { id, receipt }) };
    },
  };
}
