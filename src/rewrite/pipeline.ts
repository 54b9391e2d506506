import type { Result } from "../card/types.ts";
import { addUsd, type CallContext, callUnderCap, type Spending } from "./cap.ts";
import type { Chat } from "./client.ts";
import type { Endpoint } from "./endpoint.ts";
import { escapeLine } from "./envelope.ts";
import { Failure } from "./failure.ts";
import { STAGE_PROMPTS, SYSTEM_PROMPT } from "./prompts.ts";

type Stage = "draft" | keyof typeof STAGE_PROMPTS;

/** The calls that make one card, and how much of the conversation they see. */
interface Pipeline {
  stages: readonly Stage[];
  lastExchangeOnly: boolean;
}

const CASCADE = ["draft", "critique", "revise", "polish"] as const;

/** Each value of the `pipeline` setting. */
export const PIPELINES: Readonly<Record<Endpoint["pipeline"], Pipeline>> = {
  single: { stages: ["draft"], lastExchangeOnly: false },
  cascade: { stages: CASCADE, lastExchangeOnly: false },
  "cascade-reduced": { stages: CASCADE, lastExchangeOnly: true },
};

/** If both `result` and `failure` are set, a later stage failed and an earlier card is kept. */
interface PipelineResult {
  result: Result | null;
  failure: Failure | null;
  /** The stage that ran last. */
  stage: Stage;
  /** The model that wrote the card, or else the one that failed to. */
  model: string;
  bill: Spending;
}

/** The input for one reply. */
export interface RewriteJob {
  /** The conversation, as it is sent to the model. */
  context: string;
  /** Turns a model's answer into a card, or says why it holds none. */
  accept(answer: string): Result | Failure;
}

const MAX_NOTES_CHARS = 4000;

function followUp(stage: Stage, card: string, notes: string): Chat["messages"] {
  if (stage === "draft") return [];
  const quoted = stage === "revise" ? `\n<notes>${escapeLine(notes)}</notes>` : "";
  return [
    { role: "assistant", content: `[[PLAIN_SPEAK]]\n${card}` },
    { role: "user", content: STAGE_PROMPTS[stage] + quoted },
  ];
}

/** Runs the endpoint's pipeline, up to the first stage that fails. */
export async function runPipeline(job: RewriteJob, caller: CallContext): Promise<PipelineResult> {
  const { endpoint } = caller;
  const bill = { tokensIn: 0, tokensOut: 0, costUsd: 0 };
  const outcome: PipelineResult = { result: null, failure: null, stage: "draft", model: "", bill };
  let notes = "";
  for (const stage of PIPELINES[endpoint.pipeline].stages) {
    const model = endpoint.stageModels?.[stage] ?? endpoint.model;
    const messages: Chat["messages"] = [
      { role: "system", content: SYSTEM_PROMPT },
      { role: "user", content: job.context },
      ...followUp(stage, outcome.result?.rawCard ?? "", notes),
    ];
    const { answer, bill: used } = await callUnderCap({ model, messages }, caller);
    bill.tokensIn += used.tokensIn;
    bill.tokensOut += used.tokensOut;
    bill.costUsd = addUsd(bill.costUsd, used.costUsd);
    outcome.stage = stage;
    const made = answer instanceof Failure || stage === "critique" ? answer : job.accept(answer);
    if (made instanceof Failure) {
      return { ...outcome, failure: made, model: outcome.model || model };
    }
    if (typeof made === "string") notes = made.slice(0, MAX_NOTES_CHARS);
    else [outcome.result, outcome.model] = [made, model];
  }
  return outcome;
}
