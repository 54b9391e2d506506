import { dataDir, type Env, stateDir } from "../config/paths.ts";
import { isWindows } from "../hosts/shared/settings/command.ts";
import { list, remove } from "../base/files.ts";
import { STORE_NAMES } from "../store/layout.ts";
import { commandPath, hasOurCommand } from "./command.ts";

/** Windows lets a running program be moved but not deleted, and ours is running this. */
function moveRuntimeAside(env: Env): void {
  const folder = `${dataDir(env)}/runtime`;
  for (const name of list(folder)) {
    try {
      remove(`${folder}/${name}`);
    } catch {
      Deno.renameSync(
        `${folder}/${name}`,
        `${Deno.makeTempDirSync({ prefix: "plain-speak-" })}/${name}`,
      );
    }
  }
}

/** Deletes the program, its command and its records. */
export function purge(env: Env): void {
  const root = stateDir(env);
  // PLAIN_SPEAK_HOME may name a folder that holds other things too.
  for (const name of STORE_NAMES) remove(`${root}/${name}`);
  if (!list(root).length) remove(root);
  if (hasOurCommand(env)) remove(commandPath(env));
  if (isWindows({})) moveRuntimeAside(env);
  remove(dataDir(env));
}
