import type { Result } from "../card/types.ts";
import { addUsd, type Bill, type Caller, callUnderCap } from "./cap.ts";
import type { Chat } from "./client.ts";
import type { Endpoint } from "./endpoint.ts";
import { defuse } from "./envelope.ts";
import { Failure } from "./failure.ts";
import { REQUESTS, SYSTEM_PROMPT } from "./prompts.ts";

type Stage = "draft" | keyof typeof REQUESTS;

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

/** What a pipeline brought. With both a result and a failure, an earlier stage's card stands. */
interface Product {
  result: Result | null;
  failure: Failure | null;
  /** The stage that ran last. */
  stage: Stage;
  /** The model that wrote the card, or else the one that failed to. */
  model: string;
  bill: Bill;
}

/** One reply's work. */
export interface Job {
  /** The envelope. */
  context: string;
  /** Turns a model's answer into a card, or says why it is none. */
  accept(answer: string): Result | Failure;
}

const MAX_NOTES_CHARS = 4000;

function followUp(stage: Stage, card: string, notes: string): Chat["messages"] {
  if (stage === "draft") return [];
  const quoted = stage === "revise" ? `\n<notes>${defuse(notes)}</notes>` : "";
  return [
    { role: "assistant", content: `[[PLAIN_SPEAK]]\n${card}` },
    { role: "user", content: REQUESTS[stage] + quoted },
  ];
}

/** Runs the endpoint's pipeline, up to the first stage that fails. */
export async function runPipeline(job: Job, caller: Caller): Promise<Product> {
  const { endpoint } = caller;
  const bill = { tokensIn: 0, tokensOut: 0, costUsd: 0 };
  const product: Product = { result: null, failure: null, stage: "draft", model: "", bill };
  let notes = "";
  for (const stage of PIPELINES[endpoint.pipeline].stages) {
    const model = endpoint.stageModels?.[stage] ?? endpoint.model;
    const messages: Chat["messages"] = [
      { role: "system", content: SYSTEM_PROMPT },
      { role: "user", content: job.context },
      ...followUp(stage, product.result?.rawCard ?? "", notes),
    ];
    const { answer, bill: used } = await callUnderCap({ model, messages }, caller);
    bill.tokensIn += used.tokensIn;
    bill.tokensOut += used.tokensOut;
    bill.costUsd = addUsd(bill.costUsd, used.costUsd);
    product.stage = stage;
    const made = answer instanceof Failure || stage === "critique" ? answer : job.accept(answer);
    if (made instanceof Failure) {
      return { ...product, failure: made, model: product.model || model };
    }
    if (typeof made === "string") notes = made.slice(0, MAX_NOTES_CHARS);
    else [product.result, product.model] = [made, model];
  }
  return product;
}
