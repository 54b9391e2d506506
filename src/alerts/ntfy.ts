// A client for an ntfy server. Alert text is sent in a JSON body, never in a header or an address.

import { objectOf, parseJson } from "../base/json.ts";
import { addressOf, answersTopic, type Topic } from "./topic.ts";
import type { AlertText } from "./wording.ts";

/** A notification button. Pressing it posts its token to the topic that receives answers. */
export interface Button {
  label: string;
  token: string;
}

/** A notification for the phone. */
export interface Message extends AlertText {
  buttons?: Button[];
  /** From ntfy 2.16, a later message with the same id replaces this one. */
  id?: string;
  /** Whether to send it at high priority, which wakes a sleeping Android phone. */
  isUrgent?: boolean;
}

/** ntfy's limit. */
export const MAX_BUTTONS = 3;

const HIGH_PRIORITY = 4;
const TIMEOUT_MS = 15_000;
/** A connection is dead after this long. By default a server sends a keep-alive every 45 seconds. */
const SILENCE_MS = 180_000;
/** The first delay, and the longest for a server that is unreachable and for one that refuses. */
const RETRY_MS = { first: 2000, unreached: 60_000, refused: 300_000 };
/** Longer events are skipped. A button press is a few hundred characters. */
const MAX_PRESS_LINE = 2000;
const MAX_ALERT_LINE = 20_000;

/** A failed request. Its message names no topic, so it can be shown and stored. */
export class NtfyError extends Error {
  override name = "NtfyError";

  constructor(message: string, readonly status = 0, readonly retryAfterMs = 0) {
    super(message);
  }

  /** Whether the server rejected the login. */
  get isDenied(): boolean {
    return this.status === 401 || this.status === 403;
  }
}

/** How long to wait after a number of consecutive failures. */
export function backOffMs(failures: number, error: unknown): number {
  const doubled = RETRY_MS.first * 2 ** (failures - 1);
  if (!(error instanceof NtfyError && error.status)) return Math.min(doubled, RETRY_MS.unreached);
  return Math.min(Math.max(doubled, error.retryAfterMs), RETRY_MS.refused);
}

/** Waits before the next attempt, or until `signal` aborts. */
export function backOff(failures: number, error: unknown, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const over = AbortSignal.any([signal, AbortSignal.timeout(backOffMs(failures, error))]);
    if (over.aborted) resolve();
    over.onabort = () => resolve();
  });
}

/** Why a request failed. The text contains no secret. */
export function causeOf(error: unknown): string {
  return error instanceof NtfyError ? error.message : `it failed (${(error as Error).name})`;
}

function refusal({ status, headers }: Response): NtfyError {
  const cause = status === 429
    ? "is limiting how much may be sent"
    : status === 401 || status === 403
    ? "denied access"
    : "refused the request";
  const retryAfterMs = Number(headers.get("retry-after")) * 1000 || 0;
  return new NtfyError(`the server ${cause} (HTTP ${status})`, status, retryAfterMs);
}

async function request(topic: Topic, path: string, init: RequestInit): Promise<Response> {
  const { server, authorization } = topic;
  const response = await fetch(`${server}/${path}`, {
    headers: authorization ? { authorization } : {},
    // A redirect would take the text to a server that the user did not choose.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...init,
  }).catch(({ name }) => {
    const cause = name === "TimeoutError" ? "did not reply in time" : "cannot be reached";
    throw new NtfyError(`the server ${cause}`);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw refusal(response);
}

/** The server decodes `=?…?=` in titles and labels. An invisible word joiner prevents that. */
function literal(text: string): string {
  return text.toWellFormed().replaceAll("=?", "=\u2060?");
}

/** Sends a notification. Throws an {@linkcode NtfyError}. */
export async function publish(topic: Topic, message: Message): Promise<void> {
  // Every reader of the topic sees a button's fields, so a button never carries the access token.
  const url = addressOf(answersTopic(topic));
  const body = JSON.stringify({
    topic: topic.name,
    title: literal(message.title),
    message: message.body.toWellFormed(),
    sequence_id: message.id,
    priority: message.isUrgent ? HIGH_PRIORITY : undefined,
    actions: message.buttons?.map(({ label, token }) => (
      { action: "http", label: literal(label), url, method: "POST", body: token, clear: true }
    )),
  });
  const response = await request(topic, "", { method: "POST", body });
  await response.body?.cancel();
  if (!response.headers.get("content-type")?.includes("json")) {
    throw new NtfyError("what replied is not an ntfy server");
  }
}

/** Checks that a button could post without a login, and that we could read what it posts. */
export async function checkButtons(topic: Topic): Promise<void> {
  const answers = answersTopic(topic);
  await publish({ ...answers, authorization: null }, { title: "", body: "check" });
  await (await request(answers, `${answers.name}/json?poll=1`, {})).body?.cancel();
}

/** An event on a topic: `open`, `keepalive` or `message`. */
export type NtfyEvent = Record<string, unknown>;

async function* eventsIn(
  { body }: Response,
  { maxLine, onData }: { maxLine: number; onData?(): void },
): AsyncGenerator<NtfyEvent> {
  let rest = "";
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    onData?.();
    const lines = (rest + text).split("\n");
    rest = lines.pop()!.slice(0, maxLine);
    for (const line of lines) if (line.length < maxLine) yield objectOf(parseJson(line));
  }
}

/** The messages that the server still has for a topic. */
export async function* storedMessages(topic: Topic): AsyncGenerator<NtfyEvent> {
  const response = await request(topic, `${topic.name}/json?poll=1&since=all`, {});
  yield* eventsIn(response, { maxLine: MAX_PRESS_LINE });
}

/** Whether the server has accepted a message with this text in the last `withinMs`. */
export async function wasPublished(
  topic: Topic,
  { title, body }: AlertText,
  withinMs: number,
): Promise<boolean> {
  const since = `${Math.ceil(withinMs / 1000)}s`;
  const response = await request(topic, `${topic.name}/json?poll=1&since=${since}`, {});
  for await (const event of eventsIn(response, { maxLine: MAX_ALERT_LINE })) {
    if (event.title === literal(title) && event.message === body.toWellFormed()) return true;
  }
  return false;
}

/** Yields each new event on a topic until the connection breaks or `signal` aborts. */
export async function* subscribe(topic: Topic, signal: AbortSignal): AsyncGenerator<NtfyEvent> {
  const silence = new AbortController();
  const giveUp = (): void => silence.abort(new DOMException("", "TimeoutError"));
  let timer = setTimeout(giveUp, TIMEOUT_MS);
  function onData(): void {
    clearTimeout(timer);
    timer = setTimeout(giveUp, SILENCE_MS);
  }
  try {
    const response = await request(topic, `${topic.name}/json`, {
      signal: AbortSignal.any([signal, silence.signal]),
    });
    yield* eventsIn(response, { maxLine: MAX_PRESS_LINE, onData });
  } finally {
    clearTimeout(timer);
  }
}
