// Combines the settings files into one set of settings. Plugins bundle this, so it uses no Deno API.

import { objectOf } from "../base/json.ts";
import { DEFAULTS, OPT_OUT_FALLBACKS } from "./defaults.ts";
import type { ParsedSettings } from "./parse.ts";
import type { FileSettings, SettingKey, Settings } from "./schema.ts";

/** A larger settings file is not read. */
export const MAX_FILE_BYTES = 256 * 1024;

/** A settings file that exists: its text, or why it could not be read. */
export type SettingsFile = { path: string } & ({ text: string } | { unreadable: string });

interface SettingsInputs {
  user: SettingsFile | null;
  /** From the outermost folder inward. */
  projects: SettingsFile[];
  /** The value of `PLAIN_SPEAK`. */
  variable: string | undefined;
}

/** The settings that apply in one folder, with their sources. */
export interface LoadedSettings {
  settings: Settings;
  /** The file or variable behind each setting that is not a default, by its dotted key. */
  sources: Record<string, string>;
  /** A message for each entry that was ignored, in the form `file: cause and fix`. */
  problems: string[];
  /** Why a file could not be parsed. The hooks then do nothing, in case it said "off". */
  broken: string | null;
  /** A message to show the user once, if a mistake in the settings has switched something off. */
  notice: string | null;
}

/** A cloned repository may not set these, because they send text, spend money or approve steps. */
export const USER_ONLY: readonly SettingKey[] = ["headless", "approvals", "alerts", "rewrite"];

const OUTPUT_RANK = { off: 0, card: 1, full: 2 } as const;

/** Whether a value would switch on something that the user has opted out of. */
function undoesOptOut(key: string, value: unknown, inForce: Settings): boolean {
  if (key === "output") {
    return OUTPUT_RANK[value as Settings["output"]] > OUTPUT_RANK[inForce.output];
  }
  return (key === "enabled" || key === "answering") && value === true && inForce[key] === false;
}

function dottedKeys(values: unknown): string[] {
  return Object.entries(objectOf(values))
    .flatMap(([key, value]) => [key, ...dottedKeys(value).map((inner) => `${key}.${inner}`)]);
}

function set(loaded: LoadedSettings, values: FileSettings, source: string): void {
  const { settings } = loaded;
  loaded.settings = { ...settings, ...values, alerts: { ...settings.alerts, ...values.alerts } };
  for (const key of dottedKeys(values)) loaded.sources[key] = source;
}

/** A project's values, without those that a project may not set. */
function allowedInProject(
  loaded: LoadedSettings,
  values: FileSettings,
  path: string,
): FileSettings {
  const { settings, sources, problems } = loaded;
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => {
      if (USER_ONLY.includes(key as SettingKey)) {
        problems.push(`${path}: "${key}" is ignored in a project; move it to your own settings`);
        return false;
      }
      if (!undoesOptOut(key, value, settings)) return true;
      if (key === "output") {
        problems.push(`${path}: "output" is ignored: ${sources.output} says "${settings.output}"`);
      }
      return false;
    }),
  );
}

function applyVariable(loaded: LoadedSettings, variable: string): void {
  const source = "PLAIN_SPEAK";
  const word = variable.trim().toLowerCase();
  if (word === "") return;
  if (word === "repair") return set(loaded, { headless: "repair" }, source);
  if (["on", "1", "true", "yes", "card"].includes(word)) {
    if (loaded.settings.headless === "off") set(loaded, { headless: "card" }, source);
    return;
  }
  set(loaded, { enabled: false }, source);
  if (["off", "0", "false", "no"].includes(word)) return;
  const problem = `${source}: must be off, on or repair`;
  loaded.problems.push(problem);
  loaded.notice ??= `Plain Speak is off, to be safe. ${problem}`;
}

const SAFE_STATES = {
  enabled: "is off",
  output: "stores no text",
  answering: "sends no answers",
} as const;

/**
 * Applies the user's file, then each project's, then the variable. `parse` is `parseSettings`,
 * passed in so that a hook need not load it for a plain file.
 */
export function resolveSettings(
  { user, projects, variable = "" }: SettingsInputs,
  parse: (text: string) => ParsedSettings,
): LoadedSettings {
  const loaded: LoadedSettings = {
    settings: { ...DEFAULTS },
    sources: {},
    problems: [],
    broken: null,
    notice: null,
  };
  for (const file of user ? [user, ...projects] : projects) {
    const { path } = file;
    const { values, problems, mistypedOptOuts } = "text" in file
      ? parse(file.text)
      : { values: null, problems: [file.unreadable], mistypedOptOuts: [] };
    loaded.problems.push(...problems.map((problem) => `${path}: ${problem}`));
    if (!values) {
      loaded.broken ??= loaded.problems.at(-1)!;
      set(loaded, { answering: false }, path);
      continue;
    }
    set(loaded, file === user ? values : allowedInProject(loaded, values, path), path);
    for (const { key, problem } of mistypedOptOuts) {
      set(loaded, { [key]: OPT_OUT_FALLBACKS[key] }, path);
      loaded.notice ??= `Plain Speak ${SAFE_STATES[key]}, to be safe. ${path}: ${problem}`;
    }
  }
  applyVariable(loaded, variable);
  if (loaded.broken) loaded.notice = `Plain Speak is paused. ${loaded.broken}`;
  return loaded;
}

/** Hides the ntfy topic before settings are printed. Anyone who knows it can read the alerts. */
export function withoutSecrets(settings: Settings): Settings {
  const { alerts } = settings;
  if (!alerts.ntfy) return settings;
  return { ...settings, alerts: { ...alerts, ntfy: `${URL.parse(alerts.ntfy)?.origin ?? ""}/…` } };
}
