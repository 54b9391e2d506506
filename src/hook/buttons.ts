// What Claude Code's module needs of the stored sessions and the settings parser. It calls this
// through the launcher, so a press meets the same checks, and leaves the same line, as
// `plain-speak answer`.

import { claimCard, settleCard } from "../answer/claim.ts";
import type { Outcome, Refusal } from "../answer/refusal.ts";
import { writeJson } from "../base/files.ts";
import { textOf } from "../base/json.ts";
import type { Question } from "../card/types.ts";
import { readRow } from "../session/list.ts";
import { moduleFile } from "../store/layout.ts";
import type { Invocation } from "./run.ts";
import { printOutput } from "./stdio.ts";

/** What `find` gives: the card that awaits the user. */
export interface FoundCard {
  id: string;
  turn: string;
  questions: Question[];
}

/** What `claim` gives. With no refusal, the module is the only one that may answer. */
export interface Claim {
  refusal: Refusal | null;
}

/** What the module asks. After a turn, `streams` says whether it drew the reply, for `doctor`. */
export type ButtonsCall =
  | { step: "find"; streams?: boolean }
  | { step: "parse"; text: string }
  | { step: "claim"; card: string }
  | { step: "settle"; card: string; turn: string; outcome: Outcome; chars: number };

/** Answers one call of the module's. */
export async function buttonsHook({ host, payload, env, root }: Invocation): Promise<number> {
  const key = { host, session: textOf(payload.session_id) ?? "" };
  const call = payload as ButtonsCall;
  if (call.step === "find") {
    const row = await readRow(env, key);
    if (!row || row.off) return 0;
    if (call.streams !== undefined) writeJson(moduleFile(root), { streams: call.streams });
    const { id, turn, card } = row.open ?? {};
    if (card) printOutput({ id, turn, questions: card.questions });
  } else if (call.step === "parse") {
    printOutput((await import("../config/parse.ts")).parseSettings(call.text));
  } else if (call.step === "claim") {
    const claimed = await claimCard(env, { ...key, card: call.card });
    printOutput({ refusal: typeof claimed === "string" ? claimed : null } satisfies Claim);
  } else if (call.step === "settle") {
    await settleCard(env, { ...key, card: call.card }, call);
  }
  return 0;
}
