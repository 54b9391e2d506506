import { parentOf } from "../base/files.ts";
import { pidExists, programName, spawnDetached } from "./processes.ts";
import type { Platform } from "./types.ts";
import { ancestors, createDetachedProcess, startTime } from "./win32.ts";
import { cmdPath, formatCommand, joinCommandLine, splitCommandLine } from "./windows_shell.ts";

/** A start time as Windows gives it. A host could record it in some other format. */
const FILETIME = /^1\d{17}$/;

/** Windows. */
export const windows: Platform = {
  isAlive: ({ pid, start }) =>
    start && FILETIME.test(start) ? String(startTime(pid)) === start : pidExists(pid),
  isRecordedAlive: ({ pid, start, boot }) =>
    boot === "windows" ? String(startTime(pid)) === start : null,
  childrenOf: () => [],
  ancestorNames: () =>
    Promise.resolve(
      Array.from(ancestors(), ({ commandLine }) => programName(splitCommandLine(commandLine))),
    ),
  lockHolders: () => Promise.resolve(new Map()),

  startDetached: (program, args) =>
    createDetachedProcess(program, joinCommandLine([program, ...args])),
  stopSignal: "SIGBREAK",
  openUrl: (url) => spawnDetached("explorer", [url]),

  scriptExtension: ".cmd",
  commandExtensions: [".exe", ".cmd"],
  // Run from its own folder, the script's path needs no quoting.
  runScript: (path, args) => ({
    program: cmdPath(Deno.env),
    args: ["/d", "/c", `.\\${path.split(/[\\/]/).at(-1)}`, ...args],
    cwd: parentOf(path),
  }),
  formatCommand,
  endOfInputKeys: "Ctrl+Z and Enter",

  setMode(): void {},
};
