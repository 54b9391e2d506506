// The entry points that the launchers start, and how Deno is run for them. launcher.sh and
// launcher.cmd are templates that both take these values.

import { RUN_FLAGS } from "../base/run_flags.ts";

/** A program that a launcher starts. It is built from `hooks/NAME.ts` into `NAME/NAME.js`. */
interface EntryPoint {
  /** Whether it handles the launcher event of the same name. `turn` handles all other events. */
  isEvent: boolean;
  /** Whether it can write only the records, and can neither use the network nor start programs. */
  isConfined: boolean;
}

/** Every entry point, by name. */
export const ENTRY_POINTS: Record<string, EntryPoint> = {
  turn: { isEvent: false, isConfined: true },
  display: { isEvent: true, isConfined: true },
  upkeep: { isEvent: false, isConfined: true },
  // It checks whether processes are running, which Deno allows only with every permission.
  buttons: { isEvent: true, isConfined: false },
  alerts: { isEvent: false, isConfined: false },
};

/**
 * Variables that are set to 1. Without the last one, Deno links itself into its cache as `node`,
 * and Windows then refuses to delete the cache.
 */
export const DENO_VARIABLES = [
  "DENO_NO_UPDATE_CHECK",
  "DENO_NO_PACKAGE_JSON",
  "DENO_DISABLE_NODE_SHIM",
];

function namesOf(test: (entry: EntryPoint) => boolean): string {
  return Object.keys(ENTRY_POINTS).filter((name) => test(ENTRY_POINTS[name]!)).join(" ");
}

/** The value of each `@NAME@` that the two launchers share. */
export const LAUNCHER_VALUES: Record<string, string> = {
  EVENT_ENTRIES: namesOf(({ isEvent }) => isEvent),
  UNCONFINED_ENTRIES: namesOf(({ isConfined }) => !isConfined),
  RUN_FLAGS,
  CONFINED_FLAGS: "--no-prompt --allow-read --allow-env",
  WRITE_FLAG: "--allow-write",
  UNCONFINED_FLAGS: "--allow-all",
  // With --no-lazy, Deno caches every function compiled. A hook is too short to gain from V8's
  // threads or its machine code.
  V8_FLAGS: "--v8-flags=--no-lazy,--single-threaded,--no-sparkplug,--regexp-tier-up-ticks=100",
  SET_VARIABLES: DENO_VARIABLES.join(" "),
  // The user's own values for these would change how the hook runs.
  UNSET_VARIABLES:
    "NODE_OPTIONS OTEL_DENO DENO_V8_FLAGS DENO_COVERAGE_DIR DENO_AUDIT_PERMISSIONS DENO_COMPAT",
};

/** Fills in a launcher's template. The paths are left for the install to fill in. */
export function fillLauncher(template: string): string {
  return template.replaceAll("\r\n", "\n")
    .replace(/@([A-Z\d_]+)@/g, (placeholder, name) => LAUNCHER_VALUES[name] ?? placeholder);
}
