// What is written for Linux, macOS and Windows. Hosts tie approval to these texts.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { hookCommand, isOurCommand } from "../../src/hosts/shared/settings/command.ts";
import { commandPath, hasOurCommand, writeCommand } from "../../src/install/command.ts";
import { deploy } from "../../src/install/deploy.ts";
import { REGISTRATIONS } from "../../src/hosts/registrations.ts";
import { register, unregister } from "../../src/install/register.ts";
import { stableRuntime } from "../../src/install/runtime.ts";
import { envOf } from "../support/adapters.ts";
import { exec, tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";

const NAME = "Zoë O'Neil & $co 5%";
const ENVS = {
  linux: envOf({ HOME: `/home/${NAME}` }),
  darwin: envOf({ HOME: `/Users/${NAME}` }),
  windows: envOf({ USERPROFILE: `C:\\Users\\${NAME}`, SystemRoot: "D:\\WIN" }),
};
const DEVIN = { host: "devin", windowsShell: "git-bash" };
const END = "; exit 0; trap { continue }";
const BATCH = `"C:\\Users\\${NAME}\\.local\\share\\plain-speak\\hook.cmd"`;

function stopHandler(host, scope) {
  const text = REGISTRATIONS[host].add("", scope);
  if (host === "kimi") return parseToml(text).hooks.find(({ event }) => event === "Stop");
  if (host === "hermes") return parseYaml(text).hooks.pre_verify[0];
  const { Stop, stop, agentStop, AfterAgent } = JSON.parse(text).hooks;
  const [entry] = Stop ?? stop ?? agentStop ?? AfterAgent;
  return entry.hooks?.[0] ?? entry;
}

function userCommand(host, platform) {
  if (platform !== "windows") {
    const call = `'.local/share/plain-speak/hook' ${host} stop`;
    if (host === "hermes") return `/bin/sh -c '~/"$0" "$@" 2>/dev/null || true' ${call}`;
    return `~/${call} 2>/dev/null || true`;
  }
  const call = `if exist ${BATCH} ${BATCH} ${host} stop`;
  if (host === "kimi") return call;
  if (host === "hermes") return `"D:\\WIN\\System32\\cmd.exe" /d /c ${call}`;
  // The `$` in this name cannot be passed on to cmd.exe, so the batch file is started directly.
  return `C:/'Users/Zoë O'"'"'Neil & $'""'co 5%/.local/share/plain-speak/hook.cmd' ${host} stop${END}`;
}

function projectCommand(host, platform) {
  if (platform === "windows") {
    const [switches, profile] = REGISTRATIONS[host].windowsShell === "git-bash"
      ? ['"${BASH:+/}/d" "${BASH:+/}/c"', "${USERPROFILE}${env:USERPROFILE}"]
      : ["/d /c", "${env:USERPROFILE}"];
    const batch = `"${profile}\\.local\\share\\plain-speak\\hook.cmd"`;
    return `cmd.exe ${switches} if exist ${batch} ${batch} ${host} stop project${END}`;
  }
  return `"\${XDG_DATA_HOME:-$HOME/.local/share}/plain-speak/hook" ${host} stop project 2>/dev/null || true`;
}

for (const [platform, env] of Object.entries(ENVS)) {
  const windows = platform === "windows";

  Deno.test(`${platform}: each host gets its shell's command, known again only whole`, () => {
    for (const host of Object.keys(REGISTRATIONS).filter((host) => host !== "opencode")) {
      for (const project of [null, "/project"]) {
        const scope = { env, platform, project };
        if (!REGISTRATIONS[host].file(scope)) continue;
        const handler = stopHandler(host, scope);
        const command = handler[host !== "copilot" ? "command" : windows ? "powershell" : "bash"];
        const expected = (project ? projectCommand : userCommand)(host, platform);
        assert.equal(command, host === "cursor" && !windows ? `{ ${expected}; }` : expected);
        assert.equal(handler.shell, windows && host === "qwen" ? "powershell" : undefined);
        assert.ok(isOurCommand(command), command);
        const theirs = [
          `${command}; notify`,
          `${command} & notify`,
          `notify; ${command}`,
          `${command}; ${command}`,
          command.replace(" stop", " stop | tee log"),
        ];
        assert.deepEqual(theirs.filter(isOurCommand), []);
      }
    }
  });

  Deno.test(`${platform}: OpenCode's plugin names the launcher`, () => {
    const text = REGISTRATIONS.opencode.add("", { env, platform, project: null });
    assert.equal(
      text.match(/^const LAUNCHER.* = (.*);/m)[1],
      windows
        ? `"C:/Users/${NAME}/.local/share/plain-speak/hook.cmd"`
        : 'process.env.HOME + "/.local/share/plain-speak/hook"',
    );
  });

  Deno.test(`${platform}: installing twice is installing once, and uninstalling undoes it`, () => {
    using home = tempHome({ name: NAME });
    for (const [host, registration] of Object.entries(REGISTRATIONS)) {
      for (const project of [null, home.project]) {
        const scope = { env: home.env, platform, project };
        const target = { host, registration, scope, file: registration.file(scope) };
        if (!target.file) continue;
        assert.deepEqual([register(target, false), register(target, false)], [true, false], host);
        assert.equal(readFileSync(target.file, "utf8").includes("Neil"), windows && !project, host);
        assert.equal(unregister(target), true, host);
        assert.equal(existsSync(target.file), false, host);
      }
    }
  });
}

Deno.test("entries written on another platform are replaced, not added to", () => {
  const on = (platform) => ({ env: ENVS[platform], platform, project: null });
  for (const { add } of Object.values(REGISTRATIONS)) {
    assert.equal(add(add("", on("linux")), on("windows")), add("", on("windows")));
    assert.equal(add(add("", on("windows")), on("darwin")), add("", on("darwin")));
  }
});

Deno.test("Devin and Hermes keep their settings elsewhere on Windows", () => {
  const env = envOf({ HOME: "/h", APPDATA: "R:\\roaming", LOCALAPPDATA: "L:\\local" });
  const files = (platform) =>
    [REGISTRATIONS.devin, REGISTRATIONS.hermes].map(({ file }) =>
      file({ env, platform, project: null })
    );
  assert.deepEqual(files("windows"), [
    "R:\\roaming/devin/config.json",
    "L:\\local/hermes/config.yaml",
  ]);
  assert.deepEqual(files("darwin"), ["/h/.config/devin/config.json", "/h/.hermes/config.yaml"]);
});

Deno.test("a path that Windows would misread is refused, with the cause", () => {
  const add = (host, vars, project = null) =>
    REGISTRATIONS[host].add("", { env: envOf(vars), platform: "windows", project });
  assert.throws(() => add("gemini", { HOME: "C:\\a%b%c" }), /"%b%".*XDG_DATA_HOME/);
  assert.throws(() => add("kimi", { HOME: "\\\\server\\me" }), /local folder/);
  for (const host of ["claude-code", "devin", "hermes"]) {
    assert.throws(() => add(host, { HOME: "C:\\R&D" }), /"&"/);
  }
  for (const host of ["gemini", "kimi"]) assert.match(add(host, { HOME: "C:\\R&D" }), /R&D/);
  const moved = { HOME: "C:\\me", XDG_DATA_HOME: "D:\\data" };
  assert.throws(() => add("codex", moved, "C:\\project"), /XDG_DATA_HOME/);
});

posixTest(
  "runs Bash",
  "Bash runs the Windows command, which succeeds with the program deleted",
  async () => {
    using home = tempHome({ name: `${NAME} ’‘` });
    const launcher = home.write(".local/share/plain-speak/hook.cmd", '#!/bin/sh\necho "$@"; cat');
    Deno.chmodSync(launcher, 0o755);
    const run = async () => {
      const command = hookCommand(DEVIN, "stop", {
        env: home.env,
        platform: "windows",
        project: null,
      });
      const { code, stdout } = await exec("bash", ["-c", command], { env: home.vars, stdin: "é" });
      return [code, stdout];
    };
    assert.deepEqual(await run(), [0, "devin stop\né"]);
    Deno.removeSync(launcher);
    assert.deepEqual(await run(), [0, ""]);
  },
);

const ADA = {
  env: envOf({ USERPROFILE: "C:\\Users\\Ada O'Neil" }),
  platform: "windows",
  project: null,
};
const ADAS_BATCH = `"C:\\Users\\Ada O'Neil\\.local\\share\\plain-speak\\hook.cmd"`;

Deno.test("on Windows a command starts cmd.exe without AutoRun, unless an older one is approved", () => {
  const call = (host) => `if exist ${ADAS_BATCH} ${ADAS_BATCH} ${host} stop${END}`;
  for (const host of ["codex", "gemini", "cursor", "qwen"]) {
    const { command } = stopHandler(host, ADA);
    assert.equal(command, `C:/Windows/System32/cmd.exe /d /c ${call(host)}`);
    assert.ok(isOurCommand(command) && !isOurCommand(`notify;${command}`));
  }
  assert.ok(isOurCommand(stopHandler("claude-code", ADA).command));

  const approved = [
    [null, `C:/'Users/Ada O'"'"'Neil/.local/share/plain-speak/hook.cmd' codex stop${END}`],
    ["/project", `~/.local/share/plain-speak/hook.cmd codex stop project${END}`],
  ];
  for (const [project, command] of approved) {
    const file = JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } });
    const { hooks } = JSON.parse(REGISTRATIONS.codex.add(file, { ...ADA, project }));
    assert.equal(hooks.Stop[0].hooks[0].command, command);
  }
});

