// Process helpers that work the same way on every system.

const INTERPRETER = /^(node|bun|python[\d.]*)$/i;

/** Whether any process has this pid. */
export function pidExists(pid: number): boolean {
  try {
    Deno.kill(pid, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

/** A program's file name, without its folder or `.exe`. */
export function baseName(path = ""): string {
  return path.split(/[\\/]/).at(-1)!.replace(/\.exe$/i, "");
}

/** The name of what a command line runs: the script, if the program is an interpreter. */
export function programName([program, script]: string[]): string {
  return baseName(INTERPRETER.test(baseName(program)) ? script : program);
}

/** Starts a program in a session of its own, with no streams. */
export function spawnDetached(program: string, args: string[]): void {
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program, { args, detached: true, ...streams }).spawn().unref();
}
