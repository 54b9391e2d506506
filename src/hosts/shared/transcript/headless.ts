// The JSON that an agent CLI prints in headless mode.

import { objectsOf, parseJson, type Payload } from "../../../base/json.ts";

/** How a headless run ended. */
export interface RunEnding {
  reply: string;
  /** The previous reply, if a hook sent the agent back and it called no tool in between. */
  earlier: string | null;
  /** The turn's messages before its last tool call. */
  beforeTool: string[];
  /** The output stops before the host's closing event. */
  cutShort: boolean;
}

/** The result of a run: how it ended, its error, or `null` if the output shows neither. */
export type RunOutcome = RunEnding | { error: string } | null;

/** One host's headless output. Its module exports it as `headless`. */
export interface HeadlessReader {
  /** The command that prints it. */
  call: string;
  read(events: Payload[]): RunOutcome;
}

/** Parses one JSON value, an array of values, or one value a line. */
export function eventsIn(output: string): Payload[] {
  return objectsOf([parseJson(output) ?? output.split("\n").flatMap(parseJson)].flat());
}

/** The ending of a run whose last messages, with no tool between them, were `replies`. */
export function endingOf(
  replies: readonly string[],
  { closed, beforeTool }: { closed: boolean; beforeTool: string[] },
): RunEnding | null {
  if (replies.length === 0 && !closed) return null;
  return {
    reply: replies.at(-1) ?? "",
    earlier: replies.at(-2) ?? null,
    beforeTool,
    cutShort: !closed,
  };
}
