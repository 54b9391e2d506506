import assert from "node:assert/strict";
import { adapter } from "../../../src/hosts/devin/adapter.ts";
import { REGISTRATIONS } from "../../../src/hosts/registrations.ts";
import { directive } from "../../../src/turn/wording.ts";
import { callOf } from "../../support/adapters.ts";
import { tempHome } from "../../support/home.ts";
import { installedHome } from "../../support/installed.ts";
import { CARD, PLAIN } from "../../support/replies.ts";
import { payloadsOf } from "../conformance/stage.ts";

const { start, prompt, stop } = payloadsOf("devin.made-up");

Deno.test("only the host's process says who is reading", async () => {
  using home = tempHome();
  const cases = [
    ["yes", "devin", true],
    ["yes", "devin\n-p\nHi", false],
    [
      "yes",
      "devin\n--\n-p",
      true,
    ],
    ["no", "devin\nacp", true],
    ["no", "devin", false],
  ];
  for (const [PLAIN_SPEAK_HOST_TERMINAL, PLAIN_SPEAK_HOST_ARGS, attended] of cases) {
    const vars = { PLAIN_SPEAK_HOST_TERMINAL, PLAIN_SPEAK_HOST_ARGS };
    assert.equal((await adapter.toEvent(callOf(home, start, { vars }))).attended, attended);
  }
});

Deno.test("Devin's entries and Claude Code's act once together, as Devin", async () => {
  using home = await installedHome({ install: ["--host", "claude-code", "--host", "devin"] });
  const files = ["claude-code", "devin"].map((host) =>
    REGISTRATIONS[host].file({ env: home.env, project: null })
  );
  async function fire(payload) {
    const outputs = [];
    for (const file of files) {
      const [{ hooks: [{ command }] }] =
        JSON.parse(Deno.readTextFileSync(file)).hooks[payload.hook_event_name];
      const env = { DEVIN_PROJECT_DIR: home.project, CLAUDE_PROJECT_DIR: home.project };
      const { stdout } = await home.sh(command, { env, stdin: JSON.stringify(payload) });
      if (stdout) outputs.push(JSON.parse(stdout));
    }
    return outputs;
  }
  home.write(".config/plain-speak/config.json", { headless: "repair" });
  const hookSpecificOutput = {
    hookEventName: "SessionStart",
    additionalContext: directive({ compact: true }),
  };
  assert.deepEqual(await fire(start), [{ hookSpecificOutput }]);
  assert.equal((await fire(prompt)).length, 1);
  const asked = await fire({ ...stop, last_assistant_message: PLAIN });
  assert.deepEqual(asked.map(({ decision }) => decision), ["block"]);
  // Neither the flag nor the id is known to hold through a repair.
  assert.deepEqual(await fire({ ...stop, prompt_id: "p2", last_assistant_message: CARD }), []);
  await fire({ ...prompt, prompt: "And on an old release?" });
  assert.deepEqual(await fire({ ...stop, last_assistant_message: undefined }), []);
  const decisions = home.records().decisions.map(({ host, reason }) => `${host} ${reason}`);
  assert.deepEqual(decisions, ["devin repaired", "devin no-text"]);
});
