import type { Env } from "../config/paths.ts";

/** Whose machine the program is being installed on. */
export interface Machine {
  env: Env;
  /** The running system, if left out. */
  platform?: typeof Deno.build.os;
}

/** Where hooks are being registered. */
export interface Scope extends Machine {
  /** The project's folder, or `null` for the user's own settings. */
  project: string | null;
  /** Names the launcher by its full path, where entries that the user has approved do. */
  fullPath?: boolean;
}

/** Something that keeps the hooks from working. */
export interface Problem {
  cause: string;
  fix: string;
}

/** Edits one settings file's text. Each throws, with the cause, on text that does not parse. */
export interface SettingsEditor {
  /** The text with our entries, once each and up to date. `""` stands for no file. */
  add(text: string, scope: Scope): string;
  /** The text without our entries, all else as it was. */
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
  /** How a session that is already running comes to load it. */
  reload: string;
  /** What it holds, in the order of writing: the mark first, and a module before what loads it. */
  files(scope: Scope): PluginFiles;
}

/** A feature that older versions of a host lack. */
interface Need {
  /** Versions before this one are known to lack it. */
  since: string;
  /** What it is, to follow "too old for". */
  feature: string;
}

/** What shows that a command was run by a host's agent. */
interface ShellSigns {
  /** A variable that the host sets for its agent's commands. */
  variable?: string;
  /** One that an editor's terminals have too, so that it counts only away from a terminal. */
  sharedVariable?: string;
  /** For a host that sets none: the names of its process. */
  programs?: string[];
}

/** How one host is told about our hooks. Its module exports it as `registration`. */
export interface Registration extends SettingsEditor {
  /** The commands that start the host. One of them on `PATH` shows that it is installed. */
  commands: string[];
  shell?: ShellSigns;
  /** The host's own folder, which also shows that it is installed. */
  folder(env: Env, platform?: Machine["platform"]): string;
  /** The file that takes our entries, or `null` where the host has no such scope. */
  file(scope: Scope): string | null;
  /** For a host that keeps each profile in a folder of its own, which a variable chooses. */
  profiles?: { variable: string; find?(env: Env): string[] };
  plugin?: PluginFolder;
  needs?: Need[];
  /** What the user must still do after an install. */
  nextStep?: string;
  /** Whether the user has approved our entries, on a host that asks. */
  isApproved?(scope: Scope): boolean | Promise<boolean>;
  /** Whether the host also has Plain Speak as a marketplace plugin. */
  hasPlugin?(scope: Scope): boolean;
  /** For a host in which we draw the card: how that is done here, for `doctor`. */
  drawing?(env: Env, cwd: string, version: string | null): string;
  /** Host settings that would silence our entries. */
  diagnose?(scope: Scope): Problem[];
}
