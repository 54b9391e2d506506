import { list, remove } from "../base/files.ts";
import { dataDir, type Env, stateDir } from "../config/paths.ts";
import { installerFor } from "../platform/install/mod.ts";
import { STORE_NAMES } from "../store/layout.ts";
import { commandPath, hasOurCommand } from "./command.ts";

/** Deletes the program, its command and its records. */
export async function purge(env: Env): Promise<void> {
  const { removeInUse } = installerFor();
  const root = stateDir(env);
  // PLAIN_SPEAK_HOME may name a folder that holds other files too.
  for (const name of STORE_NAMES) await removeInUse(`${root}/${name}`);
  if (!list(root).length) remove(root);
  await removeInUse(dataDir(env));
  if (hasOurCommand(env)) remove(commandPath(env));
}
