import { SUMMARY } from "../model.ts";
import { anthropic } from "../protocols/anthropic.ts";
import type { Driver } from "../types.ts";

const KEY = "sk-ant-dummy-00000000000000000000";
/** Naming a mode avoids a first-run question. */
const PERMISSIONS = ["--permission-mode=manual", "--allowedTools=Bash"];

export const claudeCode: Driver = {
  program: "claude",
  protocol: anthropic,
  prepare(home, modelUrl) {
    home.write(".claude.json", {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY.slice(-20)] },
      projects: { [home.project]: { hasTrustDialogAccepted: true } },
    });
    Deno.mkdirSync(`${home.dir}/.claude`);
    return {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    };
  },
  headlessArgs: (prompt, resume) => ["-p", prompt, ...PERMISSIONS, ...resume ? ["--continue"] : []],
  screenArgs: (resume) => [...PERMISSIONS, ...resume ? ["--continue"] : []],
  askingArgs: ["--permission-mode=manual"],
  shellCall: (command) => ({ name: "Bash", args: { command, description: "Run a command" } }),
  kindOf({ headers, hasTools, newText }) {
    if (headers["x-claude-code-agent-id"]) return "subagent";
    if (/create a detailed summary of/.test(newText)) return "compaction";
    if (/\[SUGGESTION MODE/.test(newText)) return "suggestion";
    return hasTools ? "main" : "title";
  },
  sideReplies: {
    title: '{"title":"Small project"}',
    suggestion: "",
    compaction: `<summary>${SUMMARY}</summary>`,
  },
  ready: /^❯/m,
  busy: /esc to interrupt/,
  compactCommand: "/compact",
  quitCommand: "/exit",
  transcripts: { folder: ".claude/projects", name: /^[^/]+\/[^/]+\.jsonl$/ },
};
