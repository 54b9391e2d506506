import type { DrawOptions } from "./draw.ts";
import { type Checkpoint, piecesOf, readPieces } from "./pieces.ts";

/** One batch of a streaming message. */
export interface Batch {
  /** All of the message before this batch, or all since `after`. The last batch needs all. */
  before: string;
  after?: Checkpoint;
  delta: string;
  final: boolean;
  /** `both` streams the reply above its card; `card` shows the card alone. */
  display: "both" | "card";
}

/** What to draw in a batch's place. `options` is called only when there is a card to draw. */
export async function drawBatch(
  { before, after, delta, final, display }: Batch,
  options: () => DrawOptions | Promise<DrawOptions>,
): Promise<string> {
  if (display === "card" && !final) return "";
  const message = before + delta;
  const from = display === "card" ? 0 : before.length;
  const { pieces } = readPieces(message, { from, final, after });
  if (pieces.every(({ kind }) => kind === "text")) return pieces.map(({ text }) => text).join("");
  const { drawCardAlone, drawPiece } = await import("./draw.ts");
  const settled = await options();
  return (display === "card" ? drawCardAlone(message, settled) : null) ??
    pieces.map((piece) => drawPiece(piece, message, settled)).join("");
}

/** The checkpoint after some more batches, or `null` if text is still buffered. */
export function checkpointOf(deltas: (string | null)[], after?: Checkpoint): Checkpoint | null {
  return readPieces(deltas.join(""), { from: Infinity, final: false, after }).checkpoint;
}

/**
 * What to draw for a message's latest batch. After a lost batch (`null`), code cannot be told from
 * a card. The next batch then flushes the buffered text, and later batches are left unchanged.
 */
export async function drawLatest(
  deltas: (string | null)[],
  { final, display, after }: Pick<Batch, "final" | "display" | "after">,
  options: () => DrawOptions | Promise<DrawOptions>,
): Promise<string | null> {
  const delta = deltas.at(-1) ?? null;
  const lost = deltas.indexOf(null);
  if (delta === null) return null;
  if (lost < 0) {
    return await drawBatch(
      { before: deltas.slice(0, -1).join(""), after, delta, final, display },
      options,
    );
  }
  if (deltas.slice(lost, -1).some((earlier) => earlier !== null)) return delta;
  const known = deltas.slice(0, lost).join("");
  const held = piecesOf(known, { from: display === "card" ? 0 : known.length, final: true });
  return held.map(({ text }) => text).join("") + delta;
}
