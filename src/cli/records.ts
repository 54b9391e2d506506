// What the commands that read records share.

import { tornNotice } from "../base/words.ts";
import { stateDir } from "../config/paths.ts";
import { sweepScratch } from "../hook/sweep.ts";
import { followRecords } from "../store/follow.ts";
import type { SessionKey } from "../store/layout.ts";
import type { AnyRecord } from "../store/read.ts";
import { type SortedQuery, sortedRecords } from "../store/select.ts";
import { HOST_IDS } from "../transcript/model.ts";
import { type Args, UsageError } from "./command.ts";
import { FILTER_HELP, FILTER_OPTIONS } from "./filters.ts";
import { note, print, printAll } from "./output.ts";

/** How many records a terminal is shown unless `--limit` says otherwise. */
const TERMINAL_LIMIT = 20;

/** The options of both `log` and `tail`. */
export const RECORD_OPTIONS = {
  session: { type: "string" },
  ...FILTER_OPTIONS,
  limit: { type: "string", short: "n" },
  follow: { type: "boolean", short: "f" },
  json: { type: "boolean" },
} as const;

/** Their lines in the help. */
export const RECORD_HELP =
  `  --session NAME  Only this session: the start of its id, its title or its folder
${FILTER_HELP}
  --limit N       Only the newest N, or "all". The default is ${TERMINAL_LIMIT} at a terminal, and all in a pipe
  --follow        Keep running, and print each new record. It replaces any with the same id
  --json          Print one JSON object a line`;

/** The records' folder. First closes any repair request that has timed out since the last hook. */
export async function openRecords(): Promise<string> {
  const root = stateDir(Deno.env);
  // The records can still be read when the folder cannot be written.
  await sweepScratch(root).catch(() => {});
  return root;
}

/** The session behind `--session`, if given. `--follow` may wait for an id that is not known yet. */
export async function chosenSessions(
  root: string,
  { session, follow }: Args["flags"],
): Promise<SessionKey[] | undefined> {
  if (typeof session !== "string") return undefined;
  const { loggedSessionNamed } = await import("./session_name.ts");
  const match = await loggedSessionNamed(root, session);
  if (match) return [match];
  if (follow) return HOST_IDS.map((host) => ({ host, session }));
  throw new UsageError(`No session "${session}". To list them, run: plain-speak inbox --all`);
}

/** The value of `--limit`, or `undefined` if it is missing or "all". */
export function limitOf({ limit }: Args["flags"]): number | undefined {
  if (typeof limit !== "string" || limit === "all") return undefined;
  if (/^[1-9]\d{0,8}$/.test(limit)) return Number(limit);
  throw new UsageError(`Cannot read --limit "${limit}". Give a number from 1, as in --limit 50`);
}

/** What `log` or `tail` prints. */
interface Listing<T> {
  root: string;
  files(): string[];
  query: SortedQuery<T>;
  format(record: T): string;
  /** What to say if nothing is stored at all. */
  ifEmpty: string;
}

/** Prints records as the options in {@linkcode RECORD_OPTIONS} ask. */
export async function printRecords<T extends AnyRecord>(
  flags: Args["flags"],
  { root, files, query, format, ifEmpty }: Listing<T>,
): Promise<void> {
  const usesDefaultLimit = flags.limit === undefined && Deno.stdout.isTerminal();
  const limit = usesDefaultLimit ? TERMINAL_LIMIT : limitOf(flags);
  if (flags.follow) {
    const onDamagedLine = (): void => note(tornNotice(1));
    for await (const record of followRecords(root, files, { ...query, limit, onDamagedLine })) {
      print(format(record));
    }
  }
  let damaged = 0;
  const records = sortedRecords(files(), { ...query, limit, onDamagedLine: () => damaged++ });
  const count = printAll(records.map(format));
  if (damaged) note(tornNotice(damaged));
  const isFiltered = ["session", ...Object.keys(FILTER_OPTIONS)].some((name) => name in flags);
  if (!count) note(isFiltered ? "Nothing stored matches these options." : ifEmpty);
  if (usesDefaultLimit && count === limit) {
    note(`These are the newest ${limit}. For more, add --limit 100 or --limit all.`);
  }
}
