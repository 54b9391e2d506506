import type { tempHome } from "../../support/home.ts";

export type Home = ReturnType<typeof tempHome>;

export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  text: string;
}

/** "main" is the user's conversation. "retry" repeats a request that got a scripted error. */
export type RequestKind =
  | "main"
  | "retry"
  | "compaction"
  | "title"
  | "routing"
  | "suggestion"
  | "memory"
  | "subagent"
  | "other";

/** A request to the model, the same for every protocol. */
export interface ModelRequest {
  kind: RequestKind;
  messages: Message[];
  /** All the text the model saw, system prompt included. */
  text: string;
  /** The last user message. Some CLIs add their own notes to it, or send them after it. */
  lastUserText: string;
  /** All the text after the model's own last message: prompt, hook context, tool results. */
  newText: string;
  hasTools: boolean;
  headers: Record<string, string>;
  /** The request as the CLI sent it. */
  body: Json;
}

// deno-lint-ignore no-explicit-any
export type Json = any;

interface ToolCall {
  name: string;
  /** The group that Codex lists the tool in, if any. */
  namespace?: string;
  args: Record<string, unknown>;
}

/** What the model does with one request. A string is short for `{ text }`. */
export type Reply = string | {
  /** The answer, or the narration before a tool call. A list gives the exact chunks. */
  text?: string | string[];
  pauseMs?: number;
  /** Runs a command with the CLI's own shell tool. */
  shell?: string;
  /** Calls any other tool, or several in parallel. */
  tool?: ToolCall | ToolCall[];
  /** After the text, keeps the stream open until the CLI gives up on it. */
  hang?: boolean;
  /** Ends the text as if it had reached the token limit. Not for Claude Code. */
  cut?: boolean;
  /** Fails with this message, as does every retry until the next prompt. */
  error?: string;
  /** The HTTP status of that failure. Default 400. */
  status?: number;
};

export type Script = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

/** A reply, ready for a protocol to encode. */
export interface Answer {
  id: string;
  chunks: string[];
  calls: (ToolCall & { id: string })[];
  cut?: boolean;
}

/** A streamed reply: the events that open it, one for each chunk, and those that close it. */
export interface Events {
  opening: Json[];
  chunks: Json[];
  closing: Json[];
}

export interface Protocol {
  /** Matches the paths that ask for a reply. */
  path: RegExp;
  messages(body: Json): Message[];
  isStreamed(body: Json, url: URL): boolean;
  stream(answer: Answer): Events;
  /** The reply as one JSON body, where a CLI asks for that. */
  whole?(answer: Answer): Json;
}

/** All that is particular to one CLI. */
export interface Driver {
  program: string;
  protocol: Protocol;
  /** Writes the CLI's settings into the home, and gives its environment variables. */
  prepare(home: Home, modelUrl: string): Record<string, string>;
  headlessArgs(prompt: string, resume: boolean): string[];
  screenArgs(resume: boolean): string[];
  /** Arguments in place of those, under which the CLI asks before it runs a command. */
  askingArgs?: string[];
  shellCall(command: string): ToolCall;
  kindOf(request: Omit<ModelRequest, "kind">): RequestKind;
  /** Answers to side requests, where the CLI expects a certain form. */
  sideReplies?: Partial<Record<RequestKind, string>>;
  /** On screen when a prompt can be typed. */
  ready: RegExp;
  /** On screen while a turn runs. */
  busy: RegExp;
  /** On screen once a resumed session is loaded, where the CLI takes a prompt before that. */
  resumed?: RegExp;
  /** Questions that no setting answers in advance, and the keys a user would press. */
  dialogs?: { text: RegExp; keys: string[] }[];
  /** The keys that stop a turn, where one Escape does not. */
  interruptKeys?: string[];
  compactCommand: string;
  quitCommand: string;
  /** Where the transcripts are, from the home. */
  transcripts: { folder: string; name: RegExp };
}
