import assert from "node:assert/strict";
import { Announcer } from "../../src/alerts/announcer.ts";
import { showOnDesktop } from "../../src/alerts/desktop.ts";
import { alertsFile } from "../../src/alerts/files.ts";
import { writeJson } from "../../src/base/files.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded } from "../viewer/seed.ts";

const LINUX = { ignore: Deno.build.os !== "linux" };

/** A desktop whose notifier runs `check`, and then writes its arguments to the file `shown`. */
function fakeDesktop(home, check = "") {
  const variables = { SHOWN: home.write("shown", "") };
  const program = home.write("notify-send", `#!/bin/sh\n${check}\necho "$@" >> "$SHOWN"\n`);
  Deno.chmodSync(program, 0o700);
  return { program, variables };
}

Deno.test("an old libnotify shows the alert once, with no action", LINUX, async () => {
  using home = tempHome();
  const show = (check) =>
    showOnDesktop(fakeDesktop(home, check), { title: "-u", body: "<b>Ready" }).outcome;
  assert.equal(await show('case "$1" in --action*) exit 1;; esac'), "shown");
  assert.equal(home.read("shown"), "--app-name=Plain Speak -- -u &lt;b&gt;Ready\n");
  assert.equal(await show("exit 1"), "failed");
});

Deno.test(
  "a slow server holds up no desktop alert, and gets its own in the end",
  LINUX,
  async () => {
    using home = tempHome();
    const mayReply = Promise.withResolvers();
    let received = "";
    const local = { hostname: "127.0.0.1", port: 0, onListen() {} };
    await using server = Deno.serve(local, async (request) => {
      received += await request.text();
      await mayReply.promise;
      return Response.json({});
    });
    using _release = { [Symbol.dispose]: mayReply.resolve };
    const ntfy = `http://127.0.0.1:${server.addr.port}/hush`;
    home.write(".config/plain-speak/config.json", { alerts: { ntfy, afterSeconds: 0 } });
    writeJson(alertsFile(home.state, "desktop"), fakeDesktop(home));

    using announcer = new Announcer({ env: home.env, wake() {}, openPage() {} });
    const stepUntil = (check) => waitUntil(() => announcer.step().then(check));
    for (const session of ["first", "second"]) {
      // A card from the future cannot grow old on a slow machine.
      const text = carded("Done.", { tldr: `The ${session}`, action: "Commit locally" });
      await addReply(home, { session, text, minutes: -10 });
      await stepUntil(() => received && home.read("shown").includes(`The ${session}`));
    }
    mayReply.resolve();
    await stepUntil(() => received.includes("The second"));
    assert.deepEqual(home.read("shown").match(/The \w+/g), ["The first", "The second"]);
  },
);
