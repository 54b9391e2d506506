// The part of Claude Code's module API that we use.
//
// Claude Code reads a module's source before it loads it, and refuses one that hides what it calls:
// - `$` is only ever spelled `$.noun.call(…)`, or passed whole to a top-level `function`. It is
//   never stored, destructured or put in an object.
// - Event names and the names of variables are string literals.
// - A version refuses the whole module over one event that it does not know, so only events of
//   2.1.286 are named here. A call that it lacks only throws.
// - Reading the source delays its start by half a millisecond a kilobyte, so no package is bundled.

/** A drawn element. Its content is private to Claude Code. */
export type Element = { readonly type: string };

/** A kind of element, such as a box or a button. */
type ElementKind = { readonly kind?: never };

type Child = Element | string | false | null;

/** Claude Code's API. Each hook gets it as `$`. */
export interface Engine {
  agent: {
    list(): Promise<{ status: string }[]>;
  };
  clock: {
    sleep(ms: number): Promise<void>;
    after(ms: number, callback: () => unknown): void;
    every(ms: number, callback: () => unknown): void;
  };
  env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string | undefined): Promise<{ deny?: string } | undefined>;
  };
  fs: {
    exists(path: string): Promise<boolean>;
    list(path: string): Promise<{ name: string }[]>;
    read(path: string): Promise<string>;
    remove(path: string): Promise<void>;
    write(path: string, text: string): Promise<void>;
    stat(
      path: string,
      options?: { resolve: true },
    ): Promise<{ kind: "file" | "dir" | "other"; size: number; realPath?: string }>;
  };
  process: {
    /** Starts a child, whose input stays open. */
    open(child: { argv: string[] }): Promise<{ token: unknown }>;
    /** Its next output, or no text once it has ended. */
    read(child: { token: unknown }): Promise<{ text?: string }>;
    close(child: { token: unknown }): Promise<void>;
    run(
      command: string[],
      options: { stdin?: string; env?: Record<string, string>; timeoutMs?: number },
    ): Promise<{ exitCode: number; stdout: string }>;
  };
  prompt: {
    /** Resolves when the prompt's turn starts. */
    submit(prompt: { text: string; asUser: true; consent?: string }): Promise<{ drop?: string }>;
  };
  session: {
    id(): Promise<string>;
    info(): Promise<
      { promptId?: string; state?: { status: "busy" | "waiting" | "idle"; waitingFor?: string } }
    >;
    /** The conversation's rows. What a hook has added to it is not among them. */
    messages(
      only?: { last: number },
    ): Promise<{ role: "user" | "assistant"; text: string; toolUses: unknown[]; uuid?: string }[]>;
    /** The folder that Claude Code was started in. */
    root(): Promise<string>;
    /** How many prompts the conversation holds. */
    turns(): Promise<number>;
  };
  ui: {
    focus(button: { requestId: string; key: string }): Promise<unknown>;
    invalidate(event: "ui.render"): void;
    resolve(site: Site<unknown>): Record<"Box" | "Text" | "Button", ElementKind>;
  };
}

/** A place on the screen that is about to be drawn. */
interface Site<Props> {
  /** The same each time that this place is drawn. */
  requestId: string;
  surface: string;
  viewport?: { columns: number; isFullscreen?: boolean };
  props: Props;
}

/** One block of a reply, in the conversation. */
export type ReplySite = Site<{ text: string }>;

/** The dialog that the window shows. A question dialog has no `input`. */
export type DialogSite = Site<{ tool: string; input?: unknown; tool_use_id?: string }>;

/** The band above the prompt. */
export type BandSite = Site<{
  hasSurvey: boolean;
  isWorking: boolean;
  /** Whether it has the keyboard. Older versions do not say. */
  isFocused?: boolean;
  bodyColumns: number;
  /** Names a subagent while its conversation is on screen. */
  view?: { agentId?: string };
}>;

/** What a command hook would get as its payload. */
export interface HookInput {
  session_id: string;
  prompt_id?: string;
  agent_id?: string;
}

/** Some whole lines of a message that is streaming. */
export interface Batch extends HookInput {
  message_id: string;
  index: number;
  final: boolean;
  delta: string;
}

/** A tool call that awaits the user. */
export interface PermissionRequest extends HookInput {
  tool_name: string;
  tool_input: unknown;
  /** Added by the module, for our command hook. */
  plain_speak?: { id: string; order: number };
}

/** A hook's answer to a {@linkcode PermissionRequest}. */
export type Decision =
  | { behavior: "allow"; updatedInput?: object; updatedPermissions?: object[] }
  | { behavior: "deny"; message?: string };

/** The merged output of the command hooks. */
export interface HookOutput {
  additionalContext?: string[];
  displayContent?: string;
  block?: string;
  decision?: Decision;
}

/** The input and output of each event that we hook. */
export interface Events {
  "session.start": [{ isInteractive: boolean }, unknown];
  "session.end": [unknown, unknown];
  "session.compact": [{ trigger: string; agentId?: string }, unknown];
  "prompt.submit": [{ text: string; turnId?: string; origin: { kind: string } }, { drop?: string }];
  "prompt.attachment": [{ text: string }, unknown];
  "ui.focus": [{ element?: string }, unknown];
  "turn.start": [{ turnId: string; agentId?: string }, unknown];
  "turn.complete": [{ reason: string; answer: string; agentId?: string }, unknown];
  "classic.SessionStart": [HookInput & { source: string }, HookOutput];
  "classic.UserPromptSubmit": [HookInput & { prompt: string }, HookOutput];
  "classic.MessageDisplay": [Batch, HookOutput];
  "classic.PermissionRequest": [PermissionRequest, HookOutput];
  "classic.Stop": [HookInput & { last_assistant_message?: string }, HookOutput];
}

/** Runs the remaining hooks, command hooks included, and then Claude Code's own handling. */
export interface Next<Input, Output> {
  (input: Input): Promise<Output>;
  /** Aborts if the user interrupts the turn. */
  signal?: AbortSignal;
}

/** If a hook throws, Claude Code goes on as if it were not there. */
type Hook<Input, Output> = (
  $: Engine,
  input: Input,
  next: Next<Input, Output>,
) => Output | Promise<Output>;

type HookOf<Name extends keyof Events> = Hook<Events[Name][0], Events[Name][1]>;

/** Hooks an event, or the part of it that a matcher picks. Each can be hooked only once. */
export interface On {
  <Name extends keyof Events>(event: Name, hook: HookOf<Name>): void;
  (event: "prompt.attachment", only: { type: string }, hook: HookOf<"prompt.attachment">): void;
  (
    event: "ui.render",
    only: { component: "AssistantMessage" },
    hook: Hook<ReplySite, Element>,
  ): void;
  (event: "ui.render", only: { component: "AbovePrompt" }, hook: Hook<BandSite, Element>): void;
  (
    event: "ui.render",
    only: { component: "Ask" | "AskUserQuestion" },
    hook: Hook<DialogSite, Element>,
  ): void;
}

declare function h(kind: ElementKind, props: object, ...children: Child[]): Element;

/** Makes an element, with the function that Claude Code provides for it. */
export function element(kind: ElementKind, props: object, ...children: Child[]): Element {
  return h(kind, props, ...children);
}
