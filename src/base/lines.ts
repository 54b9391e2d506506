// Splits a stream of bytes into lines. Only a line feed ends a line: U+2028 is valid inside JSON.

/** The most that is parsed at once: one line, or one whole JSON document. */
export const MAX_JSON_BYTES = 128 * 2 ** 20;

/** Small enough that the garbage collector frees a chunk's text cheaply. */
export const CHUNK_BYTES = 64 * 1024;
const LINE_FEED = 10;

/** Buffers to reuse, because allocating one for each of thousands of files is slow. */
const spareBuffers: Uint8Array[] = [];

/** Reads from a file's current position. Each chunk is overwritten by the next. */
export function* chunksOf(
  file: { readSync(bytes: Uint8Array): number | null },
): Generator<Uint8Array, void> {
  const buffer = spareBuffers.pop() ?? new Uint8Array(CHUNK_BYTES);
  for (let count; (count = file.readSync(buffer));) yield buffer.subarray(0, count);
  spareBuffers.push(buffer);
}

/** Converts bytes to a string with one character per byte, to search them without decoding. */
export type ByteView = (bytes: Uint8Array) => string;

/** Joins bytes from several chunks, up to {@linkcode MAX_JSON_BYTES}. */
export class ByteCollector {
  size = 0;
  #buffer = new Uint8Array();

  /** Keeps a copy of some bytes. */
  add(bytes: Uint8Array): void {
    const at = this.size;
    this.size += bytes.length;
    if (this.size > MAX_JSON_BYTES) return;
    if (this.size > this.#buffer.length) {
      const length = Math.min(this.size * 2, MAX_JSON_BYTES);
      this.#buffer = new Uint8Array(this.#buffer.buffer.transfer(length));
    }
    this.#buffer.set(bytes, at);
  }

  /** Returns the bytes and resets. They are valid until the next `add`. `null` if over the limit. */
  take(): Uint8Array | null {
    const whole = this.size > MAX_JSON_BYTES ? null : this.#buffer.subarray(0, this.size);
    this.size = 0;
    return whole;
  }
}

/** Receives the lines from a {@linkcode LineSplitter}. */
export interface LineSink {
  /** Gets the line's byte view and the rest of its chunk. Returning `true` skips `line`. */
  skim(view: string, offset: number, following: string): boolean;
  /** Gets a line without its line feed, or `null` if the line is over the limit. */
  line(bytes: Uint8Array | null, offset: number): void;
}

/** Splits the chunks pushed to it into lines, and passes each to a sink. */
export class LineSplitter {
  #partial = new ByteCollector();
  #offset: number;
  #view: ByteView | undefined;

  constructor(readonly sink: LineSink, options: { offset: number; view?: ByteView }) {
    this.#offset = options.offset;
    this.#view = options.view;
  }

  /** Processes the next chunk. The caller may reuse its buffer afterwards. */
  push(chunk: Uint8Array): void {
    const text = this.#view?.(chunk);
    let start = 0;
    for (;;) {
      const end = text === undefined ? chunk.indexOf(LINE_FEED, start) : text.indexOf("\n", start);
      if (end < 0) break;
      if (this.#partial.size) {
        this.#partial.add(chunk.subarray(start, end));
        this.flush();
      } else {
        const skimmed = text !== undefined &&
          this.sink.skim(text.slice(start, end), this.#offset, text.slice(end + 1));
        if (!skimmed) this.sink.line(chunk.subarray(start, end), this.#offset);
        this.#offset += end - start + 1;
      }
      start = end + 1;
    }
    if (start < chunk.length) this.#partial.add(chunk.subarray(start));
  }

  /** Passes on the last line, if it has no line feed. */
  flush(): void {
    const { size } = this.#partial;
    if (!size) return;
    const bytes = this.#partial.take();
    const skimmed = bytes && this.#view && this.sink.skim(this.#view(bytes), this.#offset, "");
    if (!skimmed) this.sink.line(bytes, this.#offset);
    this.#offset += size + 1;
  }
}

/**
 * Calls `take` with each whole line from an offset on. Returns the offset after those lines, and
 * the rest of the file, which has no line feed yet.
 */
export function eachLine(
  file: Deno.FsFile,
  offset: number,
  take: (line: string) => void,
): { end: number; rest: string } {
  const decoder = new TextDecoder();
  const collected = new ByteCollector();
  // Text over the limit becomes a NUL character, which does not parse as JSON.
  const takeText = (): string => decoder.decode(collected.take() ?? Uint8Array.of(0));
  let end = file.seekSync(offset, Deno.SeekMode.Start);
  for (const chunk of chunksOf(file)) {
    const last = chunk.lastIndexOf(LINE_FEED);
    if (last >= 0) {
      collected.add(chunk.subarray(0, last));
      end += collected.size + 1;
      for (const line of takeText().split("\n")) take(line);
    }
    collected.add(chunk.subarray(last + 1));
  }
  return { end, rest: takeText() };
}
