// The command line that hosts run on Windows, where the launcher is a batch file.

import { dataDir, type Env } from "../../../config/paths.ts";
import type { Scope } from "../../registration.ts";

/** What a host on Windows gives a hook's command to. With `none`, it splits the words itself. */
export type WindowsShell = "powershell" | "git-bash" | "cmd" | "none";

const PORTABLE_LAUNCHER = "~/.local/share/plain-speak/hook.cmd";
/** The trap hides PowerShell's complaint about a deleted program. Bash never gets that far. */
const WHATEVER_HAPPENS = "; exit 0; trap { continue }";

/** The Windows launcher, with forward slashes. */
export function batchLauncherPath(env: Env): string {
  return `${dataDir(env)}/hook.cmd`.replace(/(?<!^)[\\/]+/g, "/").replace(/^\\/, "/");
}

/** The command interpreter, by its full path: Windows would look in the project's folder first. */
export function cmdPath(env: Env): string {
  return `${env.get("SystemRoot") || "C:\\Windows"}\\System32\\cmd.exe`;
}

/** Refuses a path that cmd.exe, which ends up running every batch file, would misread. */
export function checkBatchPath(path: string, shell: WindowsShell): void {
  // These two pass a path on in quotes only if it has a space.
  const isBare = (shell === "git-bash" || shell === "none") && !path.includes(" ");
  const fault = path.match(isBare ? /^\/\/|%.*%|[&^(),;=]/ : /^\/\/|%.*%/)?.[0];
  if (!fault) return;
  throw new Error(
    `Windows cannot start ${path} because of the "${fault}"; ` +
      "set XDG_DATA_HOME to a local folder with a plain name",
  );
}

/**
 * A path as a command that PowerShell and Bash read alike, since one host may use either, and
 * others run its entries too. The root stays outside the quotes, or PowerShell would see a string.
 */
function quoteForBoth(path: string): string {
  const root = path.slice(0, path.indexOf("/") + 1);
  const rest = path.slice(root.length)
    // PowerShell takes curly quotes for straight ones.
    .replace(/['\u2018-\u201b]+/g, `'"$&"'`)
    // Some hosts fill in $NAME in their settings before any shell sees the quotes.
    .replaceAll("$", () => `$'""'`);
  return `${root}'${rest}'`;
}

/** The command that gives the launcher these words. It succeeds with the program deleted. */
export function windowsCommand(
  words: string,
  { env, project, shell }: Scope & { shell: WindowsShell },
): string {
  const path = batchLauncherPath(env);
  checkBatchPath(path, shell);
  if (shell === "cmd" || shell === "none") {
    const quoted = `"${path.replaceAll("/", "\\")}"`;
    const call = `if exist ${quoted} ${quoted} ${words}`;
    return shell === "cmd" ? call : `"${cmdPath(env)}" /d /c ${call}`;
  }
  if (!project) return `${quoteForBoth(path)} ${words}${WHATEVER_HAPPENS}`;
  if (env.get("XDG_DATA_HOME")) {
    throw new Error("on Windows a project's hooks cannot follow XDG_DATA_HOME; unset it");
  }
  return `${PORTABLE_LAUNCHER} ${words} project${WHATEVER_HAPPENS}`;
}

/** Each form that {@linkcode windowsCommand} writes, whole. */
export function windowsForms(): RegExp[] {
  const portable = /~\/\.local\/share\/plain-speak\/hook\.cmd/.source;
  const own = /([A-Za-z]:)?\/'([^']|'"['\u2018-\u201b]*"')*\/plain-speak\/hook\.cmd'/.source;
  const ending = /( project)?; exit 0; trap \{ continue \}/.source;
  return [
    new RegExp(`^(${portable}|${own}) [a-z-]+ [a-z]+${ending}$`),
    /^("[^"]*\\cmd\.exe" \/d \/c )?if exist ("[^"]*\\plain-speak\\hook\.cmd") \2 [a-z-]+ [a-z]+$/,
  ];
}
