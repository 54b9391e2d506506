// What a file's bytes are, before they are text.

import { CHUNK_BYTES } from "../../../base/lines.ts";
import { UnreadableError } from "./unreadable.ts";

/** What a file holds, by its first bytes. */
export function kindOf(head: Uint8Array): "sqlite" | "zstd" | "utf-16" | "text" {
  const magic = String.fromCharCode(...head.subarray(0, 16));
  if (magic.startsWith("SQLite format 3")) return "sqlite";
  if (magic.startsWith("\x28\xb5\x2f\xfd")) return "zstd";
  return /^(\xff\xfe|\xfe\xff)/.test(magic) ? "utf-16" : "text";
}

/** Decompresses zstd a chunk at a time. */
export async function* inflate(
  chunks: Iterable<Uint8Array>,
  path: string,
): AsyncGenerator<Uint8Array> {
  const [zlib, { Readable }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  const copies = Iterator.from(chunks).map((chunk) => chunk.slice());
  try {
    yield* Readable.from(copies).compose(zlib.createZstdDecompress({ chunkSize: CHUNK_BYTES }));
  } catch (error) {
    throw new UnreadableError(path, `damaged zstd data (${(error as Error).message})`, "broken");
  }
}
