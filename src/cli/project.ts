import { dirname, join, sep } from "node:path";
import { realPath, tryStat } from "../base/files.ts";
import { homeDir } from "../config/paths.ts";
import { UsageError } from "./command.ts";

/** What `--project` means: the root of the current repository, or outside one the current folder. */
export function projectFolder(): string {
  const home = `${realPath(homeDir(Deno.env))}${sep}`;
  const containsHome = (dir: string): boolean => home.startsWith(join(dir, sep));
  if (containsHome(Deno.cwd())) {
    throw new UsageError(
      "This folder is not a project. Go to your project's folder, or leave out --project",
    );
  }
  for (let dir = Deno.cwd(); !containsHome(dir) && dirname(dir) !== dir; dir = dirname(dir)) {
    if (tryStat(`${dir}/.git`)) return dir;
  }
  return Deno.cwd();
}
