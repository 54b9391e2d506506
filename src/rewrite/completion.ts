// Reads a chat completion. OpenAI-compatible servers each fill in different fields.

import * as z from "zod/mini";
import { Failure } from "./failure.ts";

/** What the endpoint says a call used. `null` means that it did not say. */
interface Usage {
  tokensIn: number | null;
  tokensOut: number | null;
  costUsd: number | null;
}

/** A call's result. A failed call may still have been paid for. */
export interface Completion {
  answer: string | Failure;
  usage: Usage;
}

function lenient<T extends z.ZodMiniType>(schema: T) {
  return z.catch(z.optional(schema), undefined);
}

const amount = lenient(z.number().check(z.gte(0)));
const words = lenient(z.string());
const BODY = lenient(z.object({
  error: z.optional(z.unknown()),
  choices: lenient(z.array(z.object({
    error: z.optional(z.unknown()),
    finish_reason: words,
    message: lenient(z.object({ content: words, refusal: words })),
  }))),
  usage: lenient(z.object({
    prompt_tokens: amount,
    completion_tokens: amount,
    cost: amount,
    is_byok: lenient(z.boolean()),
    cost_details: lenient(z.object({ upstream_inference_cost: amount })),
  })),
}));
type Body = z.infer<typeof BODY>;

/** The message in an endpoint's `error`, which is an object or a bare string. */
export function errorText(error: unknown): string | undefined {
  return words.parse(error) ?? words.parse(Object(error).message);
}

/** Some chat templates put the opening tag in the prompt, leaving a closing one at a line's end. */
const REASONING =
  /^\s*<think(?:ing)?>[^]*?<\/think(?:ing)?>|^[^]*?<\/think(?:ing)?>(?=\r?\n|\[\[|#)/;

function withoutReasoning(content: string): string {
  const answer = content.replace(REASONING, "").trim();
  return /^<think(?:ing)?>/.test(answer) ? "" : answer;
}

function answerOf(body: Body): string | Failure {
  const choice = body?.choices?.[0];
  const error = body?.error ?? choice?.error;
  if (error || choice?.finish_reason === "error") {
    return new Failure("the model failed while it was answering; try again", {
      detail: errorText(error),
    });
  }
  if (!choice) {
    const message = 'the answer is not a chat completion; check "rewrite.baseUrl"';
    return new Failure(message, { endsRun: true });
  }
  if (choice.message?.refusal || choice.finish_reason === "content_filter") {
    return new Failure("the model refused; try another model", {
      detail: choice.message?.refusal,
    });
  }
  if (choice.finish_reason === "length") {
    return new Failure("the answer was cut off; try a model that reasons less");
  }
  return withoutReasoning(choice.message?.content ?? "") ||
    new Failure("the model's answer was empty; try again, or try another model");
}

/** The answer without its reasoning, and what it used. */
export function readCompletion(json: unknown): Completion {
  const body = BODY.parse(json);
  const usage = body?.usage;
  // With the user's own provider key, OpenRouter's `cost` is only its fee.
  const upstream = usage?.is_byok ? usage.cost_details?.upstream_inference_cost ?? 0 : 0;
  return {
    answer: answerOf(body),
    usage: {
      tokensIn: usage?.prompt_tokens ?? null,
      tokensOut: usage?.completion_tokens ?? null,
      costUsd: usage?.cost === undefined ? null : usage.cost + upstream,
    },
  };
}
