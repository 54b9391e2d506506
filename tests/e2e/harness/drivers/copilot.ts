import { chat } from "../protocols/chat.ts";
import { TOOLS } from "../tools.ts";
import type { Driver } from "../types.ts";

export const copilot: Driver = {
  program: "copilot",
  protocol: chat,
  prepare(home, modelUrl) {
    home.write(".copilot/config.json", { trustedFolders: [home.project] });
    return {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_CACHE_HOME: `${TOOLS}/copilot`,
      COPILOT_MODEL: "mock-model",
      COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
    };
  },
  headlessArgs: (prompt, resume) => [...launchArgs(resume), "--silent", "-p", prompt],
  screenArgs: launchArgs,
  askingArgs: [],
  shellCall: (command) => ({ name: "bash", args: { command, description: "Run a command" } }),
  kindOf({ headers, hasTools }) {
    const type = headers["x-interaction-type"];
    if (type === "conversation-compaction") return "compaction";
    if (type === "conversation-subagent") return "subagent";
    return hasTools ? "main" : "title";
  },
  ready: /\/ commands|ctrl\+y view/,
  busy: /esc (to )?(cancel|interrupt)|Loading|Compacting/i,
  interruptKeys: ["Escape", "Escape"],
  compactCommand: "/compact",
  quitCommand: "/exit",
  transcripts: { folder: ".copilot/session-state", name: /events\.jsonl$/ },
};

function launchArgs(resume: boolean): string[] {
  return ["--allow-all-tools", ...resume ? ["--continue"] : []];
}
