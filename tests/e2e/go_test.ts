// `go` in real terminals, on an X server with a window manager.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { alertsFile } from "../../src/alerts/files.ts";
import { readRow } from "../../src/session/list.ts";
import { ATTENDED } from "../support/claude.ts";
import { alertingHome, card, UNCHECKED } from "./alerts/scene.ts";
import { start } from "./alerts/servers.ts";
import { step } from "./answer/scene.ts";
import { waitUntil } from "./harness/wait.ts";
import { button, launchChromium, startView } from "./page/browser.ts";

/** Stands in for an agent: it calls the real hooks from its terminal, then logs what is typed. */
const AGENT = `
const [calls, typed] = Deno.args;
for (const [command, payload] of JSON.parse(Deno.readTextFileSync(calls))) {
  const hook = new Deno.Command("/bin/sh", { args: ["-c", command], stdin: "piped" }).spawn();
  await new Blob([payload]).stream().pipeTo(hook.stdin);
  await hook.status;
}
Deno.stdin.setRaw(true);
for await (const keys of Deno.stdin.readable) Deno.writeFileSync(typed, keys, { append: true });`;

Deno.test("going to a session's window", UNCHECKED, async (test) => {
  await using home = await alertingHome();
  await using programs = new AsyncDisposableStack();
  function launch(program, args, stdout) {
    const started = start(program, args, env, stdout);
    programs.defer(() => started.end().catch(() => {}));
    return started;
  }
  const env = { ...home.vars, ...ATTENDED, LANG: "C.UTF-8", LIBGL_ALWAYS_SOFTWARE: "1" };
  const screen = launch("Xvfb", ["-displayfd", "1", "-nolisten", "unix", "-noreset"], "piped");
  env.DISPLAY = `:${await screen.firstLine()}`;
  launch("openbox", []);
  const output = async (line) => (await home.sh(line, { env })).stdout.trim();
  await waitUntil(() => output("xdotool get_num_desktops"), { what: "the window manager" });

  const [script, typed] = [home.write("agent.js", AGENT), home.write("typed", "")];
  /** The shell command that starts a session. */
  function agent(name) {
    const { command, payload } = home.session(name);
    const events = {
      UserPromptSubmit: { prompt: "Go" },
      Stop: { last_assistant_message: card(name) },
    };
    const calls = Object.entries(events).map((
      [event, fields],
    ) => [command(event), payload(event, fields)]);
    const file = home.write(`${name}.json`, JSON.stringify(calls));
    return `deno run -qA --no-config '${script}' '${file}' '${typed}'`;
  }
  const started = (session) =>
    waitUntil(async () => (await readRow(home.env, { host: "claude-code", session }))?.needsYou, {
      what: `session ${session}`,
    });
  const inFront = (title) =>
    waitUntil(async () => await output("xdotool getactivewindow getwindowname") === title, {
      what: `${title} to be in front`,
    });
  // The command runs outside every terminal, and is not told of the display.
  async function go(session) {
    const { code, stdout, stderr } = await home.cli(["go", session]);
    return `${code} ${stdout}${stderr}`;
  }
  const xterm = (title, command) => launch("xterm", ["-T", title, "-e", "sh", "-c", command]);
  const tmux = `tmux -f /dev/null -S '${home.dir}/tmux'`;

  await step(test, "an xterm is raised", async () => {
    for (const name of ["shop", "blog"]) {
      xterm(name, agent(name));
      await started(name);
    }
    await inFront("blog");
    assert.equal(await go("shop"), "0 Brought its xterm window to the front.\n");
    await inFront("shop");
  });

  await step(test, "a tmux pane is selected, and its client's window is raised", async () => {
    await output(
      `${tmux} new -d -s "my work" "${agent("pane")}" \\; split-window cat \\; new-window cat`,
    );
    await output(`${tmux} new -d -s other cat`);
    await started("pane");
    assert.match(await go("pane"), /^1 .*my work:0\.0, which no terminal shows.*tmux .* attach/);
    xterm("client", `${tmux} attach -t other`);
    await waitUntil(() => output(`${tmux} list-clients`));
    await go("blog");
    await inFront("blog");
    await output(`${tmux} select-pane -t "my work:0.1" \\; select-window -t "my work:1"`);
    assert.match(await go("pane"), /^0 Selected its tmux pane, my work:0\.0\. Brought its xterm/);
    await inFront("client");
    assert.equal(await output(`${tmux} list-clients -F '#S:#I.#P'`), "my work:0.0");
  });

  await step(test, "the page's button does the same, and using the page is recorded", async () => {
    await using view = await startView(home);
    await using browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(`${view.url}#claude-code/blog`);
    await button(page, "Go to window").waitFor();
    assert.ok(!existsSync(alertsFile(home.state, "page")));
    await button(page, "Go to window").click();
    await page.getByText("Brought its xterm window to the front.").waitFor();
    await inFront("blog");
    await waitUntil(() => existsSync(alertsFile(home.state, "page")));
  });

  /** Starts kitty with a session in its first tab, and its second tab on show. */
  async function kitty(name, options) {
    const tabs = `launch --title ${name} ${
      agent(name)
    }\nnew_tab\nlaunch --title second cat\nfocus\n`;
    launch("kitty", [
      "--config=NONE",
      `--session=${home.write(`${name}.kitty`, tabs)}`,
      ...options,
    ]);
    await started(name);
    await inFront("second");
    await go("shop");
    await inFront("shop");
  }

  await step(test, "a kitty tab is selected", async () => {
    await kitty("tab", [
      "-o",
      "allow_remote_control=socket-only",
      "-o",
      "listen_on=unix:${HOME}/.kitty-socket",
    ]);
    assert.equal(await go("tab"), "0 Brought its kitty window to the front.\n");
    await inFront("tab");
  });

  await step(
    test,
    "without remote control, kitty is raised and the user is told more",
    async () => {
      await kitty("plain", []);
      assert.match(await go("plain"), /^0 Brought kitty to the front\. Look there[^]*listen_on/);
      await inFront("second");
    },
  );

  await step(test, "nothing was typed; an unknown or closed window is explained", async () => {
    assert.equal(home.read("typed"), "");
    const unknown = home.session("unknown");
    await unknown.say(card("Somewhere"));
    assert.match(
      await go("unknown"),
      /^1 .*cannot find its window\. Look for Claude Code in .*project/,
    );
    await unknown.close();
    assert.match(await go("unknown"), /^1 Its window is closed\. To reopen it, run: .*--resume/);
  });
});
