// The options that choose sessions and times, shared by inbox, recap, tail, log and check.

import { realPath } from "../base/files.ts";
import { didYouMean, nearest } from "../base/nearest.ts";
import { parseSince } from "../base/since.ts";
import { homeDir } from "../config/paths.ts";
import type { Filter } from "../store/filter.ts";
import { HOST_IDS, type HostId, isHostId } from "../transcript/model.ts";
import { type Args, UsageError } from "./command.ts";

/** To spread into a command's `options`. */
export const FILTER_OPTIONS = {
  since: { type: "string" },
  host: { type: "string", multiple: true },
  folder: { type: "string", multiple: true },
} as const;

/** Their lines in a command's help. */
export const FILTER_HELP =
  `  --since WHEN    From this time on: 24h, 7d, yesterday, or a date such as 2026-03-31
  --host ID       Only this agent, such as claude-code or codex
  --folder NAME   Only sessions in this folder or inside it. Give a name or a path`;

function valuesOf(flag: Args["flags"][string]): string[] {
  return [flag ?? []].flat().map(String);
}

/** The hosts named with `--host`, which may be repeated or hold a list with commas. */
export function namedHosts({ flags }: Pick<Args, "flags">): HostId[] {
  return valuesOf(flags.host).flatMap((list) => list.toLowerCase().split(",")).map((word) => {
    if (isHostId(word)) return word;
    const hint = didYouMean(nearest(word, HOST_IDS));
    throw new UsageError(`Unknown host "${word}"${hint} Hosts: ${HOST_IDS.join(", ")}`);
  });
}

/** What a `--folder` value may mean. A path may go through a link, and hosts report either form. */
function foldersFor(value: string): string[] {
  if (!value.trim()) throw new UsageError("--folder needs a name or a path, as in --folder shop");
  const isPath = /^([A-Za-z]:|~|\.\.?)?([\\/]|$)/.test(value);
  if (!isPath) return [value];
  // Joined by hand, because loading node:path would slow down `inbox --count`.
  const path = value.replace(/^~/, () => homeDir(Deno.env))
    .replace(/^\.\.?/, (dots) => dots === "." ? Deno.cwd() : `${Deno.cwd()}/..`);
  return [path, realPath(path)];
}

function sinceOf(text: string): number {
  const since = parseSince(text, Date.now());
  if (since !== null) return since;
  throw new UsageError(
    `--since "${text}" is not a date or a duration. Write it as 24h, 7d, yesterday or 2026-03-31`,
  );
}

/** Reads {@linkcode FILTER_OPTIONS}. */
export function filterOf({ flags }: Pick<Args, "flags">): Filter {
  return {
    ...typeof flags.since === "string" && { since: sinceOf(flags.since) },
    ...flags.host && { hosts: namedHosts({ flags }) },
    ...flags.folder && { folders: valuesOf(flags.folder).flatMap(foldersFor) },
  };
}
