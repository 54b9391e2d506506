import { stripControls } from "../card/controls.ts";
import { writeAll } from "../base/files.ts";

const BUFFER_CHARS = 32 * 1024;

function write(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  try {
    writeAll(stream, text);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw error;
  }
}

/** Prints a line on stdout. If the pipe has been closed, the program exits quietly. */
export function print(text: string): void {
  write(Deno.stdout, `${text}\n`);
}

/** Prints many lines with few system calls, and returns how many there were. */
export function printAll(lines: Iterable<string>): number {
  let count = 0;
  let buffered = "";
  for (const line of lines) {
    count++;
    buffered += `${line}\n`;
    if (buffered.length < BUFFER_CHARS) continue;
    write(Deno.stdout, buffered);
    buffered = "";
  }
  write(Deno.stdout, buffered);
  return count;
}

/** A value as one line of JSON. Also escapes the control characters that JSON leaves alone. */
export function toJsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Prints a value as one line of JSON. */
export function printJson(value: unknown): void {
  print(toJsonLine(value));
}

/** Prints a message on stderr, without control characters. */
export function note(text: string): void {
  write(Deno.stderr, `${stripControls(text)}\n`);
}

/** Overwrites the progress line on a terminal; `""` clears it. Does nothing in a pipe. */
export function progress(text: string): void {
  if (Deno.stderr.isTerminal()) write(Deno.stderr, `\r\x1b[K${stripControls(text)}`);
}

/** Whether stdout should be coloured. */
export function useColour(): boolean {
  return Deno.stdout.isTerminal() && !Deno.noColor;
}
