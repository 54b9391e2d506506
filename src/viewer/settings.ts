// What the page's Settings panel shows and changes.

import { SettingsError } from "../config/error.ts";
import { valueAt } from "../config/keys.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { changeSetting, sessionStates } from "../session/settings.ts";
import { outputFiles } from "../store/layout.ts";
import { PANEL_KEYS, type PanelKey, type PanelValue } from "./panel.ts";

/** A setting that a project's file overrides. */
export interface Override {
  key: PanelKey;
  value: PanelValue;
  file: string;
}

/** The part of the user's settings that the page may see. */
export interface SettingsView {
  values: Record<PanelKey, PanelValue>;
  /** The servers that text is sent to. The rest of an address may be a secret. */
  sentTo: { phone: string | null; rewrite: string | null };
  phoneAnswers: boolean;
  /** How many sessions have stored replies. */
  storedSessions: number;
  problems: string[];
  /** Whether the file cannot be understood, which pauses Plain Speak. */
  isBroken: boolean;
}

/** Ignores PLAIN_SPEAK, because the agents do not share the environment of `view`. */
function filesOnly(env: Env): Env {
  return { get: (name) => name === "PLAIN_SPEAK" ? undefined : env.get(name) };
}

function serverOf(address: string | undefined): string | null {
  return address ? URL.parse(address)?.host ?? "an address that cannot be read" : null;
}

/** The user's own settings. */
export async function settingsView(env: Env): Promise<SettingsView> {
  const { settings, problems, broken } = await loadSettings(filesOnly(env), null);
  const values = Object.fromEntries(PANEL_KEYS.map((key) => [key, valueAt(settings, key)]));
  return {
    values: values as SettingsView["values"],
    sentTo: { phone: serverOf(settings.alerts.ntfy), rewrite: serverOf(settings.rewrite?.baseUrl) },
    phoneAnswers: settings.alerts.phoneAnswers,
    storedSessions: outputFiles(stateDir(env)).length,
    problems,
    isBroken: broken !== null,
  };
}

/** The overrides in the current folder and in each known session's folder. */
export async function projectOverrides(env: Env): Promise<Override[]> {
  const own = await loadSettings(filesOnly(env), null);
  const found = new Map<string, Override>();
  for (const cwd of new Set([Deno.cwd(), ...sessionStates(env).map(({ cwd }) => cwd)])) {
    const { settings, sources } = await loadSettings(filesOnly(env), cwd);
    for (const key of PANEL_KEYS) {
      const file = sources[key];
      if (!file || file === own.sources[key]) continue;
      found.set(`${key} ${file}`, { key, value: valueAt(settings, key) as PanelValue, file });
    }
  }
  return [...found.values()];
}

/** Changes one of the user's settings. Returns an error message, or `null` on success. */
export async function setFromPage(
  { key, value }: { key: PanelKey; value: PanelValue },
  env: Env,
): Promise<string | null> {
  try {
    await changeSetting(env, { key, value });
    return null;
  } catch (error) {
    if (error instanceof SettingsError) return error.message;
    throw error;
  }
}
