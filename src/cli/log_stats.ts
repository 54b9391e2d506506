// `log --stats`, in total or in groups.

import { localTime } from "../base/time.ts";
import { oneLine } from "../card/plain.ts";
import { sessionFolders } from "../store/log.ts";
import type { Decision } from "../turn/records.ts";
import { addToStats, type Stats, statsOf } from "../turn/stats.ts";
import { UsageError } from "./command.ts";
import { note, print, printJson } from "./output.ts";

/** How to split decisions into groups. */
interface Grouping {
  name: string;
  groupOf(decision: Decision): string | null;
}

/** Reads the value of `--by`. */
export function groupingOf(name: unknown, root: string): Grouping | null {
  if (name === undefined) return null;
  if (name === "day") return { name, groupOf: ({ ts }) => localTime(ts).slice(0, 10) };
  if (name === "folder") return { name, groupOf: sessionFolders(root) };
  if (name === "host") return { name, groupOf: ({ host }) => host };
  throw new UsageError(`Cannot group by "${name}". Use --by day, --by folder or --by host`);
}

function withRate(count: number, rate: number): string {
  return `${count} (${Math.round(rate * 100)}%)`;
}

function printTotals(stats: Stats): void {
  const actions = Object.entries(stats.actions).sort(([, a], [, b]) => b - a);
  print(`Replies              ${stats.turns}
With a card          ${withRate(stats.cards, stats.cardRate)}
Repairs asked for    ${withRate(stats.repairs, stats.repairRate)}; ${stats.repaired} brought a card
Characters injected  ${stats.injectedChars}
Actions              ${actions.map(([id, count]) => `${id} ${count}`).join(", ") || "none"}`);
}

/** The group's name comes last, so that a long or wide name cannot push the figures out of line. */
function printTable(name: string, groups: [string | null, Stats][]): void {
  const heading = name[0]!.toUpperCase() + name.slice(1);
  const rows = [
    ["Replies", "With a card", "Repairs asked for", "Characters injected", heading],
    ...groups.map(([group, stats]) => [
      String(stats.turns),
      withRate(stats.cards, stats.cardRate),
      withRate(stats.repairs, stats.repairRate),
      String(stats.injectedChars),
      oneLine(group ?? "Unknown"),
    ]),
  ];
  const widths = [0, 1, 2, 3].map((column) => Math.max(...rows.map((row) => row[column]!.length)));
  for (const row of rows) print(row.map((cell, n) => cell.padStart(widths[n] ?? 0)).join("  "));
}

/** Prints the statistics of some decisions. Groups are sorted by name. */
export function printStats(
  decisions: Iterable<Decision>,
  { grouping, asJson }: { grouping: Grouping | null; asJson: boolean },
): void {
  if (!grouping) return (asJson ? printJson : printTotals)(statsOf(decisions));
  const byGroup = new Map<string | null, Stats>();
  for (const decision of decisions) {
    const group = grouping.groupOf(decision);
    if (!byGroup.has(group)) byGroup.set(group, statsOf([]));
    addToStats(byGroup.get(group)!, decision);
  }
  const groups = [...byGroup].filter(([, stats]) => stats.turns)
    .sort(([a], [b]) => (a ?? "") < (b ?? "") ? -1 : 1);
  if (!groups.length) note("There are no replies to count.");
  else if (!asJson) printTable(grouping.name, groups);
  else for (const [group, stats] of groups) printJson({ [grouping.name]: group, ...stats });
}
