import OpenAI, { APIError } from "openai";
import { type Completion, errorText, readCompletion } from "./completion.ts";
import type { Endpoint } from "./endpoint.ts";
import { Failure } from "./failure.ts";

/** One call to a model. */
export interface Chat {
  model: string;
  messages: { role: "system" | "user" | "assistant"; content: string }[];
}

/** Bounds the cost of a call, and leaves room for reasoning before the card. */
export const MAX_TOKENS_OUT = 4096;
const MAX_RETRIES = 3;
/** If the server asks for a longer wait than this, the library would retry at once. */
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const MAX_DETAIL_CHARS = 300;
/** A shorter key is a placeholder, such as "ollama", and may well be a word of the card. */
const MIN_SECRET_CHARS = 8;

const ADVICE: Readonly<Record<number, string>> = {
  401: 'the key was not accepted; check "rewrite.apiKeyEnv" and its variable',
  402: "the account is out of credit; add some",
  404: 'no such model or address; check "rewrite.model" and "rewrite.baseUrl" (often ends in /v1)',
  429: "rate limited; try again later",
};
/** These statuses may concern only one conversation, such as one that is too long for the model. */
const TURN_STATUSES = [400, 403, 408, 413, 422, 500];

function openClient(endpoint: Endpoint, send: typeof fetch): OpenAI {
  // The library takes keys, headers and logging from these, and has no option to ignore them all.
  for (const name of Object.keys(Deno.env.toObject())) {
    if (/^OPENAI_/i.test(name)) Deno.env.delete(name);
  }
  // Deno would send even a loopback request through HTTP_PROXY.
  if (endpoint.local) Deno.env.set("NO_PROXY", URL.parse(endpoint.baseUrl)!.hostname);
  return new OpenAI({
    baseURL: endpoint.baseUrl,
    apiKey: endpoint.key ?? "none",
    defaultHeaders: endpoint.key ? {} : { Authorization: null },
    maxRetries: MAX_RETRIES,
    timeout: MAX_TIMER_MS,
    fetch: send,
  });
}

/** OpenRouter sends 200 before the model starts, and any later error in the body. */
function trueStatus(response: Response, body: string): number {
  try {
    const { error, usage } = JSON.parse(body);
    // A call that was paid for keeps its status, so that its cost is counted.
    if (response.ok && !usage && error.code >= 400 && error.code < 600) return error.code;
  } catch { /* No error in the body. */ }
  return response.status;
}

/** Makes one attempt. Aborts `call` if a retry could be charged a second time. */
async function attempt(request: Request, endpoint: Endpoint, call: AbortController) {
  const { host, timeoutSeconds } = endpoint;
  const late = `no answer from ${host} in ${timeoutSeconds} s; raise "rewrite.timeoutSeconds"`;
  const timer = setTimeout(
    () => call.abort(new Failure(`timed out: ${late}`)),
    Math.min(timeoutSeconds * 1000, MAX_TIMER_MS),
  );
  try {
    const response = await fetch(request, { redirect: "manual" });
    const body = await response.text().catch((error) => {
      call.abort(new Failure(`${host} broke off its answer; try again`));
      throw error;
    });
    const headers = new Headers(response.headers);
    const after = headers.get("retry-after") ?? "0";
    const waitMs = isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
    if (waitMs > MAX_RETRY_AFTER_MS) headers.set("x-should-retry", "false");
    return new Response(body || null, { status: trueStatus(response, body), headers });
  } finally {
    clearTimeout(timer);
  }
}

function explain(error: unknown, { host }: Endpoint): Failure {
  if (!(error instanceof APIError)) {
    return new Failure(`the answer from ${host} is not valid JSON; try again`);
  }
  const { status } = error;
  if (!status) {
    const message = `cannot reach ${host}; check that it is running, and "rewrite.baseUrl"`;
    return new Failure(message, { endsRun: true, free: true });
  }
  const advice = ADVICE[status] ??
    (status < 400
      ? 'a redirect, which is never followed; put the final address in "rewrite.baseUrl"'
      : status < 500
      ? "it refused the request; try another model"
      : "a server error; try again later");
  return new Failure(`${host} answered ${status}: ${advice}`, {
    detail: errorText(error.error),
    endsRun: !TURN_STATUSES.includes(status),
    free: true,
  });
}

/** Makes one call, with retries. Whatever the endpoint echoes, the key is not in the result. */
export async function complete(
  chat: Chat,
  { endpoint, stop }: { endpoint: Endpoint; stop: AbortSignal },
): Promise<Completion> {
  const call = new AbortController();
  const signal = AbortSignal.any([stop, call.signal]);
  const client = openClient(
    endpoint,
    (url, init) => attempt(new Request(url, init), endpoint, call),
  );
  // OpenAI's reasoning models take only the newer name, and Ollama only the older.
  const limit = endpoint.host === "api.openai.com" ? "max_completion_tokens" : "max_tokens";
  const { answer, usage } = await client.chat.completions
    .create({ ...chat, [limit]: MAX_TOKENS_OUT }, { signal })
    .then(readCompletion, (error): Completion => ({
      answer: signal.aborted ? signal.reason : explain(error, endpoint),
      usage: { tokensIn: null, tokensOut: null, costUsd: null },
    }));
  const hide = (text: string): string =>
    endpoint.key && endpoint.key.length >= MIN_SECRET_CHARS
      ? text.replaceAll(endpoint.key, "(key)")
      : text;
  if (typeof answer === "string") return { answer: hide(answer), usage };
  answer.options.detail &&= hide(answer.options.detail).replace(/\s+/g, " ")
    .slice(0, MAX_DETAIL_CHARS);
  return { answer, usage };
}
