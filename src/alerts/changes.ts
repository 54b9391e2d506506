// The inbox as a stream of changes, one session at a time. `watch` prints it.

import { type RequestsJson, requestsJson } from "../answer/request_json.ts";
import { plainLine } from "../card/plain.ts";
import type { Env } from "../config/paths.ts";
import { readRow } from "../session/list.ts";
import { type Group, groupOf } from "../session/status.ts";
import type { Inbox, Row } from "../session/types.ts";
import { watchInbox } from "../session/watch.ts";

type RowField = "host" | "session" | "cwd" | "folder" | "title" | "status" | "needsYou" | "news";

/** One line of `watch --json`. */
export interface WatchLine
  extends Pick<Row, RowField | "summary" | "action" | "questions">, RequestsJson {
  /** When the change was seen. */
  ts: string;
  /** The part of the inbox that the session is now in, or `forgotten` once its records are gone. */
  state: Group | "forgotten";
  /** The open card's id and TLDR. */
  card: string | null;
  tldr: string | null;
  /** How many sessions need the user now. */
  waiting: number;
  /** Whether this is the session's state from when the watch began. */
  initial: boolean;
}

/** Differs between two rows of a session if the change is worth reporting. */
function versionOf(row: Row): string {
  return `${groupOf(row)} ${row.status} ${row.news} ${row.request?.id} ${row.queued.length}`;
}

async function lineOf(
  env: Env,
  row: Row,
  more: Pick<WatchLine, "state" | "waiting" | "initial">,
): Promise<WatchLine> {
  const { host, session, cwd, folder, title, status, news, summary, action, questions, openCard } =
    row;
  return {
    ts: new Date().toISOString(),
    ...{ host, session, cwd, folder, title, status, news, summary, action, questions },
    needsYou: more.state === "waiting",
    card: openCard?.id ?? null,
    tldr: row.status === "replied" && openCard?.card ? plainLine(openCard.card.tldr) : null,
    ...more.state === "forgotten" ? { open: null, queued: [] } : await requestsJson(env, row),
    ...more,
  };
}

/** Reports each live session, and then each change to one, until the result is disposed of. */
export function watchChanges(
  env: Env,
  { onChange, onError }: {
    onChange(line: WatchLine, row: Row): void;
    onError(error: unknown): void;
  },
): Disposable {
  let known: Map<string, Row> | null = null;
  let reported = Promise.resolve();

  async function report({ rows }: Inbox): Promise<void> {
    const before = known;
    const now = known = new Map(rows.map((row) => [`${row.host}/${row.session}`, row]));
    const shared = { waiting: rows.filter(({ needsYou }) => needsYou).length, initial: !before };
    for (const [key, last] of before ?? []) {
      if (now.has(key)) continue;
      const row = await readRow(env, last);
      const state = row ? groupOf(row) : "forgotten";
      onChange(await lineOf(env, row ?? last, { state, ...shared }), row ?? last);
    }
    for (const [key, row] of now) {
      const last = before?.get(key);
      if (last && versionOf(last) === versionOf(row)) continue;
      onChange(await lineOf(env, row, { state: groupOf(row), ...shared }), row);
    }
  }

  return watchInbox(env, {
    onChange(inbox): void {
      reported = reported.then(() => report(inbox)).catch(onError);
    },
    onError,
  });
}
