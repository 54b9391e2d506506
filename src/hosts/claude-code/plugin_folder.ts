// Our plugin folder, `skills/plain-speak` beside a settings file. It holds the hooks that an older
// Claude Code would reject, because those versions never read the folder.

import { dirname } from "node:path";
import manifest from "../../../deno.json" with { type: "json" };
import type { PluginFiles, PluginFolder, Scope, SettingsEditor } from "../registration.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const NEWEST = "hooks/newest.json";
const MODULE = "register.js";

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Describes the plugin folder. Takes an editor for each of its two hooks files. */
export function pluginFolder(
  { newer, newest }: Record<"newer" | "newest", SettingsEditor>,
): PluginFolder {
  function files(scope: Scope): PluginFiles {
    return {
      [MANIFEST]: json({
        // Under one name, a project's plugin and the user's would not both load.
        name: scope.project ? "plain-speak-project" : "plain-speak",
        // A project's copy is committed, and must not change with each member's version.
        version: scope.project ? "1.0.0" : manifest.version,
        description: "Draws the card. Written by plain-speak install, which replaces any edit.",
        author: { name: "The Plain Speak authors" },
        // Besides hooks/hooks.json, which is loaded without being named.
        hooks: [`./${NEWEST}`],
      }),
      [NEWEST]: newest.add("", scope),
      // A project's copy has no module: two modules would both draw, and it is built code.
      ...scope.project ? {} : { [`hooks/${MODULE}`]: { built: `module/${MODULE}` } },
      "hooks/hooks.json": json({
        hooks: JSON.parse(newer.add("", scope)).hooks,
        modules: scope.project ? undefined : [`./${MODULE}`],
      }),
    };
  }
  return {
    path: (settingsFile) => `${dirname(settingsFile)}/skills/plain-speak`,
    mark: { file: MANIFEST, text: "Written by plain-speak install" },
    reload: "type /reload-plugins",
    files,
  };
}
