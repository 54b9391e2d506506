import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { busSocket } from "../../src/platform/desktop.ts";
import { darwinNotifier } from "../../src/platform/notifications/darwin.ts";
import { windowsNotifier } from "../../src/platform/notifications/windows.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { exec, tempHome } from "../support/home.ts";
import { linuxTest } from "../support/systems.ts";

const REASON = "uses shell scripts as stand-ins";
const TEXT = { title: '-e" & (private "x") 返金', body: "'; $(private) </text>\n\\ 🎉" };

/** A program that writes its arguments to the file `args`, and its stdin to `input`. */
function standIn(home, path, code = 0) {
  const script =
    `#!/bin/sh\ncd '${home.dir}'\ncat >input\nprintf '%s\\n' "$@" >args\nexit ${code}\n`;
  const program = home.write(path, script);
  Deno.chmodSync(program, 0o700);
  return program;
}

linuxTest(REASON, "osascript gets the text on stdin, as data in its script", async () => {
  using home = tempHome();
  await darwinNotifier("", standIn(home, "osascript")).show({}, TEXT);
  assert.equal(home.read("args"), "-l\nJavaScript\n-\n");
  let shown;
  const app = { displayNotification: (body, { withTitle: title }) => shown = { title, body } };
  runInNewContext(home.read("input"), { Application: { currentApplication: () => app } });
  assert.deepEqual(shown, TEXT);
  const failing = darwinNotifier("", standIn(home, "osascript", 1));
  await assert.rejects(failing.show({}, TEXT), /osascript exited with code 1/);
});

linuxTest(
  REASON,
  "terminal-notifier gets the text on stdin, and a command for a click",
  async () => {
    using home = tempHome();
    standIn(home, "bin/terminal-notifier");
    const clickCommand = ["touch", `${home.dir}/Zoë's $(page)`];
    const shown = await darwinNotifier(`${home.dir}/bin`).show({}, { ...TEXT, clickCommand });
    assert.equal(home.read("input"), `${TEXT.title}\n${TEXT.body}`);
    assert.doesNotMatch(home.read("args"), /private/);
    const [, , , group, , click] = home.read("args").split("\n");
    await exec("/bin/sh", ["-c", `${click} wait`], { env: home.vars });
    assert.equal(home.read("Zoë's $(page)"), "");
    shown.withdraw();
    await waitUntil(() => home.read("args") === `-remove\n${group}\n`);
  },
);

linuxTest(REASON, "PowerShell gets the text on stdin, in ASCII", async () => {
  using home = tempHome();
  standIn(home, "System32/WindowsPowerShell/v1.0/powershell.exe");
  await windowsNotifier(home.dir).show({}, TEXT);
  assert.doesNotMatch(home.read("args"), /private/);
  assert.match(home.read("input"), /^[ -~]+$/);
  assert.deepEqual(JSON.parse(home.read("input")), TEXT);
});

Deno.test("the bus's socket is read from its address", () => {
  const socketAt = (DBUS_SESSION_BUS_ADDRESS) =>
    busSocket({ variables: { DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR: "/run/1" } });
  assert.equal(socketAt("unix:path=/tmp/my%20bus,guid=1"), "/tmp/my bus");
  assert.equal(socketAt("autolaunch:;unix:guid=1,abstract=/tmp/dbus-x"), "\0/tmp/dbus-x");
  assert.equal(socketAt(undefined), "/run/1/bus");
});
