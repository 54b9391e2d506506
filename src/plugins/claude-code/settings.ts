// Reads our settings through Claude Code, since a module has no file system of its own.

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
import type { State } from "./state.ts";

const UNPARSED: ParsedSettings = {
  values: null,
  problems: ["cannot be read"],
  mistypedOptOuts: [],
};

async function readFile($: Engine, path: string): Promise<SettingsFile | null> {
  const info = await $.fs.stat(path).catch(() => null);
  if (!info) return null;
  // A cloned repository could link this name to a device or a pipe, which would never end.
  const isReadable = info.kind === "file" && info.size <= MAX_FILE_BYTES;
  const text = isReadable ? await $.fs.read(path).catch(() => null) : null;
  return text === null ? { path, unreadable: "cannot be read" } : { path, text };
}

/** Anything but plain JSON goes to the launcher. The full parser would slow Claude Code's start. */
async function parseFile(
  $: Engine,
  { parsedFiles }: State,
  file: SettingsFile | null,
): Promise<void> {
  if (!file || !("text" in file) || parsedFiles.has(file.text)) return;
  const { text } = file;
  const result = parsePlain(text) ??
    await runLauncher($, "buttons", { step: "parse", text }).catch(() => null);
  if (result) parsedFiles.set(text, result as ParsedSettings);
}

/** The settings in force in this session, or `null` while Plain Speak is off or paused in it. */
export async function readSettings($: Engine, state: State): Promise<Settings | null> {
  const [env, session, root] = await Promise.all([readEnv($), $.session.id(), $.session.root()]);
  const key = { host: "claude-code", session } as const;
  const [variable, stored, user, projects] = await Promise.all([
    $.env.get("PLAIN_SPEAK"),
    $.fs.read(sessionFile(stateDir(env), key)).then(JSON.parse).catch(() => null),
    readFile($, userSettingsFile(env)),
    Promise.all(projectFilePaths(root).map((path) => readFile($, path))),
  ]);
  await Promise.all([user, ...projects].map((file) => parseFile($, state, file)));
  const { settings, broken } = resolveSettings(
    { user, projects: projects.filter((file) => file !== null), variable },
    (text) => state.parsedFiles.get(text) ?? UNPARSED,
  );
  const sessionState = { ...initialState(key), ...objectOf(stored) };
  const mode = modeOf({ attended: true }, {
    settings,
    state: sessionState,
    brokenSettings: broken,
  });
  return mode === "repair" ? settings : null;
}

/** The settings as last read. Rows are drawn too often to read them each time. */
export function cachedSettings($: Engine, state: State): Promise<Settings | null> {
  return state.settings ??= readSettings($, state);
}

/** Reads the settings again, and redraws the screen if they have changed. */
export async function refreshSettings($: Engine, state: State): Promise<Settings | null> {
  const [before, now] = await Promise.all([
    state.settings?.catch(() => null),
    readSettings($, state),
  ]);
  if (JSON.stringify(before) === JSON.stringify(now)) return before ?? null;
  state.settings = Promise.resolve(now);
  $.ui.invalidate("ui.render");
  return now;
}
