import { dirname, join, sep } from "node:path";
import { realPath, tryStat } from "../base/files.ts";
import { homeDir } from "../config/paths.ts";
import { UsageError } from "./command.ts";

function containsHome(folder: string): boolean {
  return `${realPath(homeDir(Deno.env))}${sep}`.startsWith(join(folder, sep));
}

/** The root of the current repository, or the current folder if it is in none. */
export function repositoryRoot(): string {
  for (let dir = Deno.cwd(); !containsHome(dir) && dirname(dir) !== dir; dir = dirname(dir)) {
    if (tryStat(`${dir}/.git`)) return dir;
  }
  return Deno.cwd();
}

/** The folder that `--project` means. It refuses the home folder and the folders above it. */
export function projectFolder(): string {
  if (!containsHome(Deno.cwd())) return repositoryRoot();
  throw new UsageError(
    "This folder is not a project. Go to your project's folder, or leave out --project",
  );
}
