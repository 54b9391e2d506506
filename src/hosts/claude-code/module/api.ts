// The part of Claude Code's module API that we use.
//
// Claude Code reads a module's source before it loads it, and refuses one that hides what it calls:
// - `$` is only ever spelled `$.noun.call(…)`, or passed whole to a top-level `function`. It is
//   never stored, destructured or put in an object.
// - Event names and the names of variables are string literals.
// - An event that the running version does not know refuses the whole module, while a call that
//   it lacks only throws. So only events of 2.1.286 are named here.

/** Something drawn, which only Claude Code looks into. */
export type Element = { readonly type: string };

/** What makes an element, when given to `h`. */
export type ElementKind = { readonly kind?: never };

/** What can stand inside an element. */
export type Child = Element | string | false | null;

/** Claude Code itself, as a hook reaches it. Named `$` by custom. */
export interface Engine {
  clock: {
    every(ms: number, callback: () => unknown): void;
  };
  env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string | undefined): Promise<{ deny?: string } | undefined>;
  };
  fs: {
    exists(path: string): Promise<boolean>;
    read(path: string): Promise<string>;
    write(path: string, text: string): Promise<void>;
    stat(
      path: string,
      options?: { resolve: true },
    ): Promise<{ kind: "file" | "dir" | "other"; size: number; realPath?: string }>;
  };
  process: {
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
    /** The folder that Claude Code was started in. */
    root(): Promise<string>;
    /** Adds a note that the model reads and the screen does not show. */
    append(row: { message: { type: "user"; content: { type: "text"; text: string }[] } }): Promise<
      unknown
    >;
  };
  ui: {
    invalidate(event: "ui.render"): void;
    resolve(site: Site<unknown>): Record<"Box" | "Text" | "Button", ElementKind>;
  };
}

/** A place on the screen that is about to be drawn. */
export interface Site<Props> {
  /** The same each time that this place is drawn. */
  requestId: string;
  surface: string;
  viewport?: { columns: number; isFullscreen?: boolean };
  props: Props;
}

/** Each event that we hook: what it brings, and what it gives back. */
export interface Events {
  "session.start": [{ isInteractive: boolean }, unknown];
  "prompt.submit": [{ text: string; turnId?: string; origin: { kind: string } }, { drop?: string }];
  "turn.start": [{ turnId: string; agentId?: string }, unknown];
  "turn.complete": [{ reason: string; answer: string; agentId?: string }, unknown];
}

/** Runs the hooks beneath ours, and then Claude Code's own handling. */
export type Next<Input, Output> = (input: Input) => Promise<Output>;

/** Hooks an event. Each event can be hooked only once. */
export interface On {
  <Name extends keyof Events>(
    event: Name,
    hook: (
      $: Engine,
      input: Events[Name][0],
      next: Next<Events[Name][0], Events[Name][1]>,
    ) => Events[Name][1] | Promise<Events[Name][1]>,
  ): void;
}
