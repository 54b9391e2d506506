// What `config`, `on` and `off` share.

import { valueAt } from "../config/keys.ts";
import { loadSettings } from "../config/load.ts";
import { changeSetting } from "../session/settings.ts";
import { note } from "./output.ts";
import { projectFolder } from "./project.ts";

/** A change that was written. */
interface AppliedChange {
  file: string;
  /** Whether another file or a variable overrides the setting here. If so, the user was told. */
  isOverridden: boolean;
  /** Whether another settings file that applies here does not parse. */
  hasBrokenFile: boolean;
}

/** Changes a setting, and prints any problem that the settings files now have. */
export async function applyChange(
  key: string,
  value: unknown,
  inProject: boolean,
): Promise<AppliedChange> {
  const project = inProject ? projectFolder() : undefined;
  const file = await changeSetting(Deno.env, { key, value, project });
  const { settings, sources, problems, broken } = await loadSettings(Deno.env, Deno.cwd());
  const inForce = valueAt(settings, key);
  const isOverridden = ["boolean", "string"].includes(typeof value) && key in sources &&
    inForce !== value;
  if (isOverridden) {
    const word = typeof inForce === "boolean" ? (inForce ? "on" : "off") : JSON.stringify(inForce);
    note(`It stays ${word} here, because ${sources[key]} says so.`);
  }
  problems.forEach(note);
  return { file, isOverridden, hasBrokenFile: broken !== null };
}
