// A new release of a host can change its payloads or transcripts. The user must be told.

import assert from "node:assert/strict";
import { DAY_MS } from "../../src/base/time.ts";
import { REGISTRATIONS } from "../../src/hosts/registrations.ts";
import { READERS } from "../../src/hosts/readers.ts";
import { inboxNotices } from "../../src/session/list.ts";
import { ROOT } from "../support/home.ts";
import { installedHome } from "../support/installed.ts";
import { WITH_CARD } from "../support/replies.ts";
import { posixTest } from "../support/systems.ts";

Deno.test("the newest tested versions are the end-to-end suite's pins", () => {
  const lock = JSON.parse(Deno.readTextFileSync(`${ROOT}/tests/e2e/tools/package-lock.json`));
  for (const name of Object.keys(lock.packages[""].dependencies)) {
    const { version, bin } = lock.packages[`node_modules/${name}`];
    const [host] = Object.entries(REGISTRATIONS).find(([, { commands }]) => commands[0] in bin);
    assert.equal(READERS[host].newestTested, version, name);
  }
});

posixTest(
  "runs /bin/sh",
  "five turns without a readable reply are reported, until one is read",
  async () => {
    using home = await installedHome({ install: ["--host", "qwen"] });
    Deno.chmodSync(home.write("bin/qwen", "#!/bin/sh\necho 9.8.7"), 0o755);
    home.vars.PATH = `${home.dir}/bin:${home.vars.PATH}`;
    home.write(".config/plain-speak/config.json", { headless: "card" });
    const transcript_path = home.write("chat.jsonl", '{"shape":"unheard of"}\n');
    const notices = (now = Date.now()) => inboxNotices(home.state, now);

    async function fire(word, payload, args = "--acp") {
      // The launcher tells from its parent's arguments whether a person is reading.
      const host = home.write("host.mjs", `'${home.data}/hook' qwen ${word}; exit $?`);
      const { code } = await home.sh(`perl -e 'exit system("sh", $ARGV[0])' '${host}' ${args}`, {
        stdin: JSON.stringify(payload),
      });
      assert.equal(code, 0);
    }
    async function turn(fields, args) {
      const session = { session_id: "s", transcript_path };
      const prompt = crypto.randomUUID();
      await fire("prompt", { hook_event_name: "UserPromptSubmit", ...session, prompt }, args);
      await fire("stop", { hook_event_name: "Stop", ...session, ...fields }, args);
    }

    for (let count = 0; count < 3; count++) await turn({ final_words: WITH_CARD });
    await fire("stop", { event: "TurnEnded", thread: "s" });
    await turn({}, "-p hello");
    await turn({ last_assistant_message: "[no response text]" });
    assert.deepEqual(notices(), [], "neither a scripted run nor an empty reply counts");
    assert.equal((await home.cli(["doctor"])).code, 0);

    await turn({});
    assert.match(notices()[0], /last 5 replies from Qwen Code could not be read/);
    assert.deepEqual(notices(Date.now() + 8 * DAY_MS), []);
    assert.match((await home.cli(["inbox"])).stdout, /last 5 replies from Qwen Code/);
    const { code, stdout } = await home.cli(["doctor"]);
    assert.equal(code, 1);
    assert.match(stdout, new RegExp(`Qwen Code: .*9\\.8\\.7.*${READERS.qwen.newestTested}`));

    await turn({ last_assistant_message: WITH_CARD });
    assert.deepEqual(notices(), []);
    assert.equal((await home.cli(["doctor"])).code, 0);
  },
);
