// One user's whole time with Plain Speak on Windows, under Wine. Each step builds on the last.

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { alertsFile } from "../../src/alerts/files.ts";
import { list, modifiedAt, tryReadText } from "../../src/base/files.ts";
import { DIRECTIVE_OPENING, REPAIR_REQUESTS } from "../../src/turn/wording.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { recordsIn } from "../support/installed.ts";
import { buildRelease } from "../support/release.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { approveCodexHooks, startClaudeCode, startCodex } from "./agents.ts";
import { BASH, cloneForWindows, DENO, PROFILE, startWindows, succeed } from "./wine.ts";

const DATA = ".local/share/plain-speak";
/** Where Git Bash may put HOME on a company's machine. */
const OTHER_HOME = { HOME: "C:\\network drive" };

Deno.test("Plain Speak on Windows", async (test) => {
  await using windows = await startWindows();
  await using claude = startClaudeCode(windows);
  await using codex = startCodex(windows);
  const cli = (line, options) => windows.cmd(`plain-speak ${line}`, options);
  const json = async (line) => JSON.parse((await cli(`${line} --json`)).stdout);
  const rows = async (flags = "") =>
    (await succeed(cli(`inbox --json ${flags}`))).match(/.+/g)?.map((line) => JSON.parse(line)) ??
      [];
  const install = (folder, hosts, options) =>
    windows.run(DENO, [
      "run",
      "-A",
      `${PROFILE}\\${folder}\\cli\\main.js`,
      "install",
      "--host",
      hosts,
    ], options);

  /** Calls the launcher as Claude Code does in a terminal. */
  function hook(event, payload, env = {}) {
    const stdin = JSON.stringify({ cwd: windows.project, prompt_id: "t1", ...payload });
    return succeed(
      windows.cmd(`"${PROFILE}/${DATA}/hook.cmd" claude-code ${event}`.replaceAll("/", "\\"), {
        stdin,
        env: { CLAUDE_CODE_SESSION_ATTENDED: "1", ...env },
      }),
    );
  }

  async function leaveCardOpen(session_id, env) {
    await hook("prompt", { session_id, hook_event_name: "UserPromptSubmit", prompt: "Why?" }, env);
    const stop = { session_id, hook_event_name: "Stop", last_assistant_message: WITH_CARD };
    await hook("stop", stop, env);
  }

  async function assertRepairs(agent) {
    const before = { requests: agent.model.requests.length, ...recordsIn(windows.state) };
    agent.model.queue(PLAIN, CARD);
    const output = await succeed(agent.run("Why two receipts?"));
    const [first, second] = agent.model.requests.slice(before.requests);
    assert.ok(first.text.includes(DIRECTIVE_OPENING), output);
    assert.ok(second.newText.includes(REPAIR_REQUESTS["missing-card"].split("\n")[0]));
    const outputs = recordsIn(windows.state).outputs
      .filter(({ id }) => before.outputs.every((old) => old.id !== id));
    assert.deepEqual(outputs.map(({ reply, card }) => [reply, card.tldr]), [[PLAIN, TLDR]]);
  }

  /** A step that the later ones cannot do without. */
  const required = async (name, run) => assert.ok(await test.step(name, run), name);

  await required("an upgrade keeps open cards, settings and Codex's approval", async () => {
    await buildRelease(`${windows.dir}/release`);
    await succeed(install("release", "claude-code,codex"));
    approveCodexHooks(windows);
    await leaveCardOpen("in-profile");
    await leaveCardOpen("in-other-home", OTHER_HOME);
    // Wine garbles the exit code of that release's command.
    await cli("config headless repair", { env: OTHER_HOME });

    await cloneForWindows(`${windows.dir}/clone`);
    const inClone = { cwd: `${PROFILE}\\clone`, env: OTHER_HOME };
    const setup = windows.run(DENO, ["task", "setup", "--host", "claude-code,codex"], inClone);
    assert.match(await succeed(setup), /Moved your records/);
    assert.ok(!existsSync(windows.local(`${OTHER_HOME.HOME}\\.claude`)));
    await leaveCardOpen("after-upgrade", OTHER_HOME);
    const inbox = await succeed(cli("inbox --json"));
    for (const session of ["in-profile", "in-other-home", "after-upgrade"]) {
      assert.ok(inbox.includes(`"${session}"`), inbox);
    }
    const { settings, hosts, problems } = await json("doctor");
    assert.deepEqual(problems, []);
    assert.equal(settings.headless.value, "repair");
    assert.equal(hosts.find(({ host }) => host === "codex").approved, true);
    await assertRepairs(codex);
  });

  await required("uninstall --purge deletes everything, with Node not on PATH", async () => {
    const { program } = JSON.parse(windows.read(`${DATA}/installed.json`));
    cpSync(windows.local(program), `${windows.dir}/built`, { recursive: true });
    await succeed(cli("uninstall --purge"));
    const left = () =>
      ["bin", "share", "state"].flatMap((to) => list(`${windows.dir}/.local/${to}`));
    await waitUntil(() => !left().length, { explain: () => `${left()} is left` });
    assert.ok(!existsSync(`${windows.dir}/.codex/hooks.json`));
  });

  await required("a new install suggests a command that works in both shells", async () => {
    const env = { PATH: windows.vars.PATH.replace(/;[^;]*$/, "") };
    const hosts = "claude-code,codex,gemini,kimi,copilot,qwen,cursor";
    const { code, stderr } = await install("built", hosts, { env });
    assert.equal(code, 0, stderr);
    const [, inbox] = stderr.match(/(C:\\\S.* inbox)$/m);
    await succeed(windows.powershell(inbox, { env }));
    await succeed(windows.cmd(inbox, { env }));

    const [, script] = stderr.match(/powershell -NoProfile -Command "(.*)"/);
    const path = `${script}; [Environment]::GetEnvironmentVariable('Path', 'User')`;
    assert.match(await succeed(windows.powershell(path)), /;C:\\users\\Zo.* O'Neil\\\.local\\bin/);
  });

  await test.step("Claude Code gets the directive, and repairs a missing card", async () => {
    await assertRepairs(claude);
  });

  await test.step("Codex gets the directive, and repairs a missing card", async () => {
    approveCodexHooks(windows);
    await assertRepairs(codex);
  });

  await test.step("user and project commands work in both shells, wherever HOME is", async () => {
    const commandIn = (file) =>
      JSON.parse(windows.read(file)).hooks.SessionStart[0].hooks[0].command;
    const elsewhere = { ...OTHER_HOME, HOMEDRIVE: "C:", HOMEPATH: "\\network drive" };
    const env = { ...elsewhere, PLAIN_SPEAK: "on", MSYS: "disable_pcon" };
    // Under Wine, MSYS2's Bash can start a program only with `exec`, and with no pseudo-console.
    const bash = (line, options) => windows.run(BASH, ["-c", `exec ${line}`], options);
    async function assertGivesDirective(shell, file) {
      const payload = {
        hook_event_name: "SessionStart",
        session_id: crypto.randomUUID(),
        source: "startup",
      };
      const stdin = JSON.stringify(payload);
      const { stdout } = await shell(commandIn(file), { stdin, env });
      const { additionalContext } = JSON.parse(stdout).hookSpecificOutput;
      assert.ok(additionalContext.includes(DIRECTIVE_OPENING), file);
    }
    await assertGivesDirective(bash, ".claude/settings.json");
    await succeed(cli("install --project --host claude-code,codex"));
    await assertGivesDirective(bash, "my project/.claude/settings.json");
    await assertGivesDirective(windows.powershell, "my project/.claude/settings.json");
    await assertGivesDirective(windows.powershell, "my project/.codex/hooks.json");
    await succeed(cli("uninstall --project"));
  });

  await test.step("a hook sees its host's process, and the inbox sees that process exit", async () => {
    // Started in the background, it has a console of its own.
    const detach = `${PROFILE}\\built\\windows\\windows_detach.js`;
    const host = [
      "run",
      "-A",
      windows.script("host.js"),
      `${PROFILE}\\${DATA.replaceAll("/", "\\")}`,
    ];
    await succeed(windows.run(DENO, ["run", "-A", detach, ...host]));
    const row = async () => (await rows("--all")).find(({ session }) => session === "window");
    await waitUntil(() => existsSync(`${windows.state}/sessions/gemini/window.json`));
    assert.equal(await row(), undefined, "a session in its first turn is only counted");
    windows.write("my project/exit", "");
    await waitUntil(async () => (await row())?.closed);
  });

  await test.step("a hook starts the upkeep and the alerts process, and does not wait", async () => {
    windows.write(".local/state/plain-speak/pruned", "");
    Deno.utimeSync(`${windows.state}/pruned`, 1, 1);
    const told = () => tryReadText(alertsFile(windows.state, "told"));
    const before = told();
    await succeed(cli("config alerts.afterSeconds 0"));
    await leaveCardOpen("background");
    await waitUntil(() => modifiedAt(`${windows.state}/pruned`) > 1000);
    await waitUntil(() => told() !== before, { what: "an alert" });
  });

  await test.step("doctor runs each host's command, and finds a profile that prints", async () => {
    const profile = "Documents/PowerShell/profile.ps1";
    windows.write(profile, "Write-Output 'Good morning'");
    const { problems } = await json("doctor");
    Deno.removeSync(`${windows.dir}/${profile}`);
    assert.deepEqual(problems.map(({ cause }) => cause.split(" whenever")[0]), [
      'Qwen Code: its shell prints "Good morning"',
    ]);
  });

  await test.step("the user's words arrive unchanged or not at all", async () => {
    const phrases = async () => (await json("config")).skipPhrases.value;
    for (const words of ["R&echo.ran", "%USERNAME%", "a^b", "this | that > more"]) {
      const output = await succeed(windows.powershell(`plain-speak config skipPhrases '${words}'`));
      assert.doesNotMatch(output, /^ran/m);
      assert.deepEqual(await phrases(), [words]);
    }
    for (const words of ["this|that", "this>that", "this<that", "a&b|c"]) {
      const { stderr } = await windows.powershell(`plain-speak config skipPhrases '${words}'`);
      assert.deepEqual(await phrases(), ["this | that > more"], `${words}: ${stderr}`);
    }
    const quotes = `'["no card"]'`;
    const refused = await windows.powershell(
      `plain-speak config skipPhrases ${quotes}; exit $LASTEXITCODE`,
    );
    assert.deepEqual([refused.code, /nothing was sent or saved/.test(refused.stderr)], [2, true]);
    await succeed(windows.powershell(`${quotes} | plain-speak config skipPhrases -`));
    assert.deepEqual(await phrases(), ["no card"]);
  });

  await test.step("the everyday commands work", async () => {
    await leaveCardOpen("everyday");
    for (const line of ["inbox", "show everyday", "tail", "recap"]) {
      assert.ok((await succeed(cli(line))).includes(TLDR), line);
    }
    assert.match(await succeed(cli("log")), /repaired/);
    assert.match(await succeed(cli("check --host claude-code")), /1 card, 0 findings/);
    const stdin = Buffer.from(`\ufeff${WITH_CARD.replaceAll("\n", "\r\n")}`, "utf16le");
    assert.ok((await succeed(cli("filter --card", { stdin }))).includes(TLDR));
    assert.equal((await cli("filter --require-card", { stdin: PLAIN })).code, 1);
    await succeed(cli("demo"));
  });

  await test.step("a resume line works in both shells", async () => {
    const [resume] = (await succeed(cli("inbox --json"))).match(
      /(?<="resume": ?)".*? everyday\\""/,
    );
    windows.write("fake/claude.cmd", "@echo %* >resumed.txt\r\n");
    const options = { cwd: "C:\\", env: { PATH: `${PROFILE}\\fake;${windows.vars.PATH}` } };
    for (const shell of [windows.powershell, windows.cmd]) {
      await succeed(shell(JSON.parse(resume), options));
      assert.equal(windows.read("my project/resumed.txt").trim(), "--resume everyday");
      Deno.removeSync(`${windows.dir}/my project/resumed.txt`);
    }
  });

  await test.step("forget rewrites the records", async () => {
    await succeed(cli("forget everyday"));
    const { decisions, outputs } = recordsIn(windows.state);
    assert.ok(outputs.length > 0 && decisions.length > 0);
    assert.deepEqual(outputs.filter(({ session }) => session === "everyday"), []);
  });
});
