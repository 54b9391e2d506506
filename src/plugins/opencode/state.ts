// Everything that the plugin remembers.

import type { Env } from "../../config/paths.ts";
import type { Asked, Message, MessageInfo, Part, PluginInput, SessionInfo } from "./api.ts";

/** A permission prompt or a question that awaits the user. */
export interface Dialog {
  kind: "permission" | "question" | "plan";
  asked: Asked;
  /** A plan's file, and its text when the dialog opened. */
  plan?: { path: string; text: string | null };
}

/** A main session. A subagent's session is known only by its parent. */
export interface Session {
  info: SessionInfo;
  directive?: string;
  /** The id of the user's latest prompt. */
  turn?: string;
  /** That prompt and the messages after it, by id. */
  messages: Map<string, Message>;
  /** The reminder for each prompt, by its id. Old ones stay, to keep the provider's cache valid. */
  reminders: Map<string, string>;
  /** The open dialogs of the session and its subagents, by id. */
  dialogs: Map<string, Dialog>;
  /** The latest run of the hook. OpenCode does not wait for event handlers, so we order the runs. */
  lastHookRun: Promise<unknown>;
  isCompacting?: boolean;
  /** Whether the hook has been told of a prompt, but not yet of the end of its turn. */
  isTurnOpen?: boolean;
  isBusy?: boolean;
  /** Called once, when the session next goes idle. */
  onIdle?(): void;
  /** The answer that was submitted as a prompt, and what to call when OpenCode accepts it. */
  submitted?: { text: string; onAccepted(): void };
}

/** Where the plugin is installed, as the loader tells it. */
export interface Installation {
  dataFolder: string;
  via: "user" | "project";
}

/** The plugin's state in one OpenCode process. */
export interface State extends PluginInput, Installation {
  env: Env;
  windowId: string;
  sessions: Map<string, Session>;
  /** The parent of each subagent's session, by id. */
  parents: Map<string, string>;
  onScreen?: Session;
  outboxWatch?: AbortController;
}

/** The main session that a session id belongs to. */
export function mainSession(state: State, id: string): Session | undefined {
  const parent = state.parents.get(id);
  return parent ? mainSession(state, parent) : state.sessions.get(id);
}

/** The latest user message, which sets the mode and the model. */
export function lastPrompt({ messages }: Session): MessageInfo | undefined {
  return [...messages.values()].findLast(({ info }) => info.role === "user")?.info;
}

/** Records a message of the turn. Under `opencode run` there is no time to fetch it afterwards. */
export function rememberMessage({ messages }: Session, info: MessageInfo): void {
  const [prompt] = messages.values();
  // OpenCode also updates the messages of earlier turns.
  if (!prompt || info.time.created < prompt.info.time.created) return;
  messages.set(info.id, { info, parts: messages.get(info.id)?.parts ?? [] });
}

/** Records a part of a message, without a tool's input or output. */
export function rememberPart({ messages }: Session, part: Part): void {
  const parts = messages.get(part.messageID ?? "")?.parts;
  if (!parts) return;
  const { id, type, tool, synthetic, ignored, metadata } = part;
  const text = type === "text" ? part.text : undefined;
  const at = parts.findIndex((known) => known.id === id);
  parts[at < 0 ? parts.length : at] = { id, type, tool, text, synthetic, ignored, metadata };
}
