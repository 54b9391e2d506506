import { isProse, type Line } from "./lines.ts";

/** A card follows, the card is left off on purpose, or the final answer begins. */
type Marker = "card" | "skip" | "final";

const MARKERS: ReadonlyMap<string, Marker> = new Map([
  ["PLAIN_SPEAK", "card"],
  ["OMNISCIO_PLAIN_SPEAK", "card"],
  ["AMC_PLAIN_SPEAK", "card"],
  ["PLAIN_SPEAK_SKIP", "skip"],
  ["PLAIN_SPEAK_FINAL", "final"],
  ["OMNISCIO_FINAL", "final"],
]);

const ALONE_ON_A_LINE = /^\s*[*_`]{0,6}\[\[([A-Z_]+)\]\][*_`]{0,6}\s*$/;

/** The marker on a line, which may be bold or in backticks. Code and quotes hold no markers. */
export function markerOf(line: Line): Marker | null {
  if (!line.clean.includes("[[") || !isProse(line)) return null;
  return MARKERS.get(ALONE_ON_A_LINE.exec(line.clean)?.[1] ?? "") ?? null;
}

/** A cheap test that lets transcript readers drop messages without parsing them. */
export function mayHoldCard(text: string): boolean {
  return text.includes("PLAIN_SPEAK]]") || text.includes("TLDR") || text.includes("TL;DR");
}
