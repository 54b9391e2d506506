import { eventStream, toAnswer } from "./reply.ts";
import type { Driver, Json, ModelRequest, Reply, RequestKind, Script } from "./types.ts";

/** The text of every compaction summary, unless a test gives its own. */
export const SUMMARY = "The user and the agent have been tidying a small project.";
/** The reply when the queue is empty and `always` was not called. */
export const UNSCRIPTED = "The script has no reply left.";

/** A model on a free loopback port that says what the test tells it to. */
export class ScriptedModel {
  /** Every request in order of arrival, side requests included. */
  readonly all: ModelRequest[] = [];
  readonly url: string;
  /** Requests that are still being answered. */
  active = 0;
  #driver: Driver;
  #server: Deno.HttpServer<Deno.NetAddr>;
  #closing = new AbortController();
  #queue: Script[] = [];
  #standing: Partial<Record<RequestKind, Script>>;
  #error?: { error: string; status?: number };

  constructor(driver: Driver) {
    this.#driver = driver;
    this.#standing = { main: UNSCRIPTED, compaction: SUMMARY, ...driver.sideReplies };
    this.#server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      (request) => this.#serve(request),
    );
    this.url = `http://127.0.0.1:${this.#server.addr.port}`;
  }

  /** The requests of the main conversation. */
  get requests(): ModelRequest[] {
    return this.ofKind("main");
  }

  /** The latest request of the main conversation. */
  get last(): ModelRequest {
    const request = this.requests.at(-1);
    if (!request) throw new Error("The model has had no request from the main conversation.");
    return request;
  }

  ofKind(kind: RequestKind): ModelRequest[] {
    return this.all.filter((request) => request.kind === kind);
  }

  /** Adds replies for the main conversation, one for each request. */
  queue(...scripts: Script[]): void {
    this.#queue.push(...scripts);
  }

  /** Sets the reply for when the queue is empty, or for a kind of side request. */
  always(script: Script, kind: RequestKind = "main"): void {
    this.#standing[kind] = script;
  }

  /** Ends a scripted error. The harness calls this before each prompt. */
  recover(): void {
    this.#error = undefined;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#server.shutdown();
  }

  async #serve(http: Request): Promise<Response> {
    const { protocol } = this.#driver;
    const url = new URL(http.url);
    if (http.method !== "POST" || !protocol.path.test(url.pathname)) {
      return failure("No such path", 404);
    }
    this.active++;
    let streaming = false;
    try {
      const request = this.#record(await http.json(), http.headers);
      const scripted = await this.#replyTo(request);
      const reply = typeof scripted === "string" ? { text: scripted } : scripted;
      if (reply.error) {
        if (request.kind === "main") this.#error = { error: reply.error, status: reply.status };
        return failure(reply.error, reply.status ?? 400);
      }
      const answer = toAnswer(reply, this.#driver);
      if (!protocol.isStreamed(request.body, url)) return Response.json(protocol.whole?.(answer));
      streaming = true;
      const signal = this.#closing.signal;
      return eventStream(protocol.stream(answer), { ...reply, signal, onEnd: () => this.active-- });
    } finally {
      if (!streaming) this.active--;
    }
  }

  #record(body: Json, headers: Headers): ModelRequest {
    const messages = this.#driver.protocol.messages(body);
    const textFrom = (start: number) => messages.slice(start).map(({ text }) => text).join("\n");
    const seen = {
      messages,
      text: textFrom(0),
      lastUserText: messages.findLast(({ role }) => role === "user")?.text ?? "",
      newText: textFrom(messages.findLastIndex(({ role }) => role === "assistant") + 1),
      hasTools: body.tools?.length > 0,
      headers: Object.fromEntries(headers),
      body,
    };
    const kind = this.#driver.kindOf(seen);
    const request: ModelRequest = {
      ...seen,
      kind: kind === "main" && this.#error ? "retry" : kind,
    };
    this.all.push(request);
    return request;
  }

  #replyTo(request: ModelRequest): Reply | Promise<Reply> {
    if (request.kind === "retry") return { ...this.#error };
    const queued = request.kind === "main" ? this.#queue.shift() : undefined;
    const script = queued ?? this.#standing[request.kind] ?? "Small project";
    return typeof script === "function" ? script(request) : script;
  }
}

/** One error body that all four protocols' clients can read. */
function failure(message: string, status: number): Response {
  const error = {
    type: "invalid_request_error",
    code: status,
    status: "INVALID_ARGUMENT",
    message,
  };
  return Response.json({ type: "error", error }, { status });
}
