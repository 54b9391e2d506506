import type { Env } from "../config/paths.ts";
import type { WindowsShell } from "../platform/install/types.ts";
import type { Os } from "../platform/os.ts";

/** The user and system that the program is being installed for. */
export interface Machine {
  env: Env;
  /** The running system, if left out. */
  platform?: Os;
}

/** Where hooks are being registered. */
export interface Scope extends Machine {
  /** The project's folder, or `null` for the user's own settings. */
  project: string | null;
  /** Writes the commands of an earlier release, because the user may have approved that text. */
  useApprovedForm?: boolean;
}

/** Something that keeps the hooks from working. */
export interface Problem {
  cause: string;
  fix: string;
}

/** Edits one settings file's text. Each method throws if the text does not parse. */
export interface SettingsEditor {
  /** Adds our entries, or updates them if they are there. `""` means that there is no file. */
  add(text: string, scope: Scope): string;
  /** Removes our entries and changes nothing else. */
  remove(text: string): string;
  /** The event of each entry of ours, repeats included. */
  events(text: string): string[];
}

/** Files by their paths in a folder. Each is its text, or a copy of a file of the built program. */
export type PluginFiles = Record<string, string | { built: string }>;

/** A folder of our own that a host loads, beside the entries in its settings file. */
export interface PluginFolder {
  path(settingsFile: string): string;
  /** A folder is ours if this file in it holds this text. */
  mark: { file: string; text: string };
  /** What the user does to load it in a session that is already running. */
  reload: string;
  /** Its files in writing order: the marked file first, and a module before what loads it. */
  files(scope: Scope): PluginFiles;
}

/** A feature that older versions of a host lack. */
interface VersionRequirement {
  /** Versions before this one are known to lack it. */
  since: string;
  /** The feature's name, to complete "too old for". */
  feature: string;
}

/** How to detect that a host's agent ran a command. */
interface ShellSigns {
  /** A variable that the host sets for its agent's commands. */
  variable?: string;
  /** A variable that an editor's terminals also have. It counts only if stdin is no terminal. */
  sharedVariable?: string;
  /** The names of the host's process, for a host that sets no variable. */
  programs?: string[];
}

/** How one host is told about our hooks. Its module exports it as `registration`. */
export interface Registration extends SettingsEditor {
  /** The commands that start the host. One of them on `PATH` shows that it is installed. */
  commands: string[];
  shell?: ShellSigns;
  /** What runs its hook commands on Windows. Absent for a host that only loads a plugin. */
  windowsShell?: WindowsShell;
  /** The host's own folder, which also shows that it is installed. */
  folder(env: Env, platform?: Os): string;
  /** The file that takes our entries, or `null` where the host has no such scope. */
  file(scope: Scope): string | null;
  /** For a host that keeps each profile in a folder of its own, which a variable chooses. */
  profiles?: { variable: string; find?(env: Env): string[] };
  plugin?: PluginFolder;
  needs?: VersionRequirement[];
  /** What the user must still do after an install. */
  nextStep?: string;
  /** Whether the user has approved our entries, on a host that asks. */
  isApproved?(scope: Scope): boolean | Promise<boolean>;
  /** Whether the host also has Plain Speak as a marketplace plugin. */
  hasPlugin?(scope: Scope): boolean;
  /** For a host in which we draw the card: how that is done here, for `doctor`. */
  drawing?(env: Env, cwd: string, version: string | null): string;
  /** Host settings that would keep our hooks from running. */
  diagnose?(scope: Scope): Problem[];
}
