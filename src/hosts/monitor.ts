// What some hosts tell of their running sessions, besides their hooks.

import type { Asked, HostError } from "../transcript/model.ts";
import type { Dialog } from "../turn/activity.ts";
import type { DialogContent } from "../turn/dialog.ts";

/** A host's own word on one of its windows. */
export interface Report {
  session: string;
  /** Where the report may outlive its window. `start` is as the system counts it. */
  process?: { pid: number; start: string | null };
  /** `no-dialog` may be busy or idle. `null` is something that we do not know, or a menu. */
  state: "busy" | "idle" | "closed" | "no-dialog" | "permission" | "question" | null;
  /** Since when, in epoch milliseconds. */
  at: number;
  /** The name that the user or the host gave the session. */
  name?: string;
  /** All open dialogs in the window's order, where the host lists them. They replace the hooks'. */
  dialogs?: (Dialog & { hostId: string; content?: DialogContent })[];
  /** The failure that ended the session's latest turn, where only the host's API tells of it. */
  error?: HostError;
}

/** A tool call in a transcript. */
export interface ToolCall {
  name: string;
  detail: string;
  /** `null` until the tool has answered, or been refused. */
  result: string | null;
  /** What it puts to the user, if it is a question tool or a plan's approval. */
  asked?: Asked[];
}

/** A way to look in on a host. Its module exports it as `monitor`. Nothing in it throws. */
export interface Monitor {
  /** The windows that run under a profile folder. Some may have died. */
  reports(profile: string): Promise<Report[]> | Report[];
  /** A subagent's latest calls, oldest first, where they are not in the session's transcript. */
  subagentCalls?(transcript: string, agent: string): Promise<ToolCall[]> | ToolCall[];
}
