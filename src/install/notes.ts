// The lines that other parts of the program add to `doctor`.

import type { Env } from "../config/paths.ts";
import type { HostId } from "../transcript/model.ts";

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
