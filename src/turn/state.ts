import type { CardOptions } from "../card/types.ts";
import type { HostId } from "../transcript/model.ts";
import type { EventBase, Traits, Verdict } from "./event.ts";
import type { Activity, WindowProcess } from "./activity.ts";
import type { DialogContent } from "./dialog.ts";
import type { Decision, OutputRecord } from "./records.ts";

/** What is remembered of a session between hooks. It holds no text. */
export interface SessionState {
  v: 1;
  host: HostId;
  session: string;
  cwd: string | null;
  transcript: string | null;
  activity: Activity | null;
  /** When a hook last changed that, in epoch milliseconds, and the transcript's size by then. */
  seen?: { at: number; transcriptSize: number | null };
  /** The windows that it has been heard from and not ended in, the latest last. */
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
  /** Whether the directive is in the model's context and in force. */
  directed: boolean;
  /** Which event last carried it. */
  carrier: "start" | "prompt" | null;
  /** What a "plain speak off" or "on" prompt chose, over the settings. */
  switched: "on" | "off" | null;
  /** Real prompts so far: the turn's name where the host gives none. */
  prompts: number;
  /** Characters added to the context since the last decision. */
  injectedChars: number;
  /** Requests in a row that brought no card. */
  misses: number;
  /** The latest turns that were asked: the once-only mark. */
  askedTurns: string[];
  /** The latest stops, so that a repeat changes nothing. */
  stops: string[];
  /** The process of each window, with the turn of its latest stop. */
  stoppedIn?: [number, string][];
  /** The latest start and prompt, so that a twin hook stays quiet. */
  claims: Partial<Record<"start" | "prompt", { key: string; via: string; at: number }>>;
  /** Background work at the latest stop, and at the last stop of the turn before it. */
  background: { turn: string; running: string[]; older: string[] };
  /** The latest turn that an interrupt, an error or an exit cut short. */
  cutShort: string | null;
  /** Whether the user has been told that a settings file cannot be read. */
  warned: boolean;
}

/** A reply that awaits its repair. It holds text, so it lives in scratch. */
export interface Pending {
  /** The stop that asked. */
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
  output: Pending["output"];
  finalMarker: boolean;
}

/** Everything the policy knows besides the event. */
export interface Situation {
  state: SessionState;
  pending: Pending | null;
  settings: TurnSettings;
  /** Why a settings file cannot be understood, if one cannot. */
  brokenSettings: string | null;
  /** What to tell the user, once, because something unreadable has switched something off. */
  settingsNotice?: string | null;
  traits: Traits;
  /** The window that the event comes from, where that is known. */
  window?: WindowProcess | null;
  /** Finds a turn's request again, if it was ended because the session moved on. */
  reopen?(turn: string): Pending | null;
  /** Which registration ran this hook, such as `user`, `project` or `plugin`. */
  via: string;
  /** When this hook began, and the time now, in epoch milliseconds. */
  startedAt: number;
  now: number;
}

/** A decision, and the output record that goes with it. */
export interface Entry {
  decision: Decision;
  record: OutputRecord | null;
  output: Pending["output"];
}

/** What the policy decided. The verdict may be given only once the rest is stored. */
export interface Effects {
  state: SessionState;
  pending: Pending | null;
  entries: Entry[];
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

/** A fresh copy of how things stand, for a rule to change. */
export function unchanged({ state, pending }: Situation): Effects {
  return { state: { ...state }, pending, entries: [], verdict: {} };
}
