/** The least that any hook does: read stdin and print. */
export const BARE_SCRIPT = 'Deno.stdin.readSync(new Uint8Array(65536)); console.log("{}")';

/** The middle value. */
export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** How many milliseconds some work takes. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
