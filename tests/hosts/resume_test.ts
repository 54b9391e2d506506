import assert from "node:assert/strict";
import * as fc from "fast-check";
import { locateTranscript } from "../../src/hosts/read.ts";
import { resumeCommand } from "../../src/hosts/resume.ts";
import { shellWord } from "../../src/platform/posix.ts";
import { exec, tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";

posixTest("expects POSIX quoting", "the resume command goes to the session's folder first", () => {
  const command = resumeCommand({ host: "codex", session: "0199-a", cwd: "/srv/Bo's shop" });
  assert.equal(command, "cd '/srv/Bo'\\''s shop' && codex resume 0199-a");
  assert.equal(resumeCommand({ host: "copilot", session: "a", cwd: null }), "copilot --resume=a");
});

Deno.test("there is none for a demo, or for an id that cannot be typed safely", () => {
  for (const session of ["demo-1", "--yolo", "a\nb", "a\x1b[2J", ""]) {
    assert.equal(resumeCommand({ host: "gemini", session, cwd: "/srv" }), null, session);
  }
  assert.equal(resumeCommand({ host: "qwen", session: "a", cwd: "/a\nb" }), "qwen --resume a");
});

posixTest("runs /bin/sh", "a shell reads every quoted word back as it was", async () => {
  const unit = fc.constantFrom(..."ab '\"\\$`!*~;&|(){}=#é");
  const words = await fc.sample(fc.string({ unit }), { seed: 6, numRuns: 300 });
  const script = `printf '%s\\n' ${words.map(shellWord).join(" ")}`;
  const { stdout } = await exec("/bin/sh", ["-c", script], { env: {} });
  assert.deepEqual(stdout.split("\n").slice(0, -1), words);
});

posixTest(
  "expects POSIX quoting",
  "a session in a second profile is resumed there, and only such a one",
  () => {
    using home = tempHome();
    const line = (host, path, vars = {}) => {
      const env = { get: (name) => vars[name] ?? home.vars[name] };
      return resumeCommand(
        { host, session: "s", cwd: null, transcript: `${home.dir}/${path}` },
        env,
      );
    };
    const hosts = [
      ["claude-code", "CLAUDE_CONFIG_DIR", ".claude", "projects/-p/s.jsonl", "claude --resume s"],
      ["codex", "CODEX_HOME", ".codex", "sessions/2026/01/02/r.jsonl", "codex resume s"],
      ["copilot", "COPILOT_HOME", ".copilot", "session-state/s/events.jsonl", "copilot --resume=s"],
      ["gemini", "GEMINI_CLI_HOME", "", ".gemini/tmp/p/chats/s.jsonl", "gemini --resume s"],
      [
        "kimi",
        "KIMI_CODE_HOME",
        ".kimi-code",
        "sessions/p/s/agents/main/wire.jsonl",
        "kimi --session s",
      ],
      ["opencode", "XDG_DATA_HOME", ".local/share", "opencode/opencode.db", "opencode --session s"],
      ["qwen", "QWEN_HOME", ".qwen", "projects/-p/chats/s.jsonl", "qwen --resume s"],
    ];
    for (const [host, variable, usual, file, command] of hosts) {
      const inSecond = { [variable]: `${home.dir}/my work` };
      const named = `${variable}='${home.dir}/my work' ${command}`;
      assert.equal(line(host, `${usual}/${file}`), command);
      assert.equal(line(host, `my work/${file}`), named);
      assert.equal(line(host, `my work/${file}`, inSecond), named);
      assert.equal(line(host, `${usual}/${file}`, inSecond), `env -u ${variable} ${command}`);
    }
  },
);

posixTest(
  "expects POSIX quoting",
  "a session whose folder is gone is resumed where it went on",
  () => {
    using home = tempHome();
    const line = (host, cwd, transcript) =>
      resumeCommand({ host, session: "s", cwd, transcript }, home.env);
    const was = `${home.dir}/.claude/projects/-worktree/s.jsonl`;
    const moved = home.write(".claude/projects/-p/s.jsonl", {
      type: "relocated",
      relocatedCwd: home.project,
    });
    assert.equal(locateTranscript("claude-code", was), moved);
    for (const cwd of [`${home.project}/.claude/worktrees/side`, `${home.dir}/elsewhere`]) {
      assert.equal(line("claude-code", cwd, was), `cd ${home.project} && claude --resume s`);
    }
    const rollout = home.write(".codex/sessions/2026/01/02/r.jsonl", "");
    assert.equal(line("codex", `${home.dir}/gone`, rollout), "codex resume s");
    const archived = home.write(".codex/archived_sessions/old.jsonl.zst", "");
    assert.equal(locateTranscript("codex", rollout.replace("r.jsonl", "old.jsonl")), archived);
  },
);
