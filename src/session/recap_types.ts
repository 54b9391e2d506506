// What a recap looks like to a viewer. Types only, because the page imports them.

import type { HostId } from "../transcript/model.ts";
import type { Row } from "./types.ts";

/** One reply in a recap. */
export interface RecapEntry {
  /** The id and the turn of its record. */
  id: string;
  turn: string;
  ts: string;
  /** The TLDR as one line of plain text. A reply without a card gives its first line. */
  tldr: string;
  hasCard: boolean;
  /** In a search, the text around a word that the TLDR does not contain. */
  excerpt: string | null;
}

/** One session's part of a recap. */
export interface RecapSession {
  host: HostId;
  session: string;
  title: string;
  /** Oldest first. Empty if the session needs the user but has written no card in the period. */
  entries: RecapEntry[];
  /** Its inbox row, if it is still waiting for the user. */
  open: Row | null;
}

/** The sessions of one folder. The one that was active last comes last. */
export interface RecapProject {
  cwd: string | null;
  sessions: RecapSession[];
}

/** What happened in a period. The project that was active last comes last. */
export interface Recap {
  projects: RecapProject[];
  /** The start of the period in ISO 8601, or `null` if it covers all that is stored. */
  since: string | null;
  /** How many older entries were left out because of the limit. */
  omitted: number;
  /** Whether the user's `output` setting is off, so that there is nothing to show. */
  outputOff: boolean;
  /** How many damaged records were skipped. */
  torn: number;
}
