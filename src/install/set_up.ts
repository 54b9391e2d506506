// Brings each host's settings file and plugin folder up to date, and says what was done.

import type { Scope } from "../hosts/registration.ts";
import { hostName } from "../transcript/model.ts";
import { ourPluginFolder, updatePluginFolder } from "./plugin_folder.ts";
import {
  flagsFor,
  holdsOurEntries,
  installedTargets,
  register,
  type Target,
  unregister,
} from "./register.ts";

/** How one install is carried out and reported. */
interface Run {
  dryRun: boolean;
  print(line: string): void;
  /** Makes a change to a file, or says why it was left alone. Returns whether it was made. */
  attempt(file: string, change: () => void, ifUnwritable?: string): boolean;
}

function byHand(target: Target): string {
  const command = `plain-speak install --print ${flagsFor(target).join(" ")}`;
  return `Put the entries in at its source; this prints them: ${command}`;
}

function installPlugin(target: Target, { dryRun, print, attempt }: Run): boolean {
  const { plugin } = target.registration;
  if (!plugin) return true;
  const folder = plugin.path(target.file);
  return attempt(folder, () => {
    if (!updatePluginFolder(target, dryRun)) return;
    print(`  ${dryRun ? "Would write" : "Wrote"} its plugin folder, ${folder}`);
    if (!dryRun) print(`  In any session that is already open, ${plugin.reload}.`);
  });
}

function installEntries(target: Target, { dryRun, print, attempt }: Run): boolean {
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
      print(`  Still to do: ${fix}, since ${cause}.`);
    }
  }, byHand(target));
}

/** Updates what an earlier install left in another profile or project, as it runs this program too. */
function refresh(earlier: Target, run: Run): boolean {
  const { dryRun, print, attempt } = run;
  const { host, scope, file } = earlier;
  const isDone = attempt(file, () => {
    if (!register(earlier, dryRun)) return;
    print(`${hostName(host)}: ${dryRun ? "would update the hooks" : "hooks updated"} in ${file}`);
  }, byHand(earlier));
  // No new file appears in a project unasked.
  const wantsPlugin = !scope.project || ourPluginFolder(earlier) !== null;
  return isDone && (!wantsPlugin || installPlugin(earlier, run));
}

/** Takes our entries out of a project's file that is no longer the one for them. */
function retire(earlier: Target, { dryRun, print, attempt }: Run): boolean {
  return attempt(earlier.file, () => {
    if (!dryRun) unregister(earlier);
    const done = dryRun ? "would move the hooks" : "hooks moved";
    print(`${hostName(earlier.host)}: ${done} out of ${earlier.file}, which git ignores`);
  });
}

/** Sets up the chosen files, then updates those of earlier installs. Returns whether all went well. */
export function installAll(chosen: Target[], { env, project }: Scope, run: Run): boolean {
  const others = installedTargets(env)
    .filter((earlier) => chosen.every(({ file }) => file !== earlier.file))
    .filter(holdsOurEntries);
  const replacedBy = ({ host }: Target): Target[] =>
    others.filter((earlier) =>
      project && earlier.scope.project === project && earlier.host === host
    );
  const results = chosen.map((target) =>
    installEntries(target, run) &&
    replacedBy(target).every((earlier) => retire(earlier, run)) &&
    installPlugin(target, run)
  );
  const replaced = chosen.flatMap(replacedBy);
  const rest = others.filter((earlier) => !replaced.includes(earlier));
  return [...results, ...rest.map((earlier) => refresh(earlier, run))].every(Boolean);
}
