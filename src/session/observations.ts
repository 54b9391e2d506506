// What each source observes of a session. Types only: observe.ts gathers these for reconcile.ts.

import type { Settings } from "../config/schema.ts";
import type { Report } from "../hosts/monitor.ts";
import type { HostError } from "../transcript/model.ts";
import type { DialogContent } from "../turn/dialog.ts";
import type { OutputRecord } from "../turn/records.ts";
import type { SessionEvent } from "./machine.ts";
import type { StoredSession } from "./stored.ts";

/** What a transcript shows that no hook has reported. */
export interface TranscriptObservation {
  /** Oldest first. */
  events: SessionEvent[];
  /** The records that the stop hook would have written for the stops among those events. */
  records: OutputRecord[];
  /** The `seq` of each dialog whose tool call has started or finished. */
  answered: number[];
  /** The question or plan of the main agent's only waiting call, for hosts whose hooks omit it. */
  asked?: DialogContent;
  error?: HostError;
  /** When the session was last active, in epoch milliseconds. A write during a turn counts. */
  heardAt: number;
}

/** All that is known of a session at one moment. */
export interface Observations {
  /** In epoch milliseconds. */
  now: number;
  hooks: StoredSession;
  /** When a hook last changed the session, in epoch milliseconds. */
  hookAt: number;
  /** Missing if the transcript cannot hold anything new. */
  transcript?: TranscriptObservation;
  /** The host's report on the session's most urgent window. */
  report?: Report;
  /** Whether all of the session's windows are gone; `null` if nothing says. */
  closed: boolean | null;
  /** These two need file reads, so they are added only when the session's row is built. */
  settings?: Settings;
  isReplyStored?: boolean;
}
