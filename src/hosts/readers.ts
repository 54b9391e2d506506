import type { HostId } from "../transcript/model.ts";
import { reader as claudeCode } from "./claude-code/reader.ts";
import { reader as codex } from "./codex/reader.ts";
import { reader as copilot } from "./copilot/reader.ts";
import { reader as cursor } from "./cursor/reader.ts";
import { reader as devin } from "./devin/reader.ts";
import { reader as gemini } from "./gemini/reader.ts";
import { reader as hermes } from "./hermes/reader.ts";
import { reader as kimi } from "./kimi/reader.ts";
import { reader as opencode } from "./opencode/reader.ts";
import { reader as qwen } from "./qwen/reader.ts";
import type { HostReader } from "./shared/transcript/reader.ts";

/** Each host's transcript reader. */
export const READERS: Readonly<Record<HostId, HostReader>> = {
  "claude-code": claudeCode,
  codex,
  gemini,
  opencode,
  cursor,
  kimi,
  hermes,
  devin,
  copilot,
  qwen,
};
