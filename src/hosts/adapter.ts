import type { Env } from "../config/paths.ts";
import type { BatchEvent, EventBase, HostEvent, Traits, Verdict } from "../turn/event.ts";
import type { PendingRepair } from "../turn/state.ts";
import type { Payload } from "../base/json.ts";
import type { Clock } from "../base/time.ts";
import type { Monitor } from "./monitor.ts";

/** One run of a hook. */
export interface HookCall {
  /** The event word in the hook's command. Some hosts' payloads do not name the event. */
  event: string;
  payload: Payload;
  env: Env;
  /** The folder of our records. */
  root: string;
  /** For an adapter that waits for its host. The default is the real clock. */
  clock?: Clock;
}

/**
 * A per-session note that one hook leaves for a later hook of the same turn. Some hosts spread the
 * facts of a stop over several events. A missing note reads as empty.
 */
export interface TurnNotes {
  /** Whether the session's replies are recorded. If not, no note is kept. */
  isRecorded(base: EventBase): Promise<boolean>;
  /** Whether a repair request is still waiting for its reply. */
  awaitsRepairReply(base: EventBase): boolean;
  read<T>(base: EventBase): Partial<T>;
  /** Replaces the note under a lock, or deletes it with `null`. Returns the old note. */
  swap<T>(base: EventBase, change: (note: Partial<T>) => T | null): Promise<Partial<T>>;
  drop(base: EventBase): void;
}

/** Translates one host's payloads and output, and makes no decision. Export it as `adapter`. */
export interface Adapter {
  traits: Traits;
  /** The host-neutral event, or `null` for one that we ignore, such as a subagent's stop. */
  toEvent(call: HookCall, notes: TurnNotes): HostEvent | null | Promise<HostEvent | null>;
  /** The JSON to print, or `null` to print nothing. */
  toOutput(verdict: Verdict, event: HostEvent): object | null;
  /**
   * For a host that fires no stop after a repair reply: the event that its transcript shows, or
   * `null` while the agent is still replying.
   */
  repairEvent?(pending: PendingRepair): Promise<HostEvent | null>;
  /** For a host that reports on its running sessions. Its events must name their `profile`. */
  monitor?(): Promise<{ monitor: Monitor }>;
  /** For a host that lets a hook change how a reply is drawn. */
  display?: {
    toBatch(call: HookCall): BatchEvent | null;
    toOutput(text: string): object;
  };
}

/**
 * How many prompts back to search for the loss of the directive. Every prompt searches, so older
 * turns have already been checked. A repair request may count as a prompt.
 */
export const RECENT_PROMPTS = 3;
