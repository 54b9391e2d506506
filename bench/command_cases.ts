import { REPLY } from "./hook_cases.ts";
import { RARE_WORD, sessionId } from "./usage.ts";

/** One call to time. */
export interface CommandCase {
  /** What follows `plain-speak`. ID is an open session's id, and OLD another closed one each round. */
  args: string;
  /** For a hook: Claude Code's name for the event. `args` is then only a label. */
  hook?: string;
  stdin?(round: number, home: string): string;
  /** It never exits, so it is timed until its first output. */
  staysRunning?: boolean;
  /** The most that it should take on the heavy user's home, as a multiple of a bare start. */
  target?: number;
  /** The same in milliseconds. */
  targetMs?: number;
}

/** Replaces the placeholders in a case's arguments. */
export function argumentsOf({ args }: CommandCase, oldSession: number): string[] {
  const values: Record<string, string> = { ID: sessionId(1), OLD: sessionId(oldSession) };
  return args.split(" ").map((word) => values[word] ?? word);
}

function hook(args: string, hook: string, fields: object): CommandCase {
  const stdin = (round: number, cwd: string): string =>
    JSON.stringify({
      session_id: "hooks",
      cwd,
      hook_event_name: hook,
      prompt_id: `t${round}`,
      ...fields,
    });
  return { args, hook, stdin };
}

/** The calls, in the order that they run. Those that change the records come last. */
export const COMMAND_CASES: readonly CommandCase[] = [
  { args: "inbox" },
  { args: "inbox --count", target: 3 },
  { args: "inbox --all --json" },
  { args: "show" },
  { args: "show ID", target: 3 },
  { args: "show project-1" },
  { args: "recap", target: 5 },
  { args: `recap --search ${RARE_WORD.toLowerCase()}`, targetMs: 1000 },
  { args: "recap --search receipt" },
  { args: "tail --limit 20", target: 5 },
  { args: "tail --session ID" },
  { args: "tail" },
  { args: "log --limit 20", target: 5 },
  { args: "log --session ID" },
  { args: "log --stats" },
  { args: "log" },
  { args: "check projects" },
  { args: "answer ID 1A --card stale" },
  { args: "go ID" },
  { args: "view --no-open", staysRunning: true },
  { args: "watch", staysRunning: true },
  { args: "doctor" },
  { args: "config" },
  { args: "completions bash" },
  { args: "directive" },
  { args: "filter --card", stdin: () => REPLY },
  { args: "phone --off" },
  { args: "off" },
  { args: "on" },
  { args: "install --host codex --dry-run" },
  { args: "uninstall --host codex" },
  hook("(prompt hook)", "UserPromptSubmit", { prompt: "Go" }),
  hook("(stop hook)", "Stop", { last_assistant_message: REPLY }),
  { args: "archive ID" },
  { args: "forget OLD" },
  { args: "demo" },
];
