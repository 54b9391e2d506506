// An installed home whose sessions are played through the real hooks.

import assert from "node:assert/strict";
import { isAlerting } from "../../../src/alerts/files.ts";
import { ATTENDED, claudeSession } from "../../support/claude.ts";
import { exec } from "../../support/home.ts";
import { installedHome } from "../../support/installed.ts";
import { carded } from "../../viewer/seed.ts";
import { alertProcesses, endProcesses } from "../harness/processes.ts";
import { waitUntil } from "../harness/wait.ts";

export const UNCHECKED = { sanitizeOps: false, sanitizeResources: false };

export function card(tldr, fields) {
  const questions = "1. Send them?\n   - A. Yes\n   - B. No";
  const usual = {
    latest: "Wanted refunds",
    action: "Answer questions",
    response: "- Done.",
    questions,
  };
  return carded("The whole reply.", { ...usual, tldr, ...fields });
}

/** Makes it look as if the last key in a real CLI's terminal was pressed two minutes ago. */
export async function walkAway(screen) {
  const device = Deno.readLinkSync(`/proc/${await screen.pid()}/fd/0`);
  const past = new Date(Date.now() - 120_000);
  assert.equal((await exec("touch", ["-a", "-d", past.toISOString(), device], {})).code, 0);
}

export async function alertingHome() {
  const home = await installedHome();
  const processes = () => alertProcesses(home.dir);
  return Object.assign(home, {
    processes,
    /** Waits until one process is at work, and gives its id. */
    oneProcess: (not) =>
      waitUntil(() => {
        const [pid, second] = processes();
        return !second && pid !== not && isAlerting(home.state) && pid;
      }, { what: "one process" }),
    noProcess: () => waitUntil(() => !processes().length, { what: "the process to end" }),
    /** A session, whose `say` plays one whole turn. */
    session(session, vars) {
      const played = claudeSession(home, { session, env: { ...ATTENDED, ...vars } });
      const say = async (text) => (await played.prompt(), await played.stop(text));
      return { ...played, say, close: () => played.fire("SessionEnd", { reason: "exit" }) };
    },
    async [Symbol.asyncDispose]() {
      await endProcesses(home.dir);
      home[Symbol.dispose]();
    },
  });
}
