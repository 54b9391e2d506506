import { loadSettings } from "../config/load.ts";
import { type Env, PROJECT_FILE } from "../config/paths.ts";
import type { Settings } from "../config/schema.ts";
import { parentOf, tryStat } from "../base/files.ts";

/**
 * Gives the settings in force in any folder. A folder without a file of its own shares its
 * parent's, so a thousand sessions cost one look at each folder and one parse of each file.
 */
export function folderSettings(env: Env): (cwd: string | null) => Promise<Settings> {
  const known = new Map<string | null, Promise<Settings>>();
  return function settingsIn(cwd): Promise<Settings> {
    if (!known.has(cwd)) {
      const inherits = cwd && /[\\/]/.test(cwd) && parentOf(cwd) &&
        !tryStat(`${cwd}/${PROJECT_FILE}`);
      known.set(
        cwd,
        inherits
          ? settingsIn(parentOf(cwd))
          : loadSettings(env, cwd).then((loaded) => loaded.settings),
      );
    }
    return known.get(cwd)!;
  };
}
