import type { CardOptions } from "../card/types.ts";
import type { HostId } from "../transcript/model.ts";
import type { EventBase, Traits, Verdict } from "./event.ts";
import type { Activity, WindowProcess } from "./activity.ts";
import type { DialogContent } from "./dialog.ts";
import type { Decision, OutputRecord } from "./records.ts";

/** A session's stored state between hooks. It holds no text. */
export interface SessionState {
  v: 1;
  host: HostId;
  session: string;
  cwd: string | null;
  transcript: string | null;
  activity: Activity | null;
  /** When a hook last changed `activity`, in epoch milliseconds, and the transcript's size then. */
  seen?: { at: number; transcriptSize: number | null };
  /** The windows in which the session is open. The most recently used is last. */
  windows?: WindowProcess[];
  /** The host's own folder. */
  profile?: string;
  /** The mode that an answer would run in, where the window may be showing another. */
  mode?: string;
  /** Fingerprints of the prompts that the host has scheduled. */
  scheduled?: string[];
  /** Whether a script runs it. */
  scripted?: boolean;
  /** The `news` of its row when the user archived it, and when they last looked at it. */
  archived?: string | null;
  looked?: string | null;
  /** Whether the model's context contains a directive that still applies. */
  directed: boolean;
  /** Which kind of event last sent the directive. */
  carrier: "start" | "prompt" | null;
  /** What a "plain speak off" or "on" prompt chose. This overrides the settings. */
  switched: "on" | "off" | null;
  /** The number of prompts so far. It serves as the turn id if the host gives none. */
  prompts: number;
  /** Characters added to the context since the last decision. */
  injectedChars: number;
  /** How many repair requests in a row brought no card. */
  misses: number;
  /** The latest turns that got a repair request. No turn gets a second one. */
  askedTurns: string[];
  /** The keys of the latest stops, so that a repeated stop is ignored. */
  stops: string[];
  /** Each window's pid, with the turn of its latest stop. */
  stoppedIn?: [number, string][];
  /** The latest start and prompt, so that a hook that is registered twice handles each once. */
  claims: Partial<Record<"start" | "prompt", { key: string; via: string; at: number }>>;
  /** Background work at the latest stop, and at the last stop of the turn before it. */
  background: { turn: string; running: string[]; older: string[] };
  /** The latest turn that an interrupt, an error or an exit cut short. */
  cutShort: string | null;
  /** Whether the user has been told that a settings file cannot be read. */
  warned: boolean;
}

/** A reply that awaits its repair. It holds text, so it is stored in the scratch folder. */
export interface PendingRepair {
  /** The key of the stop that sent the repair request. */
  stop: string;
  /** The reply as the agent wrote it. */
  text: string;
  record: OutputRecord;
  decision: Decision;
  /** How much of the record the settings let us store. */
  output: "full" | "card" | "off";
}

/** What a dialog or an error says. It is stored only while the session waits at it. */
export interface HeldText {
  content?: DialogContent;
  error?: string;
}

/** A session's held texts, by the number of the event that brought each. */
export type HeldTexts = Record<number, HeldText>;

/** The settings that the policy reads. */
interface TurnSettings extends CardOptions {
  enabled: boolean;
  repair: boolean;
  headless: "off" | "card" | "repair";
  output: PendingRepair["output"];
  finalMarker: boolean;
}

/** Everything the policy knows besides the event. */
export interface PolicyInput {
  state: SessionState;
  pending: PendingRepair | null;
  settings: TurnSettings;
  /** Why a settings file cannot be understood, if one cannot. */
  brokenSettings: string | null;
  /** A one-time notice for the user about settings that could not be read. */
  settingsNotice?: string | null;
  traits: Traits;
  /** The window that the event comes from, where that is known. */
  window?: WindowProcess | null;
  /** Restores a turn's pending repair, if a prompt in another window cancelled it. */
  reopen?(turn: string): PendingRepair | null;
  /** Which registration ran this hook, such as `user`, `project` or `plugin`. */
  via: string;
  /** When this hook began, and the time now, in epoch milliseconds. */
  startedAt: number;
  now: number;
}

/** A decision, and the output record that goes with it. */
export interface LogEntry {
  decision: Decision;
  record: OutputRecord | null;
  output: PendingRepair["output"];
}

/** What the policy decided. Store the rest before printing the verdict. */
export interface Effects {
  state: SessionState;
  pending: PendingRepair | null;
  entries: LogEntry[];
  /** Texts to add to the held ones. */
  held?: HeldTexts;
  verdict: Verdict;
}

/** The state of a session that no hook has seen. */
export function initialState({ host, session }: Pick<EventBase, "host" | "session">): SessionState {
  return {
    v: 1,
    host,
    session,
    cwd: null,
    transcript: null,
    activity: null,
    directed: false,
    carrier: null,
    switched: null,
    prompts: 0,
    injectedChars: 0,
    misses: 0,
    askedTurns: [],
    stops: [],
    claims: {},
    background: { turn: "", running: [], older: [] },
    cutShort: null,
    warned: false,
  };
}

/** Effects that change nothing, as a starting point for a rule. */
export function unchanged({ state, pending }: PolicyInput): Effects {
  return { state: { ...state }, pending, entries: [], verdict: {} };
}
