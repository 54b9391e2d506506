import type { HostId } from "../transcript/model.ts";

/** The newest release of each host that has been run. A test compares this with the suite's pins. */
export const NEWEST_TESTED: Partial<Record<HostId, string>> = {
  "claude-code": "2.1.358",
  codex: "0.177.4",
  gemini: "0.72.0",
  opencode: "1.19.5",
  kimi: "2.11.1",
  hermes: "0.19.0",
  copilot: "1.0.102",
  qwen: "0.24.4",
};
