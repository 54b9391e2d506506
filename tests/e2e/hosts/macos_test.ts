// The launcher's and the inbox's code for macOS, run on Linux with /proc hidden.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { exec, ROOT } from "../../support/home.ts";
import { installedHome } from "../../support/installed.ts";
import { PLAIN, WITH_CARD } from "../../support/replies.ts";
import { startAgent } from "../harness/mod.ts";
import { endProcesses } from "../harness/processes.ts";
import { Terminal } from "../harness/terminal.ts";
import { waitUntil } from "../harness/wait.ts";
import { asking, CLOSED, endWindow, replied, rowsAre } from "../inbox/rows.ts";

const AS_DARWIN =
  'Object.defineProperty(Deno, "build", { value: { ...Deno.build, os: "darwin" } });';

/** Plays Qwen Code, whose process is the only sign that someone is reading. */
const HOST = `
Deno.stdin.setRaw(true);
// The launcher ignores a process that is under two seconds old.
await new Promise((resolve) => setTimeout(resolve, 2100));
const { hooks } = JSON.parse(Deno.readTextFileSync("../.qwen/settings.json"));
async function fire(name, fields) {
  const payload = { hook_event_name: name, session_id: "s1", cwd: Deno.cwd(), prompt: "Why?", submitted_prompt: "Why?", prompt_id: "t1", ...fields };
  const args = ["-c", hooks[name][0].hooks[0].command];
  const child = new Deno.Command("/bin/zsh", { args, stdin: "piped", stdout: "piped" }).spawn();
  await new Blob([JSON.stringify(payload)]).stream().pipeTo(child.stdin);
  return await child.stdout.text();
}
await fire("UserPromptSubmit");
const request = await fire("Stop", { last_assistant_message: ${JSON.stringify(PLAIN)} });
await fire("Stop", { last_assistant_message: ${
  JSON.stringify(WITH_CARD)
}, stop_hook_active: true });
Deno.writeTextFileSync("../done", JSON.stringify({ request, hasProc: [...Deno.readDirSync("/proc")].length > 1 }));
await Deno.stdin.read(new Uint8Array(1));`;

Deno.test("with /proc hidden, a card is repaired and the inbox follows its window", async () => {
  using home = await installedHome({ install: ["--host", "qwen"] });
  const env = { ...home.vars, DENO_PATH: Deno.execPath() };
  const likeMacos = ["/bin/sh", `${ROOT}/tests/e2e/hosts/like_macos.sh`, home.dir];
  const { program } = JSON.parse(home.read(".local/share/plain-speak/installed.json"));
  const preload = home.write("darwin.js", AS_DARWIN);
  const deno = [Deno.execPath(), "run", "-qA", "--no-config"];
  const cli = (args, parent = []) =>
    exec("env", [
      ...likeMacos,
      ...parent,
      ...deno,
      "--preload",
      preload,
      `${program}/cli/main.js`,
      ...args,
    ], {
      env,
      cwd: home.project,
    });
  const row = async () => JSON.parse((await cli(["inbox", "--all", "--json"])).stdout);

  const place = { env, cwd: home.project, socket: `${home.dir}/tmux`, columns: 80, rows: 24 };
  const terminal = new Terminal(place);
  try {
    await terminal.start([...likeMacos, ...deno, home.write("host.js", HOST)]);
    await waitUntil(() => existsSync(`${home.dir}/done`), { explain: () => terminal.read() });
    assert.equal((await row()).closed, false);
    const { request, hasProc } = JSON.parse(home.read("done"));
    assert.deepEqual([JSON.parse(request).decision, hasProc], ["block", false]);
    assert.equal(home.records().decisions.at(-1).reason, "repaired");

    // Hermes sets no variable, so only the list of processes shows that it is the caller.
    const hermes = ["/bin/bash", "-c", 'exec -a hermes bash -c \'"$@"; exit\' - "$@"', "-"];
    const { stdout, stderr } = await cli(["answer", "s1", "--text", "yes"], hermes);
    assert.match(stdout + stderr, /agent's own shell/);

    await terminal.press("q");
    await waitUntil(async () => (await row()).closed === true, { what: "the window to close" });
  } finally {
    await endProcesses(home.dir);
  }
});

for (const args of [[], ["--no-daemon"]]) {
  Deno.test(`${["codex", ...args].join(" ")}: with only ps, a killed window is closed`, async () => {
    await using agent = startAgent("codex");
    await agent.setup();
    // Codex itself needs /proc, so only the launcher is kept from reading it.
    const launcher = ".local/share/plain-speak/hook";
    agent.home.write(launcher, agent.home.read(launcher).replaceAll("/proc/", "/no-such-folder/"));
    const screen = await agent.open({ args });
    // The launcher ignores a process that is under two seconds old.
    await new Promise((resolve) => setTimeout(resolve, 2100));
    agent.model.queue(asking("Which way?"));
    await screen.ask("Look into it");
    await rowsAre(agent, { ...replied("Which way?"), closed: false });
    await endWindow(screen, "SIGKILL");
    await rowsAre(agent, CLOSED);
  });
}
