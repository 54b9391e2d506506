// Reads our files through Claude Code, since a module has no file system of its own.

import { objectOf } from "../../base/json.ts";
import type { ParsedSettings } from "../../config/parse.ts";
import { parsePlain } from "../../config/parse_plain.ts";
import { projectFilePaths, stateDir, userSettingsFile } from "../../config/paths.ts";
import { MAX_FILE_BYTES, resolveSettings, type SettingsFile } from "../../config/resolve.ts";
import type { Settings } from "../../config/schema.ts";
import { sessionFile } from "../../store/layout.ts";
import { initialState } from "../../turn/state.ts";
import { modeOf } from "../../turn/switches.ts";
import type { Engine } from "./api.ts";
import { readEnv, runLauncher } from "./launcher.ts";

const UNPARSED: ParsedSettings = { values: null, problems: ["cannot be read"], doubts: [] };

async function readFile($: Engine, path: string): Promise<SettingsFile | null> {
  const info = await $.fs.stat(path).catch(() => null);
  if (!info) return null;
  // A cloned repository could link this name to a device or a pipe, which would never end.
  const isReadable = info.kind === "file" && info.size <= MAX_FILE_BYTES;
  const text = isReadable ? await $.fs.read(path).catch(() => null) : null;
  return text === null ? { path, unreadable: "cannot be read" } : { path, text };
}

const parsed = new Map<string, ParsedSettings>();

/** The launcher parses any file that is not plain: that parser would slow Claude Code's start. */
async function parseFile($: Engine, file: SettingsFile | null): Promise<void> {
  if (!file || !("text" in file) || parsed.has(file.text)) return;
  const { text } = file;
  const result = parsePlain(text) ??
    await runLauncher($, "buttons", { step: "parse", text }).catch(() => null);
  if (result) parsed.set(text, result as ParsedSettings);
}

/** The settings in force in this session, or `null` while Plain Speak is off or paused in it. */
export async function readSettings($: Engine): Promise<Settings | null> {
  const [env, session, root] = await Promise.all([readEnv($), $.session.id(), $.session.root()]);
  const key = { host: "claude-code", session } as const;
  const [variable, stored, user, projects] = await Promise.all([
    $.env.get("PLAIN_SPEAK"),
    $.fs.read(sessionFile(stateDir(env), key)).then(JSON.parse).catch(() => null),
    readFile($, userSettingsFile(env)),
    Promise.all(projectFilePaths(root).map((path) => readFile($, path))),
  ]);
  await Promise.all([user, ...projects].map((file) => parseFile($, file)));
  const { settings, broken } = resolveSettings(
    { user, projects: projects.filter((file) => file !== null), variable },
    (text) => parsed.get(text) ?? UNPARSED,
  );
  const state = { ...initialState(key), ...objectOf(stored) };
  const mode = modeOf({ attended: true }, { settings, state, brokenSettings: broken });
  return mode === "repair" ? settings : null;
}

let inForce: Promise<Settings | null> | undefined;

/** The settings as last read. Drawing a row is too frequent to read them each time. */
export function lastSettings($: Engine): Promise<Settings | null> {
  return inForce ??= readSettings($);
}

/** Reads the settings again, and has the screen redrawn if they have changed. */
export async function refreshSettings($: Engine): Promise<Settings | null> {
  const [before, now] = await Promise.all([inForce?.catch(() => null), readSettings($)]);
  if (JSON.stringify(before) === JSON.stringify(now)) return before ?? null;
  inForce = Promise.resolve(now);
  $.ui.invalidate("ui.render");
  return now;
}
