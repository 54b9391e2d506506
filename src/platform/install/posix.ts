// Installing on Linux and macOS, where the launcher and the command are shell scripts.

import { remove } from "../../base/files.ts";
import { findHome } from "../os.ts";
import type { CommandScript, Deployed, Installer, LauncherCall } from "./types.ts";

const PROJECT_LAUNCHER = '"${XDG_DATA_HOME:-$HOME/.local/share}/plain-speak/hook"';
const IGNORE_FAILURE = "2>/dev/null || true";
const COMMAND_HEADER = "#!/bin/sh\n# Starts Plain Speak.\n";

const IN_SH = /(\/bin\/sh -c '[^']*' )?/.source;
const QUOTED_LAUNCHER = /((~\/)?'([^']|'\\''|'')*|"[^"]*)(?<=['/])plain-speak\/hook['"]/.source;
const ARGUMENTS = /[a-z-]+ [a-z]+( project)?( 2>\/dev\/null \|\| true)?/.source;

/** Quotes a text as one word of a POSIX shell. */
export function shellQuote(text: string): string {
  // Some hosts expand $NAME in their settings before any shell sees the quotes.
  return `'${text.replaceAll("'", `'\\''`).replaceAll("$", () => "$''")}'`;
}

function pathFromHome(launcher: string, env: LauncherCall["env"]): string | null {
  const home = `${findHome(env, "linux")?.replace(/\/+$/, "")}/`;
  return launcher.startsWith(home) ? launcher.slice(home.length).replace(/^\/+/, "") : null;
}

function hookCommand(call: LauncherCall): string {
  const { env, launcher, words, shell, isProject, useApprovedForm } = call;
  if (isProject) return `${PROJECT_LAUNCHER} ${words} project ${IGNORE_FAILURE}`;
  const fromHome = useApprovedForm ? null : pathFromHome(launcher, env);
  // A tilde is used because some hosts expand $HOME themselves.
  const [home, path] = [fromHome ? "~/" : "", shellQuote(fromHome ?? launcher)];
  // A host that runs no shell needs one, or a deleted program would be an error.
  return shell === "none"
    ? `/bin/sh -c '${home}"$0" "$@" ${IGNORE_FAILURE}' ${path} ${words}`
    : `${home}${path} ${words} ${IGNORE_FAILURE}`;
}

function launcherText(dataFolder: string, { program, runtime }: Deployed): string {
  const values: Record<string, string> = { DATA: dataFolder, PROGRAM: program, DENO: runtime };
  return Deno.readTextFileSync(`${program}/launcher.sh`)
    .replace(/@(DATA|PROGRAM|DENO)@/g, (_, name) => shellQuote(values[name]!));
}

function commandText({ program, runtime, flags, variables }: CommandScript): string {
  return `${COMMAND_HEADER}deno=${shellQuote(runtime)}
[ -x "$deno" ] || deno=deno
export ${variables.map((name) => `${name}=1`).join(" ")}
exec "$deno" ${flags} ${shellQuote(`${program}/cli/main.js`)} "$@"
`;
}

/** Linux and macOS. */
export const posixInstaller: Installer = {
  launcherPath: (dataFolder) => `${dataFolder}/hook`,
  checkLauncherPath(): void {},
  launcherText,
  pathFromHome,

  hookCommand,
  hookCommandForms: [new RegExp(`^${IN_SH}${QUOTED_LAUNCHER} ${ARGUMENTS}$`)],
  approvedLauncher: shellQuote,
  hostShell: (command) => ({ program: "/bin/sh", args: ["-c", command] }),

  runtimeCopy: { name: "deno", always: false },
  command: { name: "plain-speak", header: COMMAND_HEADER },
  commandText,
  pathAdvice: () => ({
    command: "~/.local/bin/plain-speak",
    addToPath: `add this line to your shell's profile:\n  export PATH="$HOME/.local/bin:$PATH"`,
  }),

  formerHomes: () => [],
  removeInUse: (path) => Promise.resolve(remove(path)),
};