posixTest(
  "runs Bash",
  "Bash doubles the slashes of cmd.exe's switches, as Git Bash needs",
  async () => {
    const command = hookCommand(DEVIN, "stop", ADA).replace(/^\S+/, "printf '%s|'");
    const { stdout } = await exec("bash", ["-c", command], { env: { PATH: "/usr/bin:/bin" } });
    const batch = ADAS_BATCH.slice(1, -1);
    assert.equal(stdout, `//d|//c|if|exist|${batch}|${batch}|devin|stop|`);
  },
);

Deno.test("on Windows, Claude Code and Codex get no hook for each tool call or drawn batch", () => {
  const frequent = (scope) => {
    const { "hooks/hooks.json": claude } = REGISTRATIONS["claude-code"].plugin.files(scope);
    return (claude + REGISTRATIONS.codex.add("", scope)).match(/PostToolUse\w*|MessageDisplay/g);
  };
  assert.equal(frequent(ADA), null);
  assert.equal(frequent({ ...ADA, platform: "linux" }).length, 4);
});

Deno.test("Windows gets ASCII batch files and its own copy of Deno", async () => {
  using home = tempHome({ name: NAME });
  const data = ".local/share/plain-speak";
  home.write(`${data}/runtime/deno-1.0.0.exe`, "");
  const deployed = await deploy(home.env, stableRuntime, "windows");
  writeCommand(home.env, deployed, "windows");
  const [build, deno] = [deployed.program, deployed.runtime].map((path) => basename(path));
  assert.deepEqual(readdirSync(`${home.dir}/${data}/runtime`), [deno]);
  assert.deepEqual(readdirSync(`${home.dir}/${data}/program`), [build]);

  const launcher = home.read(`${data}/hook.cmd`);
  const command = readFileSync(commandPath(home.env, "windows"), "utf8");
  for (const text of [launcher, command]) assert.match(text, /^([ -~]*\r\n)+$/);
  assert.ok(launcher.includes(`runtime\\${deno}"`) && launcher.includes(`program\\${build}"`));
  assert.ok(command.includes(`"%~dp0..\\share\\plain-speak\\program\\${build}\\cli\\main.js" %*`));
  assert.ok(hasOurCommand(home.env, "windows"));
});
