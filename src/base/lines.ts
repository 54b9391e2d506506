// Cuts a stream of bytes at line feeds, and nowhere else: U+2028 is ordinary text in JSON.

/** The most that is parsed at once: one line, or one whole JSON document. */
export const MAX_JSON_BYTES = 128 * 2 ** 20;

/** Small enough that a chunk's text is collected young. */
export const CHUNK_BYTES = 64 * 1024;
const LINE_FEED = 10;

/** Those of files that have been read to the end. Making one for each of thousands is slow. */
const spareBuffers: Uint8Array[] = [];

/** Reads on from where a file is. Each chunk is overwritten by the next. */
export function* chunksOf(
  file: { readSync(bytes: Uint8Array): number | null },
): Generator<Uint8Array, void> {
  const buffer = spareBuffers.pop() ?? new Uint8Array(CHUNK_BYTES);
  for (let count; (count = file.readSync(buffer));) yield buffer.subarray(0, count);
  spareBuffers.push(buffer);
}

/** Gives a string with one character for each byte, which can be searched without decoding. */
export type ByteView = (bytes: Uint8Array) => string;

/** Bytes gathered from several chunks, up to the limit. */
export class Gathered {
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

  /** Gives the bytes, good until the next are added, and starts again; `null` if too many. */
  take(): Uint8Array | null {
    const whole = this.size > MAX_JSON_BYTES ? null : this.#buffer.subarray(0, this.size);
    this.size = 0;
    return whole;
  }
}

/** What takes the lines. */
export interface LineSink {
  /** Is offered a line's view first, with the rest of its chunk, and says whether that was enough. */
  skim(view: string, offset: number, following: string): boolean;
  /** Takes a line without its line feed; `null` for one over the limit. */
  line(bytes: Uint8Array | null, offset: number): void;
}

/** Hands on each line of the chunks pushed to it. */
export class LineSplitter {
  #partial = new Gathered();
  #offset: number;
  #view: ByteView | undefined;

  constructor(readonly sink: LineSink, options: { offset: number; view?: ByteView }) {
    this.#offset = options.offset;
    this.#view = options.view;
  }

  /** Takes the next chunk, and does not keep it. */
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

  /** Hands on the line that is still open, if there is one. */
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
 * Gives `take` each line from an offset on, with the offset after it. A last line that has no line
 * feed is returned instead.
 */
export function eachLine(
  file: Deno.FsFile,
  offset: number,
  take: (line: string, end: number) => void,
): string | null {
  const decoder = new TextDecoder();
  const partial = new Gathered();
  // A line over the limit reads as one that is not JSON.
  const gathered = (): string => decoder.decode(partial.take() ?? Uint8Array.of(0));
  file.seekSync(offset, Deno.SeekMode.Start);
  for (const chunk of chunksOf(file)) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      const bytes = chunk.subarray(start, end);
      if (partial.size) partial.add(bytes);
      take(partial.size ? gathered() : decoder.decode(bytes), offset + end + 1);
    }
    if (start < chunk.length) partial.add(chunk.subarray(start));
    offset += chunk.length;
  }
  return partial.size ? gathered() : null;
}
