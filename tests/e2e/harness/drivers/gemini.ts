import { SUMMARY } from "../model.ts";
import { gemini } from "../protocols/gemini.ts";
import type { Driver } from "../types.ts";

export const geminiCli: Driver = {
  program: "gemini",
  protocol: gemini,
  prepare(home, modelUrl) {
    home.write(".gemini/settings.json", {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      // As for Qwen, whose shell tool descends from this one: no terminal, so no lost output.
      tools: { shell: { enableInteractiveShell: false } },
    });
    return {
      GEMINI_API_KEY: "dummy",
      GOOGLE_GEMINI_BASE_URL: modelUrl,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    };
  },
  headlessArgs: (prompt, resume) => [...launchArgs(resume), `--prompt=${prompt}`],
  screenArgs: launchArgs,
  askingArgs: ["--approval-mode=default"],
  shellCall: (command) => ({ name: "run_shell_command", args: { command } }),
  kindOf({ hasTools, text, newText }) {
    if (hasTools) return "main";
    if (/state_snapshot/.test(newText)) return "compaction";
    if (/primary intent or goal/.test(newText)) return "title";
    return /complexity_score/.test(text) ? "routing" : "other";
  },
  sideReplies: {
    compaction: `<state_snapshot>${SUMMARY}</state_snapshot>`,
    routing: '{"complexity_reasoning":"A small task.","complexity_score":1}',
  },
  ready: /Type your message/,
  busy: /esc to cancel|Executing Hook|Compressing|Resuming session/,
  resumed: /^✦/m,
  compactCommand: "/compress",
  quitCommand: "/quit",
  transcripts: { folder: ".gemini/tmp", name: /chats\/session-[^/]+\.jsonl$/ },
};

function launchArgs(resume: boolean): string[] {
  return ["--approval-mode=yolo", ...resume ? ["--resume=latest"] : []];
}
