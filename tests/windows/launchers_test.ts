// Runs both launchers with a stand-in for Deno, and compares the arguments that it receives.

import assert from "node:assert/strict";
import { fillLauncher } from "../../src/install/entry_points.ts";
import { posixInstaller } from "../../src/platform/install/posix.ts";
import { windowsInstaller } from "../../src/platform/install/windows.ts";
import { splitCommandLine } from "../../src/platform/windows_shell.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { startWindows } from "./wine.ts";

/** Leaves out the paths, and the flags with which the Windows hook inspects its host. */
function comparable(words) {
  return words.join(" ").replace(" --allow-ffi --preload ./windows/windows_host.js", "")
    .replace(/(--allow-write=|alerts\.js )\S+/, "$1PATH");
}

Deno.test("for each event, both launchers give Deno the same arguments", async () => {
  await using windows = await startWindows();
  using home = tempHome();
  const program = windows.local("C:\\data\\program\\build");
  for (const folder of [program, windows.local("C:\\data\\runtime")]) {
    Deno.mkdirSync(folder, { recursive: true });
  }
  for (const name of ["launcher.sh", "launcher.cmd"]) {
    const template = Deno.readTextFileSync(`${ROOT}/hooks/${name}`);
    Deno.writeTextFileSync(`${program}/${name}`, fillLauncher(template));
  }
  const runtime = home.write("deno", '#!/bin/sh\necho "$@" >>"$HOME/seen"');
  Deno.chmodSync(runtime, 0o755);
  const hook = home.write("hook", posixInstaller.launcherText(home.dir, { program, runtime }));
  const batch = windowsInstaller.launcherText("", { program, runtime: "deno.cmd" });
  Deno.writeTextFileSync(windows.local("C:\\data\\hook.cmd"), batch);
  Deno.writeTextFileSync(windows.local("C:\\data\\runtime\\deno.cmd"), "@echo %* >C:\\seen\r\n");

  for (const event of ["prompt", "stop", "display", "buttons", "alerts"]) {
    home.write("seen", "");
    await exec("/bin/sh", [hook, "codex", event, "project"], { env: home.vars });
    const posix = await waitUntil(() => home.read("seen").trim());
    const env = { PLAIN_SPEAK_HOME: "C:\\state" };
    await windows.cmd(`C:\\data\\hook.cmd codex ${event} project`, { env });
    const seen = Deno.readTextFileSync(windows.local("C:\\seen")).trim();
    assert.equal(comparable(splitCommandLine(seen)), comparable(posix.split(" ")), event);
  }
});
