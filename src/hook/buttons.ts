// Serves Claude Code's module, which cannot lock files or bundle the settings parser. A button's
// answer gets the same checks, claim and log line as `plain-speak answer`.

import { claimCard, settleCard } from "../answer/claim.ts";
import type { Outcome, Refusal } from "../answer/refusal.ts";
import { lock, writeJson } from "../base/files.ts";
import { textOf } from "../base/json.ts";
import type { Card } from "../card/types.ts";
import { readRow } from "../session/list.ts";
import { moduleFile } from "../store/layout.ts";
import type { Invocation } from "./run.ts";
import { printOutput } from "./stdio.ts";

/** The card that awaits the user. */
export interface FoundCard extends Pick<Card, "questions" | "action"> {
  id: string;
  turn: string;
}

/** The result of `find`. */
export interface FindResult {
  latestTurn: string | null;
  card?: FoundCard;
}

/** The result of `claim`. With no refusal, only the module may answer the card. */
export interface Claim {
  refusal: Refusal | null;
}

/** A call from the module. After a turn, `streams` says whether the module drew the reply. */
export type ButtonsCall =
  | { step: "find"; streams?: boolean }
  | { step: "parse"; text: string }
  | { step: "claim"; card: string }
  | { step: "settle"; card: string; turn: string; outcome: Outcome; chars: number };

/** Records for `doctor` that the module runs. All sessions write this one file. */
async function noteModuleRun(root: string, streams: boolean): Promise<void> {
  using _held = await lock(`${root}/locks/module`);
  writeJson(moduleFile(root), { streams });
}

/** Handles one call from the module. */
export async function buttonsHook({ host, payload, env, root }: Invocation): Promise<number> {
  const key = { host, session: textOf(payload.session_id) ?? "" };
  const call = payload as ButtonsCall;
  if (call.step === "find") {
    const row = await readRow(env, key);
    if (!row || row.off) return 0;
    const { openCard, turn: latestTurn } = row;
    const card = openCard?.card
      ? {
        id: openCard.id,
        turn: openCard.turn,
        questions: openCard.card.questions,
        action: openCard.card.action,
      }
      : undefined;
    printOutput({ latestTurn, card } satisfies FindResult);
    if (call.streams !== undefined) await noteModuleRun(root, call.streams);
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
