// One set of scenarios for each real CLI but Claude Code, after a real setup. A host's steps share
// one home and build on each other, since starting a CLI is most of the cost.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { REGISTRATIONS } from "../../../src/hosts/registrations.ts";
import { CARD, PLAIN } from "../../support/replies.ts";
import { startAgent } from "../harness/mod.ts";
import { SCREEN_TURNS } from "./screen_turns.ts";
import { AWKWARD_HOME, cli, countIn, directivesIn, endings, play, records } from "./session.ts";

function contentOf(file) {
  return existsSync(file) ? Deno.readTextFileSync(file) : null;
}

async function headlessRun(agent) {
  const before = agent.model.requests.length;
  agent.model.queue(PLAIN);
  const { code, stdout } = await agent.headless("Say what happened");
  const requests = agent.model.requests.slice(before).map(({ messages, text }) => ({
    roles: messages.map(({ role }) => role),
    mentions: /plain.speak(?!-test)/i.test(text),
  }));
  return { code, stdout, requests };
}

async function doctorSays(agent, host) {
  const { hosts } = JSON.parse((await cli(agent, "doctor", "--json")).stdout);
  return hosts.find((report) => report.host === host);
}

async function checkAgrees(agent, host) {
  const { stdout, stderr } = await cli(agent, "check", "--json", "--host", host);
  const { outputs } = records(agent);
  const turns = stdout.trim().split("\n").map((line) => JSON.parse(line))
    .filter(({ type, session }) => type === "turn" && session === outputs[0].session)
    .filter(({ reply }) => reply !== "");
  // A turn whose repair brought new content has two records, and is judged by the later one.
  const lastOfTurn = [...new Map(outputs.map((record) => [record.turn, record])).values()];
  const result = ({ reply, card, outcome }) => ({ reply, card, outcome });
  assert.deepEqual(turns.map(result), lastOfTurn.map(result), stderr);
}

/** Each host calls this from a file of its own, so that they run side by side. */
export function testHost(host, facts) {
  const { version } = facts;
  Deno.test(version ? `${host} ${version}` : host, async (test) => {
    await using agent = startAgent(host, { name: AWKWARD_HOME, version });
    const step = async (name, run) => assert.ok(await test.step(name, run), "the rest needs this");
    const registration = REGISTRATIONS[host];
    const file = registration.file({ env: agent.home.env, project: null });
    const untouched = await headlessRun(agent);
    const original = contentOf(file);
    await agent.setup();
    assert.equal((await doctorSays(agent, host)).approved, facts.approval ? false : null);

    let screen = await agent.open();
    for (const [name, turn] of Object.entries(SCREEN_TURNS)) {
      await step(name, () => turn({ agent, screen, facts }));
    }
    await screen.quit();

    await step("a resumed session has the directive once, and is still repaired", async () => {
      screen = await agent.open({ resume: true });
      const turn = await play(agent, screen, { prompt: "Where were we?", replies: [PLAIN, CARD] });
      assert.equal(directivesIn(turn.requests[0]), 1);
      assert.deepEqual(endings(turn.decisions), ["applied repaired"]);
      await screen.quit();
    });

    await step("check agrees with the stop hook", () => checkAgrees(agent, host));

    await step("doctor finds the hooks registered, approved and firing", async () => {
      const { registered, approved, runs, twice, lastFired } = await doctorSays(agent, host);
      assert.deepEqual([registered, runs, twice], [[file], true, false]);
      assert.equal(approved, facts.approval ? true : null);
      assert.ok(lastFired);
    });

    await step("a headless run at a terminal is not repaired, even in that session", async () => {
      if (facts.release) await agent.exec(facts.release);
      const before = { requests: agent.model.requests.length, ...records(agent) };
      agent.model.queue(PLAIN);
      const shown = await agent.headlessAtTerminal("One more thing", { resume: true });
      assert.equal(agent.model.requests.length, before.requests + 1, shown);
      assert.equal(countIn(agent.model.last.newText, "PLAIN_SPEAK"), 0);
      assert.deepEqual(records(agent).decisions, before.decisions);
    });

    await step("a headless run's stdout and requests are unchanged", async () => {
      assert.match(untouched.stdout, /receipts doubled/);
      assert.deepEqual(await headlessRun(agent), untouched);
    });

    await step("a script can opt in", async () => {
      agent.home.write(".config/plain-speak/config.json", { headless: "repair" });
      agent.model.queue(PLAIN, CARD);
      const known = new Set(records(agent).decisions.map(({ id }) => id));
      await agent.headless("Say what happened");
      assert.equal(directivesIn(agent.model.last), 1);
      const added = records(agent).decisions.filter(({ id }) => !known.has(id));
      assert.deepEqual(endings(added), [facts.optedIn ?? "applied repaired"].flat());
    });

    await step("uninstall puts the settings back", async () => {
      assert.equal((await cli(agent, "uninstall")).code, 0);
      assert.equal(contentOf(file), original);
    });
  });
}
