// The lines that other parts of the program add to `doctor`.

import type { Env } from "../config/paths.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import { type HostId, hostName } from "../transcript/model.ts";
import { alertingNotes } from "./alerting.ts";
import { answeringNotes } from "./answering.ts";

/** One line of the report. With a `fix` it is also a problem, and `doctor` exits 1. */
export interface Note {
  /** What it is about, in a word or two: "Answering". */
  topic: string;
  text: string;
  fix?: string;
}

/** Where `doctor` is run, and what it has found so far. */
export interface Examined {
  env: Env;
  cwd: string;
  /** The hosts that have our hooks, each with the version on `PATH` if that is known. */
  hosts: { host: HostId; version: string | null }[];
}

function drawingNotes({ env, cwd, hosts }: Examined): Note[] {
  return hosts.flatMap(({ host, version }) => {
    const status = REGISTRATIONS[host].drawing?.(env, cwd, version);
    return status ? [{ topic: "Drawing", text: `In ${hostName(host)}, ${status}` }] : [];
  });
}

/** Each source of lines, in the order of the report. */
export const NOTE_SOURCES: ((examined: Examined) => Note[] | Promise<Note[]>)[] = [
  drawingNotes,
  answeringNotes,
  alertingNotes,
];
