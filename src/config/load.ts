import { pathExists, realPath, unlessMissing } from "../base/files.ts";
import { parsePlain } from "./parse_plain.ts";
import { type Env, projectFilePaths, userSettingsFile } from "./paths.ts";
import {
  type LoadedSettings,
  MAX_FILE_BYTES,
  resolveSettings,
  type SettingsFile,
} from "./resolve.ts";

/** Whether a path exists, or `null` if we lack permission to check. */
function existsIfVisible(path: string): boolean | null {
  try {
    return pathExists(path);
  } catch {
    return null;
  }
}

/** A folder's project files, outermost first. If the path has a link in it, both routes count. */
export function findProjectFiles(folder: string): string[] {
  const real = realPath(folder);
  const found = projectFilePaths(real).filter(existsIfVisible);
  if (real === folder) return found;
  const aroundLink = projectFilePaths(folder).filter(existsIfVisible)
    .filter((path) => !found.some((other) => realPath(other) === realPath(path)));
  return [...aroundLink, ...found];
}

/** Reads a settings file that is known to exist. */
export function readSettingsFile(path: string): SettingsFile {
  try {
    const info = unlessMissing(() => Deno.statSync(path), null);
    if (!info) return { path, unreadable: "a link that leads nowhere; remove it" };
    // A cloned repository could link this name to a device or a pipe, which would never end.
    if (!info.isFile || info.size > MAX_FILE_BYTES) {
      return { path, unreadable: "not an ordinary file under 256 KB; replace it" };
    }
    return { path, text: new TextDecoder().decode(Deno.readFileSync(path)) };
  } catch (error) {
    return { path, unreadable: `cannot be read (${(error as Error).name}); check it` };
  }
}

/** The settings that apply in a folder. With `null`, no project file is read. Never throws. */
export async function loadSettings(env: Env, cwd: string | null): Promise<LoadedSettings> {
  const userFile = userSettingsFile(env);
  const user = existsIfVisible(userFile) === false ? null : readSettingsFile(userFile);
  const projects = cwd ? findProjectFiles(cwd).map(readSettingsFile) : [];
  const arePlain = [user, ...projects].every((file) =>
    !file || !("text" in file) || parsePlain(file.text)
  );
  const parse = arePlain
    ? (text: string) => parsePlain(text)!
    : (await import("./parse.ts")).parseSettings;
  return resolveSettings({ user, projects, variable: env.get("PLAIN_SPEAK") }, parse);
}
