// What `config`, `on` and `off` share.

import { dirname, join, sep } from "node:path";
import { tryStat } from "../base/files.ts";
import { valueAt } from "../config/keys.ts";
import { loadSettings } from "../config/load.ts";
import { homeDir } from "../config/paths.ts";
import { changeSetting } from "../session/settings.ts";
import { UsageError } from "./command.ts";
import { note } from "./output.ts";

/** The repository around the current folder, or else that folder. */
function projectFolder(): string {
  const home = `${Deno.realPathSync(homeDir(Deno.env))}${sep}`;
  const holdsHome = (dir: string): boolean => home.startsWith(join(dir, sep));
  if (holdsHome(Deno.cwd())) throw new UsageError("This folder is no project; go to one first");
  for (let dir = Deno.cwd(); !holdsHome(dir) && dirname(dir) !== dir; dir = dirname(dir)) {
    if (tryStat(`${dir}/.git`)) return dir;
  }
  return Deno.cwd();
}

/** A change that was written. */
interface Changed {
  file: string;
  /** Whether something else decides the setting in this folder. The user has then been told. */
  isOverridden: boolean;
}

/** Changes a setting, and names any problem that the files now have. */
export async function change(key: string, value: unknown, inProject: boolean): Promise<Changed> {
  const project = inProject ? projectFolder() : undefined;
  const file = await changeSetting(Deno.env, { key, value, project });
  const { settings, sources, problems } = await loadSettings(Deno.env, Deno.cwd());
  const inForce = valueAt(settings, key);
  const isOverridden = ["boolean", "string"].includes(typeof value) && key in sources &&
    inForce !== value;
  if (isOverridden) {
    const word = typeof inForce === "boolean" ? (inForce ? "on" : "off") : JSON.stringify(inForce);
    note(`It stays ${word} here, because ${sources[key]} says so.`);
  }
  problems.forEach(note);
  return { file, isOverridden };
}
