import { chat } from "../protocols/chat.ts";
import type { Driver } from "../types.ts";

export const kimi: Driver = {
  program: "kimi",
  protocol: chat,
  prepare(home, modelUrl) {
    Deno.mkdirSync(`${home.dir}/.kimi-code`);
    return {
      KIMI_CODE_NO_AUTO_UPDATE: "1",
      KIMI_DISABLE_TELEMETRY: "1",
      KIMI_CODE_MODEL_CATALOG_REFRESH_ON_START: "0",
      KIMI_CODE_MODEL_CATALOG_REFRESH_INTERVAL_MS: "0",
      KIMI_MODEL_NAME: "mock-model",
      KIMI_MODEL_PROVIDER_TYPE: "openai",
      KIMI_MODEL_API_KEY: "dummy",
      KIMI_MODEL_BASE_URL: `${modelUrl}/v1`,
      KIMI_MODEL_MAX_CONTEXT_SIZE: "200000",
    };
  },
  headlessArgs: (prompt, resume) => [...resume ? ["-c"] : [], "-p", prompt],
  screenArgs: (resume) => resume ? ["-c"] : [],
  shellCall: (command) => ({ name: "Bash", args: { command } }),
  kindOf({ text, newText }) {
    if (/You are about to run out of context/.test(newText)) return "compaction";
    return /You are (now running as )?a subagent/.test(text) ? "subagent" : "main";
  },
  ready: /│ >/,
  busy: /[🌑-🌘⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏]/u,
  dialogs: [{ text: /Trust this (folder|project)\?/, keys: ["Enter"] }, {
    text: /1\. Approve once/,
    keys: ["Enter"],
  }],
  compactCommand: "/compact",
  quitCommand: "/exit",
  transcripts: { folder: ".kimi-code/sessions", name: /agents\/main\/wire\.jsonl$/ },
};
