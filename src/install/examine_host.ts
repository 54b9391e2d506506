// What `doctor` finds out about one host.

import { basename, dirname } from "node:path";
import { modifiedAt, realPath, tryStat } from "../base/files.ts";
import { readUserFile } from "../base/user_file.ts";
import { isOlder } from "../base/version.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Problem, Registration, Scope } from "../hosts/registration.ts";
import { READERS } from "../hosts/readers.ts";
import { platform } from "../platform/mod.ts";
import type { PastedCommand } from "../platform/types.ts";
import { MISSED_TURNS, unreadableHosts } from "../store/missed_replies.ts";
import { sessionFiles } from "../store/layout.ts";
import type { HostId } from "../transcript/model.ts";
import { hostVersion, isPresent } from "./detect.ts";
import { stalePluginFiles } from "./plugin_folder.ts";
import { allReceipts } from "./receipts.ts";
import { flagsFor, type Target } from "./target.ts";
import { commandProblems } from "./trial.ts";

/** One host's part of the report. */
export interface HostReport {
  host: HostId;
  /** The version on `PATH`, if a feature or a problem depends on it. */
  version: string | null;
  /** The files that hold our entries. */
  registered: string[];
  /** `null` on a host that asks for no approval. */
  approved: boolean | null;
  runs: boolean;
  /** Whether the hooks are registered twice. A user's and a project's together do not count. */
  twice: boolean;
  lastFired: string | null;
}

type Variable = PastedCommand["variable"];

/** A settings file to examine. */
interface SettingsFile extends Target {
  /** The command that sets it up. */
  install: string;
  isOtherProfile: boolean;
}

/** What was found in one settings file. */
interface Finding {
  target: SettingsFile;
  events: string[];
  approved: boolean | null;
  problems: Problem[];
}

function lastFired(root: string, host: HostId): string | null {
  const latest = sessionFiles(root).filter((path) => path.startsWith(`${root}/sessions/${host}/`))
    .reduce((time, path) => Math.max(time, modifiedAt(path) ?? 0), 0);
  return latest ? new Date(latest).toISOString() : null;
}

/** The settings files of the user, the project and each other profile, without repeats. */
function settingsFilesOf(
  host: HostId,
  registration: Registration,
  { env, project }: Scope,
): SettingsFile[] {
  const targets = new Map<string, SettingsFile>();
  function add(scope: Scope, file = registration.file(scope), variable?: Variable): void {
    if (!file) return;
    // Profiles that share one file through a link still have a plugin folder each.
    const key = `${realPath(dirname(file))}/${basename(file)}`;
    if (targets.has(key)) return;
    const words = ["plain-speak", "install", ...flagsFor({ host, scope })];
    const install = platform.formatCommand({ words, variable });
    targets.set(key, {
      host,
      registration,
      scope,
      file,
      install,
      isOtherProfile: Boolean(variable),
    });
  }
  add({ env, project: null });
  add({ env, project });
  const receipts = allReceipts(env).filter((receipt) => receipt.host === host);
  for (const { file } of receipts.filter((receipt) => receipt.project === project)) {
    add({ env, project }, file);
  }
  const { profiles } = registration;
  if (!profiles) return [...targets.values()];
  const installed = receipts.filter((receipt) => !receipt.project).map(({ file }) => dirname(file));
  for (const folder of [...installed, ...profiles.find?.(env) ?? []].filter(tryStat)) {
    const theirs: Env = { get: (name) => name === profiles.variable ? folder : env.get(name) };
    add({ env: theirs, project: null }, undefined, { name: profiles.variable, value: folder });
  }
  return [...targets.values()];
}

function pluginProblems(target: SettingsFile): Problem[] {
  const folder = target.registration.plugin?.path(target.file);
  const fix = `run ${target.install}`;
  try {
    const stale = stalePluginFiles(target);
    return stale.length ? [{ cause: `${folder} is missing or out of date`, fix }] : [];
  } catch (error) {
    return [{ cause: `${folder}: ${(error as Error).message}`, fix: `after that, ${fix}` }];
  }
}

