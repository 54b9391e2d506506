// When to alert, and of what. Pure: it is given the rows and the time.

import { fingerprint } from "../base/fingerprint.ts";
import { isAtDialog } from "../session/status.ts";
import type { Row } from "../session/types.ts";
import { isDemoSession } from "../turn/records.ts";

/** A need that was due this long before its session came into view is old. */
const OLD_MS = 10_000;

/** A change that no hook reports can take this long to be seen. */
const LAG_MS = 2000;

/** Even with no wait set, a need is held this long, in case it is the first of a burst. */
const GATHER_MS = 400;

/** Needs that fall due within `gap` of one another are one burst, which lasts `longest` at most. */
const BURST_MS = { gap: 2000, longest: 10_000 };

const MAX_TOLD = 5000;

/** Whether a session is one that its user is alerted of. */
export function isWatched(row: Row): boolean {
  return row.live && !row.off && !row.scripted && !isDemoSession(row.session);
}

/** Names what a session needs of its user, or is `null` if it needs nothing. */
export function needOf(row: Row | null): string | null {
  if (!row?.needsYou || !isWatched(row)) return null;
  return fingerprint(`${row.host}/${row.session}/${row.news}`);
}

interface Waiting {
  row: Row;
  since: number;
  seenAt: number;
}

/** The needs of the live sessions, and which of them the user has been told of. */
export class Needs {
  /** How long a need lasts before it is due. */
  afterMs = 0;
  #told: Set<string>;
  #current = new Map<string, Waiting>();
  #sessions = new Map<string, Row>();
  #lastAlert = -Infinity;

  constructor(told: Iterable<string>) {
    this.#told = new Set(told);
  }

  /** The needs that are not to be announced again, for the next process. */
  get told(): string[] {
    return [...this.#told].slice(-MAX_TOLD);
  }

  /** The row of a need that still stands. */
  rowOf(need: string): Row | undefined {
    return this.#current.get(need)?.row;
  }

  /** Takes in the live sessions as they are now. */
  update(rows: readonly Row[], now: number): void {
    const [before, known] = [this.#current, this.#sessions];
    this.#current = new Map();
    this.#sessions = new Map();
    for (const row of rows.filter(isWatched)) {
      const session = `${row.host}/${row.session}`;
      this.#sessions.set(session, row);
      // A dialog that no hook saw has no number of its own, so the next may have the same name.
      const last = known.get(session);
      const ended = last && isAtDialog(last.status) && !isAtDialog(row.status) && needOf(last);
      if (ended) this.#told.delete(ended);
      const need = needOf(row);
      if (!need) continue;
      const stamped = Math.min(now, Date.parse(row.ts) || 0);
      // A card can be older than its need. But after a start, a resume or an `on`, only the row
      // can say how long it has waited.
      const since = known.has(session) && now - stamped > LAG_MS ? now : stamped;
      if (now - since > this.afterMs + OLD_MS) this.#told.add(need);
      this.#current.set(need, { since, seenAt: now, ...before.get(need), row });
    }
  }

  #dueAt({ since, seenAt }: Waiting): number {
    return Math.max(since + this.afterMs, seenAt + GATHER_MS);
  }

  #untold(): [string, Waiting][] {
    return this.#current.entries().filter(([need]) => !this.#told.has(need)).toArray();
  }

  /** When the next alert goes out, if nothing changes. */
  nextAt(): number {
    const times = this.#untold().map(([, one]) => this.#dueAt(one)).sort((a, b) => a - b);
    let at = times[0] ?? Infinity;
    for (const time of times) {
      if (time - at <= BURST_MS.gap && time - times[0]! <= BURST_MS.longest) at = time;
    }
    return Math.max(at, this.#lastAlert + BURST_MS.gap);
  }

  /** The needs that are due, in the inbox's order. Pass each to `tell` or `drop`. */
  due(now: number): string[] {
    if (now < this.nextAt()) return [];
    return this.#untold().filter(([, one]) => this.#dueAt(one) <= now).map(([need]) => need);
  }

  /** Notes that an alert has gone out for a need. */
  tell(need: string, now: number): void {
    this.#told.add(need);
    this.#lastAlert = now;
  }

  /** Forgets a need that has turned out to be over. */
  drop(need: string): void {
    this.#current.delete(need);
  }
}
