// Answers to the real Codex for Windows, through its queue and through its daemon.

import assert from "node:assert/strict";
import { buildProgram } from "../../src/install/build.ts";
import { freePort } from "../e2e/alerts/servers.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { WITH_CARD } from "../support/replies.ts";
import { approveCodexHooks, startCodex } from "./agents.ts";
import { DENO, PROFILE, startWindows, succeed } from "./wine.ts";

const DAEMON_SOCKET = ".codex/app-server-control/app-server-control.sock";
const MAIN = `${PROFILE}\\built\\cli\\main.js`;

Deno.test("Answering Codex on Windows", async (test) => {
  await using windows = await startWindows();
  await using codex = startCodex(windows);
  const cli = (line) => windows.cmd(`plain-speak ${line}`);
  const preload = ["--preload", windows.script("unix_sockets.js")];
  const withSockets = (...args) =>
    succeed(windows.run(DENO, ["run", "-A", ...preload, MAIN, ...args]));
  await buildProgram(`${windows.dir}/built`);
  await withSockets("install", "--host", "claude-code,codex");
  approveCodexHooks(windows);

  function rowWith(isWanted) {
    const inbox = () => withSockets("inbox", "--json");
    const rows = async () => (await inbox()).match(/.+/g)?.map((line) => JSON.parse(line));
    return waitUntil(async () => (await rows())?.find(isWanted), { explain: inbox });
  }

  /** Opens a thread in Codex's app server. Use with `await using`. */
  function openEditor(...port) {
    const close = `close-${crypto.randomUUID()}`;
    const args = ["run", "-A", windows.script("editor.js"), `${PROFILE}\\${close}`, ...port];
    const running = windows.run(DENO, args, { env: codex.env });
    return { [Symbol.asyncDispose]: () => (windows.write(close, ""), running) };
  }

  await test.step("the queue takes an answer, unless a daemon that we cannot reach is running", async () => {
    codex.model.queue(WITH_CARD, WITH_CARD);
    await using _editor = openEditor();
    const first = await rowWith(({ open }) => open);
    await succeed(windows.powershell(`plain-speak answer ${first.session} --text 'R&D'`));
    await rowWith(({ open }) => open && open.id !== first.open.id);
    assert.match(codex.model.last.newText, /R&D/);

    // Wine has no Unix sockets, so without the preloaded script every connection fails.
    windows.write(DAEMON_SOCKET, String(freePort()));
    assert.match((await cli(`answer ${first.session} --text no`)).stderr, /cannot be reached/);
    assert.match((await cli("doctor")).stdout, /cannot connect to Codex's background service/);
    // With it, the connection is refused, which shows that the daemon has ended.
    assert.match(await withSockets("doctor"), /Codex: works/);
  });

  await test.step("the daemon shows a dialog, and takes a denial and an answer", async () => {
    const port = String(freePort());
    codex.model.queue({ shell: "mkdir reports" }, WITH_CARD, WITH_CARD);
    await using _editor = openEditor(port);
    windows.write(DAEMON_SOCKET, port);
    const { session, open } = await rowWith(({ open }) =>
      open?.kind === "permission" && !open.refusal
    );
    assert.match(open.detail, /mkdir reports/);
    // A command that the daemon is slow to respond to refuses, and sends nothing.
    const deny = () => withSockets("answer", session, "--deny", "--card", open.id);
    await waitUntil(() => deny().then(() => true, () => false), { explain: deny });
    await rowWith((row) => row.session === session && row.open?.kind === "card");
    assert.match(codex.model.last.newText, /rejected by user/);
    await withSockets("answer", session, "--text", "Café & more");
    await waitUntil(() => codex.model.last.newText.includes("Café & more"));
    assert.match(await withSockets("doctor"), /Codex: works for cards, .*permissions/);
  });
});
