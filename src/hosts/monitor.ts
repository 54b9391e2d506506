// The interface for asking a host about its running sessions, without a hook.

import type { Asked, HostError } from "../transcript/model.ts";
import type { Dialog } from "../turn/activity.ts";
import type { DialogContent } from "../turn/dialog.ts";

/** The state of one window, as its host reports it. */
export interface Report {
  session: string;
  /**
   * Set if the report can outlive its window. `start` is the process's start time, in the system's
   * format.
   */
  process?: { pid: number; start: string | null };
  /** `no-dialog` means either busy or idle. `null` is a menu or an unknown state. */
  state: "busy" | "idle" | "closed" | "no-dialog" | "permission" | "question" | null;
  /** When this state began, in epoch milliseconds. */
  at: number;
  /** The name that the user or the host gave the session. */
  name?: string;
  /** All open dialogs in the window's order, where the host lists them. They replace the hooks'. */
  dialogs?: (Dialog & { hostId: string; content?: DialogContent })[];
  /** The error that ended the session's latest turn, if only the host's API reports it. */
  error?: HostError;
}

/** A tool call in a transcript. */
export interface ToolCall {
  name: string;
  detail: string;
  /** `null` until the tool has returned or been refused. */
  result: string | null;
  /** What it asks the user, if it is a question tool or a plan approval. */
  asked?: Asked[];
}

/**
 * Reads a host's live state. The host's module exports it as `monitor`. Its methods never throw.
 */
export interface Monitor {
  /** Reports on the windows that use a profile folder. Some of their processes may have exited. */
  reports(profile: string): Promise<Report[]> | Report[];
  /** A subagent's latest calls, oldest first, for hosts that omit them from the main transcript. */
  subagentCalls?(transcript: string, agent: string): Promise<ToolCall[]> | ToolCall[];
}
