// Shows a notification by running a program, with the text on its stdin.

import { SHOW_TIMEOUT_MS, type ShownNotification } from "./types.ts";

/** JSON with only ASCII characters, which every code page reads the same way. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value)
    .replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Runs a notifier program. Rejects if it fails. */
export async function runNotifier(
  [program, ...args]: string[],
  input: string,
): Promise<ShownNotification> {
  const child = new Deno.Command(program!, {
    args,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
    signal: AbortSignal.timeout(SHOW_TIMEOUT_MS),
  }).spawn();
  // A program that exits without reading its input is judged by its exit code.
  await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { success, code } = await child.status;
  if (!success) throw new Error(`${program!.split(/[\\/]/).at(-1)} exited with code ${code}`);
  return { clicked: Promise.resolve(false), withdraw(): void {}, release(): void {} };
}
