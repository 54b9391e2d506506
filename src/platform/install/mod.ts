// Installing and starting the program on each system. Only setup and `doctor` load this.

import { forSystem, type Os } from "../os.ts";
import { posixInstaller } from "./posix.ts";
import type { Installer } from "./types.ts";
import { windowsInstaller } from "./windows.ts";

/** A system's installer. `os` defaults to the running system. */
export function installerFor(os?: Os): Installer {
  return forSystem({ windows: windowsInstaller, other: posixInstaller }, os);
}

/** Every form of hook command, since a settings file may have been synced from another system. */
export const HOOK_COMMAND_FORMS: RegExp[] = [posixInstaller, windowsInstaller]
  .flatMap(({ hookCommandForms }) => hookCommandForms);
