// The formats of `inbox --json` and `watch --json`. The program never parses these, so they are
// kept out of its bundle.

import * as z from "zod/mini";
import { GROUPS } from "../src/session/status.ts";
import type { Status } from "../src/session/types.ts";
import { outputSchema } from "../src/store/schema.ts";
import { HOST_IDS } from "../src/transcript/model.ts";

const text = z.string();
const flag = z.boolean();
const status: z.ZodMiniType<Status> = z.enum([
  "permission",
  "question",
  "error",
  "interrupted",
  "replied",
  "finished",
  "quiet",
  "working",
  "repairing",
]);

const questions = z.array(z.looseObject({
  number: z.int(),
  text,
  options: z.array(z.looseObject({
    key: text,
    text,
    recommended: flag,
    description: z.optional(text),
    preview: z.optional(text),
  })),
  multiple: z.optional(flag),
  ownWords: z.optional(flag),
}));

const request = z.looseObject({
  id: text,
  kind: z.enum(["card", "question", "plan", "permission", "stopped"]),
  summary: text,
  description: text,
  detail: text,
  format: z.enum(["command", "diff", "address", "markdown", "text"]),
  path: text,
  otherInput: text,
  omitted: z.int(),
  advice: text,
  questions,
  refusal: z.nullable(text),
});

/** A line of `inbox --json`. */
export const inboxSchema: z.ZodMiniType = z.extend(outputSchema as unknown as z.ZodMiniObject, {
  status,
  title: text,
  summary: text,
  needsYou: flag,
  closed: z.nullable(flag),
  unanswered: flag,
  archived: flag,
  scripted: flag,
  resume: z.nullable(text),
  mode: z.nullable(text),
  open: z.nullable(request),
  queued: z.array(request),
});

/** A line of `watch --json`. */
export const watchSchema: z.ZodMiniType = z.looseObject({
  ts: z.iso.datetime(),
  host: z.enum(HOST_IDS),
  session: text,
  cwd: z.nullable(text),
  folder: text,
  title: text,
  state: z.enum([...GROUPS, "forgotten"]),
  status,
  needsYou: flag,
  news: text,
  summary: text,
  action: z.nullable(z.looseObject({ id: text, label: text, detail: text })),
  questions,
  card: z.nullable(text),
  tldr: z.nullable(text),
  open: z.nullable(request),
  queued: z.array(request),
  waiting: z.int(),
  initial: flag,
});
