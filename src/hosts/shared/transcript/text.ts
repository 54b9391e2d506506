// Parses a transcript's bytes into rows: one for each line, or one for a whole JSON document.

import { objectOf } from "../../../base/json.ts";
import { decoded } from "./fields.ts";
import {
  ByteCollector,
  type ByteView,
  type LineSink,
  LineSplitter,
  MAX_JSON_BYTES,
} from "../../../base/lines.ts";
import type { SessionSplitter } from "./session_splitter.ts";
import { UnreadableError } from "./unreadable.ts";

const decoder = new TextDecoder();
/** A file that starts with more non-JSON lines than this is not a transcript. */
const MAX_LEADING_JUNK = 5;
const TOO_LARGE = `one JSON text of over ${MAX_JSON_BYTES / 2 ** 20} MB, which is the limit`;

/** For each top-level list of a valid JSON object, by key: the line on which each item starts. */
function itemLines(json: string): Map<string, number[]> {
  const lists = new Map<string, number[]>();
  let list: number[] | null = null;
  let key = "";
  let line = 1;
  let depth = 0;
  let itemDue = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at]!;
    if (char === "\n") line++;
    if (char <= " ") continue;
    if (itemDue && char !== "]") list?.push(line);
    if (char === '"') {
      const start = at + 1;
      for (at++; json[at] !== '"'; at++) if (json[at] === "\\") at++;
      if (depth === 1) key = json.slice(start, at);
    } else if (char === "[" || char === "{") {
      if (++depth === 2) list = char === "[" ? lists.set(key, []).get(key)! : null;
    } else if (char === "]" || char === "}") depth--;
    itemDue = depth === 2 && (char === "[" || char === ",");
  }
  return lists;
}

/** Parses a text transcript a chunk at a time. */
export class TextParser implements LineSink {
  /** How many lines did not parse. */
  badLines = 0;
  #splitter: LineSplitter;
  #line = 0;
  /** What the first line is: a whole JSON value, the start of an object, or something else. */
  #opening: "blank" | "row" | "document" | "other" | "too-large" = "blank";
  /** All bytes so far, kept while the file may still be a single JSON document. */
  #document: ByteCollector | null = new ByteCollector();

  /** `offset` is where reading starts. A line that it cuts counts as a bad line. */
  constructor(
    readonly sessions: SessionSplitter,
    options: { offset?: number; view?: ByteView } = {},
  ) {
    this.#splitter = new LineSplitter(this, { offset: options.offset ?? 0, view: options.view });
  }

  push(chunk: Uint8Array): void {
    this.#splitter.push(chunk);
    const undecided = this.#opening === "blank" || this.#opening === "document";
    if (this.sessions.current || !undecided) this.#document = null;
    this.#document?.add(chunk);
  }

  /** Finishes the file. Throws if it has content but is not a transcript. */
  end(): void {
    this.#splitter.flush();
    if (this.sessions.current || this.#opening === "blank") return;
    if (this.#opening === "too-large") throw this.#broken(TOO_LARGE);
    if (this.#opening === "document") this.#readDocument();
    if (!this.sessions.current) throw this.#foreign();
  }

  skim(view: string, offset: number, following: string): boolean {
    const { current } = this.sessions;
    // What follows a line shows whether it is narration. After a card, narration must be kept.
    const row = current?.reader.skim?.(view, current.builder.hasCard ? "" : following);
    if (row) this.sessions.read(row, { line: ++this.#line, offset });
    return Boolean(row);
  }

  line(bytes: Uint8Array | null, offset: number): void {
    const { sessions } = this;
    const line = sessions.options.partial ? 0 : ++this.#line;
    const text = bytes ? decoder.decode(bytes) : "";
    if (bytes && !text.trim()) return;
    // Failing to parse is slow, and a document's inner lines are indented.
    const worthParsing = sessions.current || this.#opening === "blank" || text.startsWith("{");
    const value = worthParsing ? decoded(text) : text;
    if (value === text) this.badLines++;
    else sessions.offer(objectOf(value), { line, offset });
    const isProse = this.#opening === "other" && this.badLines > MAX_LEADING_JUNK;
    if (isProse && !sessions.current) throw this.#foreign();
    if (this.#opening !== "blank") return;
    if (!bytes) this.#opening = "too-large";
    else if (value !== text) this.#opening = "row";
    else this.#opening = text.trimStart().startsWith("{") ? "document" : "other";
  }

  #readDocument(): void {
    const bytes = this.#document!.take();
    if (!bytes) throw this.#broken(TOO_LARGE);
    const text = decoder.decode(bytes);
    const value = decoded(text);
    if (value === text) {
      throw this.#broken("neither one whole JSON document nor one row a line; is it cut short?");
    }
    this.badLines = 0;
    this.sessions.offer(objectOf(value), { line: 1, offset: 0, itemLines: itemLines(text) });
  }

  #foreign(): UnreadableError {
    return new UnreadableError(
      this.sessions.path,
      "not a transcript of any supported agent",
      "foreign",
    );
  }

  #broken(cause: string): UnreadableError {
    return new UnreadableError(this.sessions.path, cause, "broken");
  }
}
