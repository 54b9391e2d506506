// What the tests that hold the inbox against a real screen share.

import { isDeepStrictEqual } from "node:util";
import { readInbox } from "../../../src/session/list.ts";
import { carded } from "../../viewer/seed.ts";
import { waitUntil } from "../harness/mod.ts";

export const asking = (tldr) =>
  carded("I looked into it.", {
    tldr,
    action: "Answer questions",
    questions: "1. Publish it?\n   - A. Yes (recommended)\n   - B. No",
  });

export const telling = (tldr, action = "None") => carded("I looked into it.", { tldr, action });

/** A command that runs until `letGo` is called. */
export const WAITS = "touch began; until [ -e go ]; do sleep 0.1; done";

export function letGo(agent) {
  Deno.writeTextFileSync(`${agent.home.project}/go`, "");
}

/** Waits until the inbox has these rows, in its order, with at least these fields. */
export async function rowsAre(agent, ...expected) {
  let found;
  await waitUntil(async () => {
    const { items } = await readInbox(agent.home.env, { folded: Infinity });
    found = items.map(({ row }, at) =>
      Object.fromEntries(Object.keys(expected[at] ?? { status: 0 }).map((key) => [key, row[key]]))
    );
    return isDeepStrictEqual(found, expected);
  }, {
    what: `the rows ${JSON.stringify(expected)}`,
    explain: () => `They are ${JSON.stringify(found)}.`,
  });
}

export const replied = (summary) => ({ status: "replied", summary, needsYou: true, closed: false });
export const WORKING = { status: "working", needsYou: false };
export const INTERRUPTED = { status: "interrupted", needsYou: true, openCard: null };
export const CLOSED = { closed: true, needsYou: false };

/** Has the installed hook miss an event, as if it had been killed, until this is disposed of. */
export function missing(agent, event) {
  const launcher = `${agent.home.dir}/.local/share/plain-speak/hook`;
  const text = Deno.readTextFileSync(launcher);
  Deno.writeTextFileSync(launcher, text.replace("\n", () => `\n[ "$2" = ${event} ] && exit 0\n`));
  return { [Symbol.dispose]: () => Deno.writeTextFileSync(launcher, text) };
}

/** Signals all that runs in a terminal. A terminal that closes sends SIGHUP. */
export async function endWindow(screen, signal) {
  Deno.kill(-await screen.pid(), signal);
}
