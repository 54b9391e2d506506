// Talks to an ntfy server. Text travels in a JSON body, never in a header of ours.

import { objectOf, parseJson } from "../base/json.ts";
import { addressOf, answersTopic, type Topic } from "./topic.ts";
import type { Words } from "./wording.ts";

/** A button, which posts its token to the answers' topic. */
export interface Button {
  label: string;
  token: string;
}

/** A notification for the phone. */
export interface Message extends Words {
  buttons?: Button[];
  /** A message that is sent again under the same id replaces the first. */
  id?: string;
}

/** ntfy's limit. */
export const MAX_BUTTONS = 3;

const PATIENCE_MS = 15_000;
/** A server sends a keep-alive every 45 seconds, unless it is set otherwise. */
const SILENCE_MS = 180_000;
/** A network that comes back should be used soon; a server that says no should be left in peace. */
const RETRY_MS = { first: 2000, unreached: 60_000, refused: 300_000 };
/** A press is a line of a few hundred characters. */
const MAX_LINE = 2000;

/** A failed request. Its message names no topic, so it can be shown and stored. */
export class NtfyError extends Error {
  override name = "NtfyError";

  constructor(message: string, readonly status = 0, readonly retryAfterMs = 0) {
    super(message);
  }

  /** Whether the server wants another login. */
  get isDenied(): boolean {
    return this.status === 401 || this.status === 403;
  }
}

/** How long to wait after so many failures in a row. */
export function backOffMs(failures: number, error: unknown): number {
  const doubled = RETRY_MS.first * 2 ** (failures - 1);
  if (!(error instanceof NtfyError && error.status)) return Math.min(doubled, RETRY_MS.unreached);
  return Math.min(Math.max(doubled, error.retryAfterMs), RETRY_MS.refused);
}

/** Why something failed, in words that hold no secret. */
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
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...init,
  }).catch(({ name }) => {
    const cause = name === "TimeoutError" ? "did not reply in time" : "cannot be reached";
    throw new NtfyError(`the server ${cause}`);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw refusal(response);
}

/** The server moves these into headers, and there decodes `=?…?=`. An unseen joiner stops that. */
function literal(text: string): string {
  return text.toWellFormed().replaceAll("=?", "=\u2060?");
}

/** Sends a notification. Throws an {@linkcode NtfyError}. */
export async function publish(topic: Topic, message: Message): Promise<void> {
  // Whoever reads the topic sees all of a button, so it never carries the access token.
  const url = addressOf(answersTopic(topic));
  const body = JSON.stringify({
    topic: topic.name,
    title: literal(message.title),
    message: message.body.toWellFormed(),
    sequence_id: message.id,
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

/**
 * Gives each event on a topic, from the messages that the server still holds on, until the line
 * breaks or `signal` aborts. An overlong event is passed over.
 */
export async function* subscribe(
  topic: Topic,
  signal: AbortSignal,
): AsyncGenerator<Record<string, unknown>> {
  const silence = new AbortController();
  const giveUp = (): void => silence.abort(new DOMException("", "TimeoutError"));
  let timer = setTimeout(giveUp, PATIENCE_MS);
  try {
    const { body } = await request(topic, `${topic.name}/json?since=all`, {
      signal: AbortSignal.any([signal, silence.signal]),
    });
    let rest = "";
    for await (const text of body!.pipeThrough(new TextDecoderStream())) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      const lines = (rest + text).split("\n");
      rest = lines.pop()!.slice(0, MAX_LINE);
      for (const line of lines) if (line.length < MAX_LINE) yield objectOf(parseJson(line));
    }
  } finally {
    clearTimeout(timer);
  }
}
