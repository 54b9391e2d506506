import { dirname, join, sep } from "node:path";
import { findProjectFile, loadSettings } from "../config/load.ts";
import { homeDir, PROJECT_FILE, stateDir, userSettingsFile } from "../config/paths.ts";
import { appendItem, member, parseObject, replaceValue } from "../base/json_text.ts";
import { readUserFile, writeUserFile } from "../base/user_file.ts";
import { modifiedAt, readJson } from "../base/files.ts";
import { sessionFiles } from "../store/layout.ts";
import { updateSession } from "../store/sessions.ts";
import type { SessionState } from "../turn/state.ts";
import { type Command, UsageError } from "./command.ts";
import { note, print } from "./output.ts";

/** The repository around the current folder, or else that folder. */
function projectFolder(): string {
  const home = `${Deno.realPathSync(homeDir(Deno.env))}${sep}`;
  const holdsHome = (dir: string): boolean => home.startsWith(join(dir, sep));
  if (holdsHome(Deno.cwd())) throw new UsageError("This folder is no project; go to one first");
  for (let dir = Deno.cwd(); !holdsHome(dir) && dirname(dir) !== dir; dir = dirname(dir)) {
    if (modifiedAt(`${dir}/.git`) !== null) return dir;
  }
  return Deno.cwd();
}

/** The file to write, and the one to start from: a new file hides the one above it. */
function projectFiles(): { file: string; seed: string } {
  const folder = projectFolder();
  const nearest = findProjectFile(Deno.cwd());
  const isInside = nearest && join(nearest).startsWith(folder + sep);
  const file = isInside ? nearest : `${folder}/${PROJECT_FILE}`;
  return { file, seed: nearest ?? file };
}

/** Takes back each session's own "on", which would outlast the master switch. */
async function clearOverrides(root: string): Promise<void> {
  for (const known of sessionFiles(root).map(readJson<SessionState>)) {
    if (known?.switched !== "on") continue;
    await updateSession(root, known, ({ state, pending }) => (
      { state: { ...state, switched: null }, pending, entries: [], verdict: {} }
    ));
  }
}

function withEnabled(original: string, enabled: boolean): string {
  // A file of comments alone is an empty one.
  const text = original.replace(/\/\/.*|\/\*[^]*?\*\//g, "").trim()
    ? original
    : `${original.trimEnd()}\n{}\n`.trimStart();
  const root = parseObject(text, { comments: true, trailingCommas: true });
  const node = member(root, "enabled");
  return node
    ? replaceValue(text, node, enabled)
    : appendItem(text, root, { key: "enabled", value: enabled });
}

/** `plain-speak on` or `plain-speak off`. */
export function switchCommand(word: "on" | "off"): Command {
  const enabled = word === "on";
  return {
    usage: `${word} [--project]`,
    help: `Switches Plain Speak ${word}, in running sessions too. For one session alone, send it the
prompt "plain speak ${word}".

  --project   Only for this repository, or outside one, this folder`,
    example: `${word} --project`,
    options: { project: { type: "boolean" } },
    async run({ flags }) {
      const own = userSettingsFile(Deno.env);
      const { file, seed } = flags.project ? projectFiles() : { file: own, seed: own };
      try {
        writeUserFile(file, withEnabled(readUserFile(seed) ?? "", enabled), 0o644);
      } catch (error) {
        throw new UsageError(
          `Left ${file} alone: ${(error as Error).message}. Correct that first.`,
        );
      }
      if (!enabled && !flags.project) await clearOverrides(stateDir(Deno.env));
      print(`Plain Speak is ${word}${flags.project ? " for this project" : ""} (${file}).`);
      const { settings, sources } = await loadSettings(Deno.env, Deno.cwd());
      if (enabled && !settings.enabled) {
        note(`It stays off here, because ${sources.enabled} says so.`);
      }
      return 0;
    },
  };
}
