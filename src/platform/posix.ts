// What Linux and macOS share.

import { pidExists, programName, spawnDetached } from "./processes.ts";
import type { PastedCommand, Platform, RecordedProcess } from "./types.ts";

/** How long to cache the output of `ps`. No host starts and calls a hook faster than this. */
const PS_CACHE_MS = 250;

/** Each process as `PID-START`, in the launcher's format. Empty if `ps` fails. */
function listProcesses(): Set<string> {
  try {
    const { stdout } = new Deno.Command("/bin/ps", {
      args: ["-A", "-o", "pid=", "-o", "lstart="],
      env: { LC_ALL: "C", TZ: "UTC0" },
    }).outputSync();
    const lines = new TextDecoder().decode(stdout).match(/\S.*\S/g) ?? [];
    return new Set(lines.map((line) => line.replace(/\s+/g, "-")));
  } catch {
    return new Set();
  }
}

let cached = { at: -Infinity, processes: new Set<string>() };

/** Whether `ps` lists a process. It is run again only for a process that is not in the cache. */
export function isListedByPs({ pid, start }: RecordedProcess): boolean | null {
  if (!pidExists(pid)) return false;
  const name = `${pid}-${start}`;
  if (!cached.processes.has(name) && performance.now() - cached.at > PS_CACHE_MS) {
    cached = { processes: listProcesses(), at: performance.now() };
  }
  return cached.processes.size ? cached.processes.has(name) : null;
}

async function ancestorNames(): Promise<string[]> {
  let listing: string;
  try {
    const args = ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="];
    listing = new TextDecoder().decode((await new Deno.Command("ps", { args }).output()).stdout);
  } catch {
    return [];
  }
  const lines = listing.split("\n").map((line) => line.trim().split(/\s+/));
  const processes = new Map(lines.map(([pid, ...rest]) => [pid, rest]));
  const names = [];
  for (let pid = String(Deno.ppid); processes.has(pid);) {
    const [parent, ...args] = processes.get(pid)!;
    names.push(programName(args));
    processes.delete(pid);
    pid = parent!;
  }
  return names;
}

/** Quotes a word for sh, bash, zsh and fish. Backslashes go outside the quotes, for fish. */
export function shellWord(word: string): string {
  const isPlain = /^(--?[a-z][\w-]*=?|[\w/])[\w./:@-]*$/.test(word);
  return isPlain ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

function formatCommand({ words, folder, variable }: PastedCommand): string {
  const parts = words.map(shellWord);
  if (variable) {
    const { name, value } = variable;
    parts.unshift(value === null ? `env -u ${name}` : `${name}=${shellWord(value)}`);
  }
  if (folder) parts.unshift(`cd ${shellWord(folder)} &&`);
  return parts.join(" ");
}

/** The members of {@linkcode Platform} that are the same on Linux and macOS. */
export const posix = {
  ancestorNames,
  startDetached: spawnDetached,
  stopSignal: "SIGTERM",
  scriptExtension: "",
  commandExtensions: [""],
  runScript: (program, args) => ({ program, args }),
  formatCommand,
  endOfInputKeys: "Ctrl+D",
  setMode: (path, mode) => Deno.chmodSync(path, mode),
} satisfies Partial<Platform>;
