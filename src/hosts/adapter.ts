import type { Env } from "../config/paths.ts";
import type { BatchEvent, EventBase, HostEvent, Traits, Verdict } from "../turn/event.ts";
import type { Pending } from "../turn/state.ts";
import type { Payload } from "../base/json.ts";
import type { Monitor } from "./monitor.ts";

/** One run of a hook, as the host made it. */
export interface HookCall {
  /** What the registration says this is, for hosts whose payload does not name the event. */
  event: string;
  payload: Payload;
  env: Env;
  /** The folder of our records. */
  root: string;
}

/**
 * One note for each session, which a hook leaves for a later one in the same turn. It is for hosts
 * that spread the facts of a stop over several events. A missing note reads as empty.
 */
export interface TurnNotes {
  /** Whether the session's replies are recorded. If not, no note is kept. */
  isRecorded(base: EventBase): Promise<boolean>;
  /** Whether we have asked for a repair, and its reply has not come. */
  awaitsRepairReply(base: EventBase): boolean;
  read<T>(base: EventBase): Partial<T>;
  /** Replaces the note, or with `null` deletes it, and gives the old one. Hooks take turns. */
  swap<T>(base: EventBase, change: (note: Partial<T>) => T | null): Promise<Partial<T>>;
  drop(base: EventBase): void;
}

/** One host's dialect. It translates and decides nothing. Its module exports it as `adapter`. */
export interface Adapter {
  traits: Traits;
  /** The neutral event, or `null` for one that is none of our business, such as a subagent's. */
  toEvent(call: HookCall, notes: TurnNotes): HostEvent | null | Promise<HostEvent | null>;
  /** The JSON to print, or `null` to print nothing. */
  toOutput(verdict: Verdict, event: HostEvent): object | null;
  /**
   * For a host that fires no stop after a request: what its transcript says became of one, or
   * `null` while the agent is still at it.
   */
  repairEvent?(pending: Pending): Promise<HostEvent | null>;
  /** For a host that tells of its running sessions. Its events name their `profile`. */
  monitor?(): Promise<{ monitor: Monitor }>;
  /** For a host that lets us redraw a reply on screen alone. */
  display?: {
    toBatch(call: HookCall): BatchEvent | null;
    toOutput(text: string): object;
  };
}

/**
 * How many prompts back to look for the loss of the directive. Each prompt looks, so older turns
 * hold no news; a repair may count as a prompt.
 */
export const RECENT_PROMPTS = 3;
