// Gate reports: the headings with which a development pipeline reports the end of a phase.

import { isProse, type Line } from "./lines.ts";
import type { CardOptions, Gate } from "./types.ts";

/** The phases of the pipeline, in order. */
export const PHASES: readonly { id: Gate["phase"]; emoji: string; title: string }[] = [
  { id: "plan", emoji: "🔍", title: "Plan Ready" },
  { id: "red-team", emoji: "⚔️", title: "Red Team Complete" },
  { id: "build", emoji: "🔨", title: "Build Complete" },
  { id: "elegance", emoji: "💎", title: "Elegance Pass Complete" },
  { id: "docs", emoji: "📝", title: "Docs Complete" },
  { id: "merge", emoji: "🚀", title: "Ready to Merge" },
];

export const CIRCLES: Readonly<Record<Gate["status"], string>> = {
  green: "🟢",
  yellow: "🟡",
  red: "🔴",
};

const GATE_HEADING = /^ {0,3}##[ \t]+(\S)\ufe0f?\s*([🟢🟡🔴])\ufe0f?(.*)/u;

/** The gate that a line announces, if it is a gate report's heading. */
export function gateOf(line: Line): Gate | null {
  const match = isProse(line) && line.clean.includes("##") ? GATE_HEADING.exec(line.clean) : null;
  const phase = match && PHASES.find(({ emoji }) => emoji.startsWith(match[1]!));
  if (!phase) return null;
  const status = match[2] === CIRCLES.green ? "green" : match[2] === CIRCLES.red ? "red" : "yellow";
  const title = match[3]!.trim().replace(/ #+$/, "");
  const titled = status === "green"
    ? title === phase.title
    : /^\w*/.exec(title)![0] === phase.title.split(" ")[0];
  return titled ? { phase: phase.id, status } : null;
}

/** The last gate that a reply announces. */
export function findGate(lines: readonly Line[]): Gate | null {
  const heading = lines.findLast(gateOf);
  return heading ? gateOf(heading) : null;
}

/** Whether the pipeline goes on past this gate without the user. */
export function advancesByItself(gate: Gate | null, options: CardOptions): boolean {
  return options.devPipeline === true && gate?.status === "green" && gate.phase !== "merge";
}

/** Whether a line is the pipeline's own status line, which is never part of a card. */
export function isPipelineLine(line: Line): boolean {
  return isProse(line) && /^\s*[*`]{0,2}\[DEV-PIPELINE ?\|/.test(line.clean);
}
