// The command that hosts run on Windows, where the launcher is a batch file.

import { win32 } from "node:path";
import { tryStat } from "../../base/files.ts";
import { cmdPath } from "../windows_shell.ts";
import type { Installer, LauncherCall, WindowsShell } from "./types.ts";

/** The launcher in a project's entry, where it is started directly. */
const PROJECT_LAUNCHER = "~/.local/share/plain-speak/hook.cmd";

/**
 * The profile folder in a project's entry. `~` is a network drive on some companies' machines.
 * Bash fills in only the first variable of `both`, and PowerShell only the second.
 */
const PROFILE = { powershell: "${env:USERPROFILE}", both: "${USERPROFILE}${env:USERPROFILE}" };

/** The trap hides PowerShell's error for a deleted program. Bash exits before it gets there. */
const IGNORE_FAILURE = "; exit 0; trap { continue }";

/** `/d /c` for both shells. Git Bash turns `/d` into a path unless its slash is doubled. */
const SHARED_SWITCHES = '"${BASH:+/}/d" "${BASH:+/}/c"';

/** What cmd.exe misreads in any path: a network root, or a pair of percent signs. */
const ALWAYS_MISREAD = /^\/\/|%.*%/;

/** What it also misreads in a path with no space, which shells pass on without quotes. */
function misreadUnquoted(path: string): string | undefined {
  return path.includes(" ") ? undefined : path.match(/[&^(),;=]/)?.[0];
}

/** Throws if cmd.exe, which runs every batch file, would misread a path. */
export function checkBatchPath(path: string, shell: WindowsShell = "cmd"): void {
  const canQuote = shell !== "git-bash" && shell !== "none";
  const fault = path.match(ALWAYS_MISREAD)?.[0] ?? (canQuote ? undefined : misreadUnquoted(path));
  if (!fault) return;
  throw new Error(
    `Windows cannot start ${path} because its path contains "${fault}". ` +
      "Set XDG_DATA_HOME to a local folder with a plain name",
  );
}

/**
 * Quotes a path as a command for both PowerShell and Bash. The root stays outside the quotes, or
 * PowerShell would read a string instead of a command.
 */
function quoteForBoth(path: string): string {
  const root = path.slice(0, path.indexOf("/") + 1);
  const rest = path.slice(root.length)
    // PowerShell treats curly quotes as straight ones.
    .replace(/['\u2018-\u201b]+/g, `'"$&"'`)
    // Some hosts expand $NAME in their settings before any shell sees the quotes.
    .replaceAll("$", () => `$'""'`);
  return `${root}'${rest}'`;
}

/** The launcher as a command of its own, which is how release 0.2.0 wrote every entry. */
export function directLauncher(launcher: string, isProject: boolean): string {
  return isProject ? PROJECT_LAUNCHER : quoteForBoth(launcher);
}

function ifExists(path: string, words: string): string {
  const quoted = `"${path.replaceAll("/", "\\")}"`;
  return `if exist ${quoted} ${quoted} ${words}`;
}

/**
 * A shell that starts a batch file also runs the user's AutoRun command, whose output would corrupt
 * the hook's JSON. So wherever the path can be passed on safely, the command starts `cmd.exe /d`.
 */
export function hookCommand(call: LauncherCall): string {
  const { env, launcher, shell, isProject, useApprovedForm } = call;
  checkBatchPath(launcher, shell);
  if (shell === "cmd") return ifExists(launcher, call.words);
  if (shell === "none") return `"${cmdPath(env)}" /d /c ${ifExists(launcher, call.words)}`;
  if (isProject && env.get("XDG_DATA_HOME")) {
    throw new Error("on Windows, a project's hooks do not work with XDG_DATA_HOME set");
  }
  const words = isProject ? `${call.words} project` : call.words;
  const isExpanded = !isProject && /[$`\u201c-\u201e]/.test(launcher);
  if (useApprovedForm || isExpanded || misreadUnquoted(launcher)) {
    return `${directLauncher(launcher, isProject)} ${words}${IGNORE_FAILURE}`;
  }
  const [switches, profile] = shell === "git-bash"
    ? [SHARED_SWITCHES, PROFILE.both]
    : ["/d /c", PROFILE.powershell];
  const [cmd, path] = isProject
    ? ["cmd.exe", profile + PROJECT_LAUNCHER.slice(1)]
    : [cmdPath(env).replaceAll("\\", "/"), launcher];
  return `${cmd} ${switches} ${ifExists(path, words)}${IGNORE_FAILURE}`;
}

const PROJECT = /~\/\.local\/share\/plain-speak\/hook\.cmd/.source;
const DIRECT = /([A-Za-z]:)?\/'([^']|'"['\u2018-\u201b]*"')*\/plain-speak\/hook\.cmd'/.source;
const CMD =
  /(?:"[^"]*\\cmd\.exe"|(?:[^\s;]*\/)?cmd\.exe) (?:\/d \/c|"\$\{BASH\S+ "\$\{BASH\S+) /.source;
const IF_EXISTS = /if exist ("[^"]*\\plain-speak\\hook\.cmd") \1/.source;
const WORDS = /[a-z-]+ [a-z]+( project)?/.source;
const ENDING = /; exit 0; trap \{ continue \}/.source;

/** Matches each form that {@linkcode hookCommand} writes. */
export const hookCommandForms: RegExp[] = [
  new RegExp(`^(${PROJECT}|${DIRECT}) ${WORDS}${ENDING}$`),
  new RegExp(`^(?:${CMD})?${IF_EXISTS} ${WORDS}(${ENDING})?$`),
];

/** Runs a command the way its host does. A host that finds no Git Bash uses PowerShell. */
export const hostShell: Installer["hostShell"] = (command, { shell, env, find }) => {
  if (shell === "cmd" || shell === "none") {
    const args = ["/d", "/s", "/c", `"${command}"`];
    return { program: cmdPath(env), args, windowsRawArguments: true };
  }
  const git = find("git");
  const bash = [env.get("CLAUDE_CODE_GIT_BASH_PATH"), git && win32.join(git, "../../bin/bash.exe")]
    .find((path) => path && tryStat(path));
  if (shell === "git-bash" && bash) return { program: bash, args: ["-c", command] };
  const [newer, builtIn] = [find("pwsh"), find("powershell")];
  return shell === "powershell-with-profile"
    ? { program: builtIn ?? newer ?? "powershell", args: ["-Command", command] }
    : { program: newer ?? builtIn ?? "powershell", args: ["-NoProfile", "-Command", command] };
};
