// The published formats of the records. The type annotations check them against the code.

import * as z from "zod/mini";
import { LADDER } from "../card/ladder.ts";
import { HOST_IDS } from "../transcript/model.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import { numbered } from "./read.ts";

const count = z.number().check(z.gte(0));
const text = z.string();
const actionId = z.enum([...LADDER.map(({ id }) => id), "custom"]);

const common = {
  v: z.literal(1),
  id: text,
  ts: z.iso.datetime(),
  host: z.enum(HOST_IDS),
  session: text,
  turn: text,
  repair: z.nullable(z.enum(["missing-card", "missing-questions"])),
  touches: z.array(
    z.enum([
      "closer",
      "gate-approval",
      "action-raised",
      "action-cleared",
      "jargon",
      "links",
      "gate-glyphs",
    ]),
  ),
  warnings: z.array(
    z.enum([
      "latest-length",
      "tldr-length",
      "tldr-formatted",
      "latest-procedural",
      "section-missing",
      "jargon",
    ]),
  ),
};

/** A line of `decisions.jsonl`. */
export const decisionSchema: z.ZodMiniType<Decision> = z.looseObject({
  ...common,
  outcome: z.enum(["in_flight", "applied", "skipped", "cancelled", "failed", "capped"]),
  // Any string is accepted, so that a line from a later version still validates.
  reason: text as z.ZodMiniType<string> as z.ZodMiniType<Decision["reason"]>,
  asked: z.boolean(),
  action: z.nullable(actionId),
  inputChars: count,
  injectedChars: count,
  promptHash: z.nullable(text.check(z.regex(/^[0-9a-f]{64}$/))),
  model: z.nullable(text),
  tokensIn: count,
  tokensOut: count,
  costUsd: count,
  durationMs: count,
  dryRun: z.boolean(),
  error: z.nullable(text),
});

const card = z.looseObject({
  latest: text,
  tldr: text,
  action: z.nullable(z.looseObject({ id: actionId, label: text, detail: text })),
  response: text,
  questions: z.pipe(
    z.array(z.looseObject({
      number: z.optional(z.int().check(z.gte(0))),
      text,
      options: z.array(z.looseObject({ key: text, text, recommended: z.boolean() })),
      after: z.optional(text),
    })),
    z.transform((questions) => numbered(questions)),
  ),
  notes: z.optional(z.array(text)),
});

/** A line of `output/HOST/SESSION.jsonl`. */
export const outputSchema: z.ZodMiniType<OutputRecord> = z.looseObject({
  ...common,
  cwd: z.nullable(text),
  transcript: z.nullable(text),
  pending: z.boolean(),
  outcome: z.enum(["applied", "skipped"]),
  reason: z.enum([
    "marked",
    "unmarked",
    "repaired",
    "rewritten",
    "empty",
    "declined",
    "gate-no-card",
    "skip-phrase",
    "short",
    "terminal-signal",
    "invalid-card",
    "no-card",
    "too-large",
  ]),
  reply: text,
  card: z.nullable(card),
  rawCard: z.nullable(text),
  replacedCard: z.optional(text),
  gate: z.nullable(z.looseObject({
    phase: z.enum(["plan", "red-team", "build", "elegance", "docs", "merge"]),
    status: z.enum(["green", "yellow", "red"]),
  })),
  repairReply: z.optional(text),
  rewrittenAt: z.optional(z.iso.datetime()),
});
