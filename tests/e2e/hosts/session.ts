// What the scenarios share: one agent, and ways to see what it and the hooks did.

import assert from "node:assert/strict";
import { statusOf } from "../../../src/session/status.ts";
import { readStoredSessions } from "../../../src/session/stored.ts";
import { DIRECTIVE_OPENING, REPAIR_REQUESTS } from "../../../src/turn/wording.ts";
import { recordsIn } from "../../support/installed.ts";
import { waitUntil } from "../harness/mod.ts";

export const REQUEST = REPAIR_REQUESTS["missing-card"];

/** A home that trips any quoting fault, in the shell or in a host's own filling in of `$NAME`. */
export const AWKWARD_HOME = "it's my $HOME";

export function countIn(text, part) {
  return text.split(part).length - 1;
}

export function directivesIn(request) {
  return countIn(request.text, DIRECTIVE_OPENING);
}

export function records(agent) {
  return recordsIn(agent.home.state);
}

/** Waits until the inbox would show the latest session in some state. */
export function activityIs(agent, state) {
  const states = () =>
    readStoredSessions(agent.home.state).map(({ activity }) => statusOf(activity))
      .flatMap((status) => /replied|finished|interrupted/.test(status) ? [status, "idle"] : status);
  return waitUntil(() => states().includes(state), {
    what: `the session to be "${state}"`,
    explain: () => `It is "${states()}".`,
  });
}

/** Runs the installed `plain-speak` command. */
export function cli(agent, ...args) {
  return agent.exec(["/bin/sh", `${agent.home.dir}/.local/bin/plain-speak`, ...args]);
}

/** Plays one turn, checks that it took exactly the scripted requests, and gives what came of it. */
export async function play(agent, screen, { prompt, replies }) {
  const before = { ...records(agent), requests: agent.model.requests.length };
  agent.model.queue(...replies);
  await screen.ask(prompt);
  const isSettled = () => {
    const added = records(agent).decisions.slice(before.decisions.length);
    return added.length > 0 && added.every(({ outcome }) => outcome !== "in_flight");
  };
  await waitUntil(isSettled, { explain: () => screen.read() });
  const shown = await screen.waitForIdle();
  const requests = agent.model.requests.slice(before.requests);
  assert.equal(requests.length, replies.length, shown);
  const { decisions, outputs } = records(agent);
  return {
    shown,
    requests,
    decisions: decisions.slice(before.decisions.length),
    outputs: outputs.slice(before.outputs.length),
  };
}

/** Plays some replies, then stops the turn in the middle of one more, which begins with `text`. */
export async function interrupt(agent, screen, { prompt, replies = [], text }) {
  const expected = agent.model.requests.length + replies.length + 1;
  agent.model.queue(...replies, { text, hang: true });
  await screen.submit(prompt);
  await screen.waitUntil(() => agent.model.requests.length === expected, "the reply to begin");
  await screen.interrupt();
  assert.equal(agent.model.requests.length, expected);
}

/** Each decision as `outcome reason`. */
export function endings(decisions) {
  return decisions.map(({ outcome, reason }) => `${outcome} ${reason}`);
}
