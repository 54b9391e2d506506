// Reads a unified diff for display.

import { counted } from "../base/words.ts";
import { revealHidden } from "./hidden.ts";

/** One line of a diff. `text` includes its leading sign. */
export interface DiffLine {
  kind: "added" | "removed" | "context" | "header";
  text: string;
}

const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed", " ": "context" };

/** Classifies a diff's lines and reveals their hidden characters. A Windows line end shows as ␍. */
export function diffLines(diff: string): DiffLine[] {
  const lines = diff.replace(/\n$/, "").split("\n");
  // Inside a hunk, "--- x" is a removed line. It names a file only before "+++" and "@@".
  const namesFile = (at: number): boolean =>
    /^--- .*\n\+\+\+ .*\n@@/.test(lines.slice(at, at + 3).join("\n"));
  return lines.map((line, at) => {
    const isFileName = line.startsWith("--- ")
      ? namesFile(at)
      : line.startsWith("+++ ") && at > 0 && namesFile(at - 1);
    const kind = isFileName ? "header" : KINDS[line[0] ?? " "] ?? "header";
    return { kind, text: revealHidden(line.replace(/\r$/, "␍"), "code") };
  });
}

/** The size of a change, as in "2 lines added, 1 removed". */
export function diffSize(lines: readonly DiffLine[]): string {
  const count = (wanted: DiffLine["kind"]): number =>
    lines.filter(({ kind }) => kind === wanted).length;
  return `${counted(count("added"), "line")} added, ${count("removed")} removed`;
}
