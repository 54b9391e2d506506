import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { parse } from "yaml";
import { directive } from "../../../src/turn/wording.ts";
import { exec } from "../../support/home.ts";
import { installedHome } from "../../support/installed.ts";
import { posixTest } from "../../support/systems.ts";
import { payloadsOf } from "../conformance/stage.ts";

const ALLOWLIST = ".hermes/shell-hooks-allowlist.json";

/** Splits a command into words as Hermes does: by its quotes, expanding nothing. */
function wordsOf(command) {
  return command.match(/('[^']*'|\\.|\S)+/g)
    .map((word) => word.replace(/'([^']*)'|\\(.)/g, (_, quoted, escaped) => quoted ?? escaped));
}

posixTest("runs /bin/sh", "the installed hooks", async (test) => {
  using home = await installedHome({ install: ["--host", "hermes"], name: "it's my ${HOME}" });
  const config = home.read(".hermes/config.yaml");
  const { hooks } = parse(config);
  const [program, ...args] = wordsOf(hooks.pre_llm_call[0].command);
  const stdin = JSON.stringify(payloadsOf("hermes.made-up").prompt);
  const run = () => exec(program, args, { env: { ...home.vars, PLAIN_SPEAK: "on" }, stdin });
  const isApproved = async () =>
    JSON.parse((await home.built(["doctor", "--json"])).stdout).hosts
      .find(({ host }) => host === "hermes").approved;

  await test.step("run without a shell, from an awkward home", async () => {
    assert.ok(JSON.parse((await run()).stdout).context.startsWith(directive({ compact: true })));
    assert.doesNotMatch(config, /\$\{/, "Hermes would fill this in");
  });

  await test.step("are approved by the user alone, all three of them", async () => {
    assert.equal(existsSync(`${home.dir}/${ALLOWLIST}`), false);
    const approvals = Object.entries(hooks).map(([event, [{ command }]]) => ({ event, command }));
    home.write(ALLOWLIST, { approvals: approvals.slice(1) });
    assert.equal(await isApproved(), false);
    home.write(ALLOWLIST, { approvals });
    assert.equal(await isApproved(), true);
  });

  await test.step("succeed quietly once the program is deleted", async () => {
    Deno.removeSync(home.data, { recursive: true });
    assert.deepEqual(await run(), { code: 0, stdout: "", stderr: "" });
  });
});