async function examineFile(target: SettingsFile): Promise<Finding> {
  const { registration, scope, file, install } = target;
  const finding: Finding = { target, events: [], approved: null, problems: [] };
  try {
    const text = readUserFile(file) ?? "";
    finding.events = registration.events(text);
    if (!finding.events.length) return finding;
    if (registration.add(text, scope) === text) finding.problems.push(...pluginProblems(target));
    else {
      const cause = `the entries in ${file} are repeated, incomplete or out of date`;
      finding.problems.push({ cause, fix: `run ${install}` });
    }
    finding.approved = await registration.isApproved?.(scope) ?? null;
  } catch (error) {
    const cause = `${file}: ${(error as Error).message}`;
    finding.problems.push({ cause, fix: "correct that file" });
  }
  return finding;
}

function profileProblems({ target, events }: Finding): Problem[] {
  const { registration, scope, file, install } = target;
  const where = `in the profile ${dirname(file)}`;
  if (!events.length && !registration.hasPlugin?.(scope)) {
    return [{ cause: `not set up ${where}`, fix: `run ${install}` }];
  }
  return (registration.diagnose?.(scope) ?? [])
    .map(({ cause, fix }) => ({ cause: `${where}, ${cause}`, fix }));
}

function versionProblems({ needs = [] }: Registration, version: string | null): Problem[] {
  const unmet = needs.filter(({ since }) => version && isOlder(version, since));
  return unmet.map(({ feature }) => ({
    cause: `version ${version}, on your PATH, is too old for ${feature}`,
    fix: "update it",
  }));
}

function unreadableProblem(host: HostId, version: string | null): Problem {
  const tested = READERS[host].newestTested;
  const installed = version ? `Version ${version} is installed` : "Its version is unknown";
  const newest = tested ? `the newest one tested is ${tested}` : "no version has been tested";
  const otherwise = tested && tested !== version ? `, or install its version ${tested}` : "";
  return {
    cause: `its last ${MISSED_TURNS} replies could not be read, so they have no cards. ` +
      `${installed}, and ${newest}`,
    fix: `update Plain Speak${otherwise}. This message goes when a reply is read again`,
  };
}

/** Examines one host; `null` if it is not on this machine. `runs`: whether our program starts. */
export async function examineHost(
  { host, registration }: Pick<Target, "host" | "registration">,
  here: Scope,
  runs: boolean,
): Promise<{ report: HostReport; problems: Problem[] } | null> {
  const isUnreadable = unreadableHosts(stateDir(here.env), Date.now()).includes(host);
  // Starting a host takes seconds, so its version is asked only when it matters.
  const needsVersion = registration.needs || isUnreadable;
  const version = needsVersion ? await hostVersion(registration, here.env) : null;
  const findings = await Promise.all(settingsFilesOf(host, registration, here).map(examineFile));
  const withEntries = findings.filter(({ events }) => events.length);
  const hasPlugin = registration.hasPlugin?.(here) ?? false;
  const registered = [
    ...withEntries.map(({ target }) => target.file),
    ...hasPlugin ? ["plugin"] : [],
  ];
  if (!registered.length && !isPresent(registration, here.env)) return null;

  const problems = findings.flatMap((finding) => finding.problems);
  for (const { target } of runs ? withEntries.filter(({ problems }) => !problems.length) : []) {
    problems.push(...await commandProblems(target, target.install));
  }
  const own = findings[0]!;
  const hasOwnTwice = own.events.length > 0 && registration.hasPlugin?.(own.target.scope) === true;
  if (hasOwnTwice) {
    const fix = "remove the marketplace plugin, which you no longer need";
    problems.push({ cause: "set up twice, which is safe but slower", fix });
  }
  if (!hasPlugin && withEntries.every(({ target }) => target.isOtherProfile)) {
    problems.push({ cause: "not set up", fix: `run ${own.target.install}` });
  }
  const approvals = findings.flatMap(({ approved }) => approved ?? []);
  if (approvals.includes(false)) {
    problems.push({ cause: "the hooks are not approved yet", fix: registration.nextStep! });
  }
  problems.push(
    ...registration.diagnose?.(here) ?? [],
    ...findings.filter(({ target }) => target.isOtherProfile).flatMap(profileProblems),
    ...versionProblems(registration, version),
    ...isUnreadable ? [unreadableProblem(host, version)] : [],
  );
  const report = {
    host,
    version,
    registered,
    approved: approvals.length ? !approvals.includes(false) : null,
    runs: runs && registered.length > 0,
    twice: hasOwnTwice || findings.some(({ events }) => new Set(events).size < events.length),
    lastFired: lastFired(stateDir(here.env), host),
  };
  return { report, problems };
}
