import { CHOICES, DEFAULTS } from "./defaults.ts";
import type { ParsedSettings } from "./parse.ts";
import { type Env, PROJECT_FILE, userSettingsFile } from "./paths.ts";
import type { SettingKey, Settings } from "./schema.ts";
import { tryStat } from "../base/files.ts";

/** The settings in force in one folder, and how they came about. */
export interface LoadedSettings {
  settings: Settings;
  /** The file or variable behind each setting that is not a default. */
  sources: Partial<Record<SettingKey, string>>;
  /** What was ignored, as `file: cause and fix`. */
  problems: string[];
  /** Why a file could not be understood. It may have said "off", so the hooks stay idle. */
  broken: string | null;
}

const MAX_FILE_BYTES = 256 * 1024;
const OUTPUT_RANK = { off: 0, card: 1, full: 2 } as const;

/** The nearest project settings file from a folder upward. */
export function findProjectFile(folder: string): string | null {
  for (let dir = folder.replace(/[\\/]+$/, "");;) {
    if (tryStat(`${dir}/${PROJECT_FILE}`)) return `${dir}/${PROJECT_FILE}`;
    const cut = Math.max(dir.lastIndexOf("/"), dir.lastIndexOf("\\"));
    if (cut < 0) return null;
    dir = dir.slice(0, cut);
  }
}

/** Reads the usual file, plain JSON of switches and choices, without the cost of loading zod. */
function parsePlain(text: string): ParsedSettings | null {
  const isPlain = ([key, value]: [string, unknown]): boolean =>
    typeof DEFAULTS[key as SettingKey] === "boolean"
      ? typeof value === "boolean"
      : Object.entries(CHOICES).some(([name, words]) =>
        name === key && words.includes(value as never)
      );
  try {
    const values = JSON.parse(text);
    const plain = text.trimStart().startsWith("{") && Object.entries(values).every(isPlain);
    return plain ? { values, problems: [] } : null;
  } catch {
    return null;
  }
}

async function readFile(path: string): Promise<ParsedSettings> {
  const info = tryStat(path);
  if (!info) return { values: {}, problems: [] };
  // A cloned repository could link this name to a device or a pipe, which would never end.
  if (!info.isFile || info.size > MAX_FILE_BYTES) {
    return { values: null, problems: ["not an ordinary file under 256 KB; replace it"] };
  }
  try {
    const text = new TextDecoder().decode(Deno.readFileSync(path));
    return parsePlain(text) ?? (await import("./parse.ts")).parseSettings(text);
  } catch (error) {
    return { values: null, problems: [`cannot be read (${(error as Error).name}); check it`] };
  }
}

/** Why a project file, which comes with any cloned repository, may not make a change. */
function refusal(key: string, project: Partial<Settings>, user: Settings): string | null {
  if (key === "rewrite" || key === "headless") {
    return `"${key}" is ignored in a project; move it to your own settings`;
  }
  if (key === "output" && OUTPUT_RANK[project.output!] > OUTPUT_RANK[user.output]) {
    return `"output" is ignored: a project cannot store more than your own "${user.output}"`;
  }
  return null;
}

/** Loads the user's settings, then the nearest project's, then `PLAIN_SPEAK`. Never throws. */
export async function loadSettings(env: Env, cwd: string | null): Promise<LoadedSettings> {
  const loaded: LoadedSettings = {
    settings: { ...DEFAULTS },
    sources: {},
    problems: [],
    broken: null,
  };
  const { settings, sources, problems } = loaded;
  const userFile = userSettingsFile(env);
  for (const file of [userFile, cwd ? findProjectFile(cwd) : null]) {
    if (!file) continue;
    const { values, problems: found } = await readFile(file);
    problems.push(...found.map((problem) => `${file}: ${problem}`));
    if (!values) loaded.broken ??= problems.at(-1)!;
    for (const [key, value] of Object.entries(values ?? {})) {
      const refused = file === userFile ? null : refusal(key, values!, settings);
      if (refused) problems.push(`${file}: ${refused}`);
      if (refused || (key === "enabled" && !settings.enabled)) continue;
      Object.assign(settings, { [key]: value });
      sources[key as SettingKey] = file;
    }
  }
  const flag = env.get("PLAIN_SPEAK")?.trim().toLowerCase() ?? "";
  if (["off", "0", "false", "no"].includes(flag)) {
    settings.enabled = false;
    sources.enabled = "PLAIN_SPEAK";
  } else if (["on", "1", "true", "yes"].includes(flag) && settings.headless === "off") {
    settings.headless = "card";
    sources.headless = "PLAIN_SPEAK";
  }
  return loaded;
}
