/** A process. Its start time distinguishes it from a later process that reuses the pid. */
export interface ProcessId {
  pid: number;
  /** In the system's own format; `null` if unknown. */
  start: string | null;
}

/** A host's process as the launcher recorded it. */
export interface RecordedProcess extends ProcessId {
  start: string;
  /** The Linux boot id, or where the launcher got the start time from: `ps` or `windows`. */
  boot: string;
  /** On Linux, the start time of process 1, which identifies a container. */
  container: string;
}

/** A running child of some process. */
export interface ChildProcess {
  /** Epoch milliseconds. */
  startedAt: number;
  commandLine: string;
}

/** A command for the user to paste into a terminal. */
export interface PastedCommand {
  /** The program, then its arguments. */
  words: string[];
  /** The folder to run it in. */
  folder?: string;
  /** A variable to set for it. A `null` value unsets the variable. */
  variable?: { name: string; value: string | null };
}

/** A program and its arguments, for `Deno.Command`. */
export interface Invocation {
  program: string;
  args: string[];
  cwd?: string;
  windowsRawArguments?: boolean;
}

/** What differs between Linux, macOS and Windows. */
export interface Platform {
  /** Whether a process is running. */
  isAlive(process: ProcessId): boolean;
  /** Whether a process that the launcher recorded is running; `null` if that cannot be known. */
  isRecordedAlive(process: RecordedProcess): boolean | null;
  /** The children of a process. Only Linux lists them. */
  childrenOf(pid: number): ChildProcess[];
  /** The programs above this process, nearest first. An interpreter is named by its script. */
  ancestorNames(): Promise<string[]>;
  /** The pid that holds each exclusively locked file, by inode. Only Linux lists them. */
  lockHolders(): Promise<Map<number, number>>;

  /** Starts a program that outlives this process and its terminal, and has no streams. */
  startDetached(program: string, args: string[]): void;
  /** The signal that asks a background process to stop. */
  stopSignal: Deno.Signal;
  /** Opens an address in the default browser. Throws if no opener can be started. */
  openUrl(url: string): void;

  /** The extension of a script: `.cmd` on Windows, otherwise none. */
  scriptExtension: string;
  /** The extensions that a command on `PATH` can have. */
  commandExtensions: string[];
  /** How to run a script. The arguments must be plain words. */
  runScript(path: string, args: string[]): Invocation;
  /** Formats a command so that it works in each of the system's usual shells. */
  formatCommand(command: PastedCommand): string;
  /** The keys that end typed input. */
  endOfInputKeys: string;

  /** Sets permission bits. On Windows it does nothing: files inherit the profile's private ACL. */
  setMode(path: string, mode: number): void;
}
