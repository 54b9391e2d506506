import assert from "node:assert/strict";
import { receivingHost } from "../../answer/receiving_host.ts";
import { exec, ROOT, tempHome } from "../../support/home.ts";
import { addReply } from "../../viewer/seed.ts";
import { Terminal } from "../harness/terminal.ts";
import { waitUntil } from "../harness/wait.ts";
import { ASKING } from "./scene.ts";

const KEY = { host: "claude-code", session: "shop" };

Deno.test("at a terminal, answer shows what it will send and asks first", async () => {
  using home = tempHome();
  let arrivals = 0;
  await using _host = await receivingHost(home, KEY, () => (arrivals++, "sent"));
  const env = { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") };

  async function run(args, reply = "") {
    const socket = `${Deno.makeTempDirSync()}/tmux`;
    const terminal = new Terminal({ socket, cwd: ROOT, env, columns: 100, rows: 30 });
    await terminal.startAndKeepOpen([
      Deno.execPath(),
      "run",
      "-qA",
      "src/cli/main.ts",
      "answer",
      "shop",
      ...args,
    ]);
    try {
      if (reply) {
        await waitUntil(async () => /Send this\?/.test(await terminal.read()));
        await terminal.press(reply, "Enter");
      }
      return await terminal.waitForOutput();
    } finally {
      await exec("tmux", ["-S", socket, "kill-server"], { env });
    }
  }

  await addReply(home, { ...KEY, text: ASKING });
  const declined = await run(["1B"], "n");
  assert.match(declined, /Claude Code, in shop[^]*\(option B\): SQLite[^]*You cancelled/);
  assert.equal(arrivals, 0);
  assert.match(await run(["1B"], "y"), /Sent to/);
  await addReply(home, { ...KEY, text: ASKING });
  assert.match(await run(["1B", "--yes"]), /Sent to/);
  const { id } = await addReply(home, { ...KEY, text: ASKING });
  assert.match(await run(["1B", "--card", id]), /Sent to/);
  assert.equal(arrivals, 3);
});
