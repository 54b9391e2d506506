// The part of OpenCode's plugin API that we use. Its own types are in a package that the installed
// plugin cannot depend on.

export interface SessionInfo {
  id: string;
  /** Set on a subagent's session. */
  parentID?: string;
  /** Set after `/undo`. */
  revert?: unknown;
  time: { updated: number };
}

export interface MessageInfo {
  id: string;
  sessionID: string;
  role: "user" | "assistant";
  time: { created: number };
  /** The mode, such as `build` or `plan`. */
  agent?: string;
  model?: { variant?: string };
  system?: string;
}

export interface Part {
  id?: string;
  messageID?: string;
  type: string;
  text?: string;
  /** Written by OpenCode or a plugin, and not shown. */
  synthetic?: boolean;
  /** Shown, but not sent to the model. */
  ignored?: boolean;
  metadata?: unknown;
  tool?: string;
  callID?: string;
  state?: { input?: unknown };
}

export interface Message {
  info: MessageInfo;
  parts: Part[];
}

/** The properties of `permission.asked` and `question.asked`. */
export interface Asked {
  id: string;
  sessionID: string;
  tool?: { messageID: string; callID: string };
  questions?: { question: string; header?: string; custom?: boolean }[];
}

type EventProperties = {
  "permission.asked": Asked;
  "permission.replied": { requestID: string };
  "question.asked": Asked;
  "question.replied": { requestID: string };
  "question.rejected": { requestID: string };
  "message.updated": { info: MessageInfo };
  "message.part.updated": { part: Part };
  "session.status": { status: { type: string } };
  "session.error": { error: unknown };
  "session.idle": unknown;
  "session.deleted": unknown;
};

/** The events that we handle. */
export type Event = {
  [Type in keyof EventProperties]: {
    type: Type;
    properties: EventProperties[Type] & { sessionID: string };
  };
}[keyof EventProperties];

type Response<Data> = Promise<{ data: Data; error?: unknown; response: { status: number } }>;

export interface Client {
  session: {
    get(call: { path: { id: string } }): Response<SessionInfo>;
    list(): Response<SessionInfo[]>;
    message(call: { path: { id: string; messageID: string } }): Response<Message>;
    messages(call: { path: { id: string } }): Response<Message[]>;
    promptAsync(call: { path: { id: string }; body: object }): Response<unknown>;
  };
  tui: {
    publish(call: { body: object }): Response<unknown>;
    showToast(call: { body: object }): Response<unknown>;
  };
  /** This private field is the only way to answer a question, or to deny with a message. */
  _client: { post(call: { url: string; body: object }): Response<unknown> };
}

/** What OpenCode passes to a plugin. */
export interface PluginInput {
  client: Client;
  directory: string;
  /** The root of the git repository, or `/`. */
  worktree: string;
}

/** OpenCode sets no time limit on a plugin. */
export const TIMEOUT_MS = 10_000;

/** Rejects if the work takes longer than {@linkcode TIMEOUT_MS}. */
export function withTimeout<T>(work: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("Timed out")), TIMEOUT_MS);
  });
  return Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}
