import { openPrivate, remove, writeAll } from "../base/files.ts";
import { DAY_MS } from "../base/time.ts";
import { counted } from "../base/words.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { type LoadedSettings, withoutSecrets } from "../config/resolve.ts";
import type { Problem } from "../hosts/registration.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import { hostName } from "../transcript/model.ts";
import { decisionsSince } from "../store/log.ts";
import { alertingNotes } from "./alerting.ts";
import { answeringNotes } from "./answering.ts";
import { allRegistrations } from "./detect.ts";
import { examineHost, type HostReport } from "./examine_host.ts";
import type { Examined, Note } from "./notes.ts";
import { programRuns } from "./trial.ts";

/** The findings of `doctor`. */
export interface DoctorReport {
  hosts: HostReport[];
  settings: Record<string, { value: unknown; source: string }>;
  records: string;
  notes: Note[];
  problems: Problem[];
}

const NO_PROGRAM: Problem = {
  cause: "Plain Speak cannot start, because its program or Deno is missing",
  fix: "run plain-speak install, or run deno task setup in the folder that you downloaded",
};

function withTopic(topic: string, problems: Problem[]): Problem[] {
  return problems.map(({ cause, fix }) => ({ cause: `${topic}: ${cause}`, fix }));
}

function drawingNotes({ env, cwd, hosts }: Examined): Note[] {
  return hosts.flatMap(({ host, version }) => {
    const status = REGISTRATIONS[host].drawing?.(env, cwd, version);
    return status ? [{ topic: "Drawing", text: `In ${hostName(host)}, ${status}` }] : [];
  });
}

/** Each source of notes, in the order of the report. */
const NOTE_SOURCES = [drawingNotes, answeringNotes, alertingNotes];

function recordProblems(root: string): Problem[] {
  try {
    using probe = openPrivate(`${root}/scratch/doctor`, { write: true });
    writeAll(probe, "probe");
    remove(`${root}/scratch/doctor`);
  } catch (error) {
    const cause = `records cannot be written in ${root} (${(error as Error).name})`;
    return [{ cause, fix: "free some disk space, or give your user permission to write there" }];
  }
  const failures = decisionsSince(root, Date.now() - DAY_MS)
    .filter(({ reason }) => reason === "hook-error").toArray();
  const latest = failures.at(-1);
  if (!latest) return [];
  const runs = counted(failures.length, "hook run");
  return [{
    cause: `${runs} failed in the last day; latest: ${latest.error}`,
    fix: "run plain-speak log for details. If it continues, run plain-speak install",
  }];
}

function settingsProblems({ problems, broken }: LoadedSettings): Problem[] {
  return problems.map((cause) => ({
    cause,
    fix: cause === broken
      ? "correct that file. Plain Speak is off until you do"
      : "correct that file",
  }));
}

function settingsReport({ settings, sources }: LoadedSettings): DoctorReport["settings"] {
  return Object.fromEntries(
    Object.entries(withoutSecrets(settings))
      .map(([key, value]) => [key, { value, source: sources[key] ?? "default" }]),
  );
}

/** Examines the program, each host that is on this machine, the settings and the records. */
export async function diagnose(env: Env, cwd: string, project = cwd): Promise<DoctorReport> {
  const records = stateDir(env);
  const runs = await programRuns(env);
  const here = { env, project };
  const all = await Promise.all(allRegistrations().map((host) => examineHost(host, here, runs)));
  const found = all.filter((host) => host !== null);
  const hosts = found.map(({ report }) => report);
  const loaded = await loadSettings(env, cwd);
  const examined = { env, cwd, hosts: hosts.filter(({ registered }) => registered.length) };
  const notes = (await Promise.all(NOTE_SOURCES.map((source) => source(examined)))).flat();
  const problems = [
    ...runs ? [] : [NO_PROGRAM],
    ...found.flatMap(({ report, problems }) => withTopic(hostName(report.host), problems)),
    ...settingsProblems(loaded),
    ...notes.flatMap(({ topic, text, fix }) => fix ? withTopic(topic, [{ cause: text, fix }]) : []),
    ...recordProblems(records),
  ];
  return { hosts, settings: settingsReport(loaded), records, notes, problems };
}
