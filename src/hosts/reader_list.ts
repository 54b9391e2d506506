// One line for each host. Readers are imported statically, because any of them may claim a file.

export { reader as "claude-code" } from "./claude-code/reader.ts";
export { reader as codex } from "./codex/reader.ts";
export { reader as copilot } from "./copilot/reader.ts";
export { reader as cursor } from "./cursor/reader.ts";
export { reader as devin } from "./devin/reader.ts";
export { reader as gemini } from "./gemini/reader.ts";
export { reader as hermes } from "./hermes/reader.ts";
export { reader as kimi } from "./kimi/reader.ts";
export { reader as opencode } from "./opencode/reader.ts";
export { reader as qwen } from "./qwen/reader.ts";
