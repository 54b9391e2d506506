// Brings each host's settings file and plugin folder up to date, and says what was done.

import type { Scope } from "../hosts/registration.ts";
import { hostName } from "../transcript/model.ts";
import { ourPluginFolder, updatePluginFolder } from "./plugin_folder.ts";
import { holdsOurEntries, register, unregister } from "./register.ts";
import { flagsFor, installedTargets, type Target } from "./target.ts";

/** How one install is carried out and reported. */
interface InstallOptions {
  dryRun: boolean;
  print(line: string): void;
  /** Makes a change to a file, or says why it was left alone. Returns whether it was made. */
  attempt(file: string, change: () => void, ifUnwritable?: string): boolean;
}

function manualFix(target: Target): string {
  const command = `plain-speak install --print ${flagsFor(target).join(" ")}`;
  return `Add the entries to the source of that file. This command prints them: ${command}`;
}

function installPlugin(target: Target, { dryRun, print, attempt }: InstallOptions): boolean {
  const { plugin } = target.registration;
  if (!plugin) return true;
  const folder = plugin.path(target.file);
  return attempt(folder, () => {
    if (!updatePluginFolder(target, dryRun)) return;
    print(`  ${dryRun ? "Would write" : "Wrote"} its plugin folder, ${folder}`);
    if (!dryRun) print(`  In any session that is already open, ${plugin.reload}.`);
  });
}

function installEntries(target: Target, { dryRun, print, attempt }: InstallOptions): boolean {
  const { host, registration, scope, file } = target;
  return attempt(file, () => {
    const wasThere = holdsOurEntries(target);
    const changed = register(target, dryRun);
    const [would, did] = wasThere
      ? ["update the hooks in", "updated in"]
      : ["add the hooks to", "added to"];
    const done = dryRun ? `would ${would}` : `hooks ${did}`;
    print(`${hostName(host)}: ${changed ? done : "already set up in"} ${file}`);
    if (changed && registration.nextStep) print(`  Still to do: ${registration.nextStep}`);
    for (const { cause, fix } of registration.diagnose?.(scope) ?? []) {
      print(`  Still to do: ${fix}, because ${cause}.`);
    }
  }, manualFix(target));
}

/** Updates an earlier install in another profile or project, which now runs this program too. */
function refresh(earlier: Target, options: InstallOptions): boolean {
  const { dryRun, print, attempt } = options;
  const { host, scope, file } = earlier;
  const isDone = attempt(file, () => {
    if (!register(earlier, dryRun)) return;
    print(`${hostName(host)}: ${dryRun ? "would update the hooks" : "hooks updated"} in ${file}`);
  }, manualFix(earlier));
  // An upgrade does not add files to a project.
  const wantsPlugin = !scope.project || ourPluginFolder(earlier) !== null;
  return isDone && (!wantsPlugin || installPlugin(earlier, options));
}

/** Takes our entries out of the project file that release 0.1.0 used. */
function removeFromOldFile(earlier: Target, { dryRun, print, attempt }: InstallOptions): boolean {
  return attempt(earlier.file, () => {
    if (!dryRun) unregister(earlier);
    const done = dryRun ? "would move the hooks" : "hooks moved";
    print(`${hostName(earlier.host)}: ${done} out of ${earlier.file}, which git ignores`);
  });
}

/** Sets up the chosen files, then updates those of earlier installs. Returns whether all went well. */
export function installAll(
  chosen: Target[],
  { env, project }: Scope,
  options: InstallOptions,
): boolean {
  const others = installedTargets(env)
    .filter((earlier) => chosen.every(({ file }) => file !== earlier.file))
    .filter(holdsOurEntries);
  const replacedBy = ({ host }: Target): Target[] =>
    others.filter((earlier) =>
      project && earlier.scope.project === project && earlier.host === host
    );
  const results = chosen.map((target) =>
    installEntries(target, options) &&
    replacedBy(target).every((earlier) => removeFromOldFile(earlier, options)) &&
    installPlugin(target, options)
  );
  const replaced = chosen.flatMap(replacedBy);
  const rest = others.filter((earlier) => !replaced.includes(earlier));
  return [...results, ...rest.map((earlier) => refresh(earlier, options))].every(Boolean);
}
