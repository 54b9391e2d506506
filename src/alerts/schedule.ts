// Decides which sessions get an alert, and when. Pure: the caller passes the rows and the time.

import { fingerprint } from "../base/fingerprint.ts";
import { isArchiveAction } from "../card/ladder.ts";
import { isAtDialog } from "../session/status.ts";
import type { Row } from "../session/types.ts";
import { isDemoSession } from "../turn/records.ts";

/** An alert is skipped if it was due this long before its session was first seen. */
const STALE_MS = 10_000;

/** How long it can take to notice a change that no hook reports. */
const LAG_MS = 2000;

/** The shortest wait for an alert, so that simultaneous ones can be combined. */
const MIN_WAIT_MS = 400;

/** Alerts due within `gap` of each other are combined. The first waits at most `longest`. */
const BURST_MS = { gap: 2000, longest: 10_000 };

const MAX_REMEMBERED = 5000;

/** Whether a session can raise alerts. */
export function isWatched(row: Row): boolean {
  return row.live && !row.off && !row.scripted && !isDemoSession(row.session);
}

/** Whether a session's card says that the work is finished, and asks for nothing. */
export function isFinished(row: Row): boolean {
  return !row.needsYou && isArchiveAction(row.action?.id);
}

/** The id of the alert that a row calls for, or `null` if it calls for none. */
export function alertIdOf(row: Row): string | null {
  // A live session is interrupted only by its user: with Esc, a rewind or a closed second window.
  if (!isWatched(row) || row.status === "interrupted") return null;
  if (!row.needsYou && !isFinished(row)) return null;
  // A dialog that is queued behind the one on screen changes `news`, but is not a new alert yet.
  const dialog = isAtDialog(row.status) ? row.request ?? row.queued[0] : null;
  return fingerprint(`${row.host}/${row.session}/${dialog?.id ?? row.news}`);
}

interface Scheduled {
  row: Row;
  /** When the session began to wait. */
  since: number;
  notBefore: number;
}

/**
 * The alerts that the live sessions call for, and those that have been raised. Times come from a
 * monotonic clock, so changing the system's clock neither delays nor repeats an alert.
 */
export class AlertSchedule {
  /** How long a session waits before its alert is due. */
  afterMs = 0;
  #raised: Set<string>;
  #current = new Map<string, Scheduled>();
  #sessions = new Map<string, Row>();
  #lastRaisedAt = -Infinity;

  constructor(raised: Iterable<string>) {
    this.#raised = new Set(raised);
  }

  /** The ids of the alerts that must not be raised again. */
  get raised(): string[] {
    return [...this.#raised].slice(-MAX_REMEMBERED);
  }

  /** The row of an alert that still applies. */
  rowOf(id: string): Row | undefined {
    return this.#current.get(id)?.row;
  }

  /** Replaces the known rows. `wallNow` is the system's clock, which the rows' timestamps use. */
  update(rows: readonly Row[], now: number, wallNow: number): void {
    const [before, known] = [this.#current, this.#sessions];
    this.#current = new Map();
    this.#sessions = new Map();
    for (const row of rows.filter(isWatched)) {
      const session = `${row.host}/${row.session}`;
      this.#sessions.set(session, row);
      // A dialog that no hook reported may have the same id as the next one.
      const last = known.get(session);
      const ended = last && isAtDialog(last.status) && !isAtDialog(row.status) && alertIdOf(last);
      if (ended) this.#raised.delete(ended);
      const id = alertIdOf(row);
      if (!id) continue;
      const age = Math.max(0, wallNow - (Date.parse(row.ts) || 0));
      // A session can begin to wait long after its last reply. The row's age is the only evidence
      // for a session that was not being watched: after a start, a resume or `plain-speak on`.
      const waited = known.has(session) && age > LAG_MS ? 0 : age;
      if (waited > this.afterMs + STALE_MS) this.#raised.add(id);
      const times = before.get(id) ?? { since: now - waited, notBefore: now + MIN_WAIT_MS };
      this.#current.set(id, { ...times, row });
    }
  }

  #dueAt({ since, notBefore }: Scheduled): number {
    return Math.max(since + this.afterMs, notBefore);
  }

  #unraised(): [string, Scheduled][] {
    return this.#current.entries().filter(([id]) => !this.#raised.has(id)).toArray();
  }

  /** When the next alert is due, if nothing changes. */
  nextAt(): number {
    const times = this.#unraised().map(([, one]) => this.#dueAt(one)).sort((a, b) => a - b);
    let at = times[0] ?? Infinity;
    for (const time of times) {
      if (time - at <= BURST_MS.gap && time - times[0]! <= BURST_MS.longest) at = time;
    }
    return Math.max(at, this.#lastRaisedAt + BURST_MS.gap);
  }

  /** The alerts that are due, in the inbox's order. Pass each to one of the methods below. */
  due(now: number): string[] {
    if (now < this.nextAt()) return [];
    return this.#unraised().filter(([, one]) => this.#dueAt(one) <= now).map(([id]) => id);
  }

  /** Records that an alert was raised. */
  markRaised(id: string, now: number): void {
    this.#raised.add(id);
    this.#lastRaisedAt = now;
  }

  /** Makes sure that an alert is never raised. */
  skip(id: string): void {
    this.#raised.add(id);
  }

  /** Delays an alert until the given time. */
  hold(id: string, until: number): void {
    const scheduled = this.#current.get(id);
    if (scheduled) scheduled.notBefore = until;
  }

  /** Forgets an alert that no longer applies. */
  drop(id: string): void {
    this.#current.delete(id);
  }
}
