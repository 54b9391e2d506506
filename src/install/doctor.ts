import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { Problem, Registration, Scope } from "../hosts/registration.ts";
import { hostName } from "../hosts/resume.ts";
import { modifiedAt, openPrivate, remove, writeAll } from "../base/files.ts";
import { decisionsFile, sessionFiles } from "../store/layout.ts";
import { DAY_MS } from "../store/prune_due.ts";
import { readRecords } from "../store/read.ts";
import type { HostId } from "../transcript/model.ts";
import type { Decision } from "../turn/records.ts";
import { DIRECTIVE_OPENING } from "../turn/wording.ts";
import { allRegistrations, isPresent } from "./detect.ts";
import { hostVersion } from "./host_version.ts";
import { type Note, NOTE_SOURCES } from "./notes.ts";
import { callHook } from "./trial.ts";
import { readUserFile } from "../base/user_file.ts";

/** How one host stands. */
export interface HostReport {
  host: HostId;
  /** The version on `PATH`, if any feature depends on it. */
  version: string | null;
  /** The files that hold our entries. */
  registered: string[];
  /** `null` on a host that asks for no approval. */
  approved: boolean | null;
  runs: boolean;
  twice: boolean;
  lastFired: string | null;
}

/** All that `doctor` finds. */
export interface Report {
  hosts: HostReport[];
  settings: Record<string, { value: unknown; source: string }>;
  records: string;
  notes: Note[];
  problems: Problem[];
}

/** Whether the installed launcher answers a start with the directive, in a home of its own. */
async function launcherRuns(env: Env): Promise<boolean> {
  const home = Deno.makeTempDirSync({ prefix: "plain-speak-doctor-" });
  try {
    const payload = { hook_event_name: "SessionStart", session_id: "doctor", source: "startup" };
    const vars = { HOME: home, PATH: env.get("PATH") ?? "" };
    const printed = await callHook(env, { host: "claude-code", event: "start", payload, vars });
    return printed.includes(DIRECTIVE_OPENING);
  } catch {
    return false;
  } finally {
    remove(home);
  }
}

function recordProblems(root: string): Problem[] {
  try {
    using probe = openPrivate(`${root}/scratch/doctor`, { write: true });
    writeAll(probe, "probe");
    remove(`${root}/scratch/doctor`);
  } catch (error) {
    const cause = `records cannot be written in ${root} (${(error as Error).name})`;
    return [{ cause, fix: "free some disk space, or make that folder yours" }];
  }
  const failures = readRecords<Decision>(decisionsFile(root)).records
    .filter(({ reason, ts }) => reason === "hook-error" && Date.now() - Date.parse(ts) < DAY_MS);
  if (!failures.length) return [];
  const cause = `${failures.length} hook run(s) failed in the last day; latest: ${
    failures.at(-1)!.error
  }`;
  return [{ cause, fix: "see plain-speak log; if it goes on, run the setup again" }];
}

function lastFired(root: string, host: HostId): string | null {
  const latest = sessionFiles(root).filter((path) => path.startsWith(`${root}/sessions/${host}/`))
    .reduce((time, path) => Math.max(time, modifiedAt(path) ?? 0), 0);
  return latest ? new Date(latest).toISOString() : null;
}

async function examine(
  report: HostReport,
  registration: Registration,
  here: Scope,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  const install = `plain-speak install --host ${report.host}`;
  for (const scope of [{ ...here, project: null }, here]) {
    const file = registration.file(scope);
    if (!file || report.registered.includes(file)) continue;
    try {
      const text = readUserFile(file) ?? "";
      const events = registration.events(text);
      if (!events.length) continue;
      report.registered.push(file);
      report.twice ||= new Set(events).size < events.length;
      if (registration.add(text, scope) !== text) {
        const cause = `the entries in ${file} are repeated, incomplete or out of date`;
        problems.push({ cause, fix: `run ${install}${scope.project ? " --project" : ""}` });
      }
      if (registration.isApproved) {
        report.approved = report.approved !== false && await registration.isApproved(scope);
      }
    } catch (error) {
      problems.push({ cause: `${file}: ${(error as Error).message}`, fix: "correct that file" });
    }
  }
  const plugin = registration.hasPlugin?.(here) ?? false;
  if (plugin) report.registered.push("plugin");
  if (report.registered.length > 1) {
    report.twice = true;
    const fix = `run plain-speak uninstall --host ${report.host}${plugin ? "" : " --project"}`;
    problems.push({ cause: "registered twice, which is safe but slower", fix });
  }
  if (!report.registered.length) problems.push({ cause: "not registered", fix: `run ${install}` });
  if (report.approved === false) {
    problems.push({ cause: "the hooks are not approved yet", fix: registration.nextStep! });
  }
  return [...problems, ...registration.diagnose?.(here) ?? []];
}

/** Examines the program, each host that is on this machine, the settings and the records. */
export async function diagnose(env: Env, cwd: string): Promise<Report> {
  const root = stateDir(env);
  const runs = await launcherRuns(env);
  const problems: Problem[] = runs ? [] : [{
    cause: "the hooks do not run: the program or Deno is missing",
    fix: "run plain-speak install, or deno task setup in a checkout",
  }];
  const hosts: HostReport[] = [];
  for (const { host, registration } of allRegistrations()) {
    const fired = lastFired(root, host);
    const report = {
      host,
      version: null,
      registered: [],
      approved: null,
      runs,
      twice: false,
      lastFired: fired,
    };
    const found = await examine(report, registration, { env, project: cwd });
    if (!report.registered.length && !isPresent(registration, env)) continue;
    const version = await hostVersion(registration, env);
    hosts.push({ ...report, version, runs: runs && report.registered.length > 0 });
    problems.push(
      ...found.map(({ cause, fix }) => ({ cause: `${hostName(host)}: ${cause}`, fix })),
    );
  }
  const loaded = await loadSettings(env, cwd);
  for (const cause of loaded.problems) {
    const idle = cause === loaded.broken;
    problems.push({
      cause,
      fix: idle ? "edit that file; the hooks are idle until then" : "edit that file",
    });
  }
  const sources: Record<string, string> = loaded.sources;
  const settings = Object.fromEntries(
    Object.entries(loaded.settings)
      .map(([key, value]) => [key, { value, source: sources[key] ?? "default" }]),
  );
  const examined = { env, cwd, hosts: hosts.filter(({ registered }) => registered.length) };
  const notes = (await Promise.all(NOTE_SOURCES.map((source) => source(examined)))).flat();
  for (const { topic, text, fix } of notes) {
    if (fix) problems.push({ cause: `${topic}: ${text}`, fix });
  }
  return {
    hosts,
    settings,
    records: root,
    notes,
    problems: [...problems, ...recordProblems(root)],
  };
}
