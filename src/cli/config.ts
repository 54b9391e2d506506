import { objectOf } from "../base/json.ts";
import { stripControls } from "../card/controls.ts";
import {
  choicesOf,
  schemaOf,
  schemasByKey,
  summaryOf,
  valueAt,
  valueFrom,
} from "../config/keys.ts";
import { loadSettings } from "../config/load.ts";
import { MAX_FILE_BYTES, withoutSecrets } from "../config/resolve.ts";
import { platform } from "../platform/mod.ts";
import { applyChange } from "./change_setting.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { note, print, printJson } from "./output.ts";
import { readStdin } from "./stdin.ts";

/** A value as it would be typed. */
function shown(value: unknown): string {
  return typeof value === "string" ? value : value === null ? "none" : JSON.stringify(value);
}

/** Prints the settings under a key, or all of them, and returns the exit code. */
async function list(under: string | undefined, asJson: boolean): Promise<number> {
  if (under !== undefined) schemaOf(under);
  const { settings, sources, problems, broken } = await loadSettings(Deno.env, Deno.cwd());
  const rows = [...schemasByKey()].flatMap(([key, schema]) => {
    const value = valueAt(withoutSecrets(settings), key);
    const isGroup = objectOf(value) === value;
    const isInUnsetGroup = key !== under && key.includes(".") &&
      !valueAt(settings, key.replace(/\.\w+$/, ""));
    const isWanted = under === undefined || `${key}.`.startsWith(`${under}.`);
    if (isGroup || isInUnsetGroup || !isWanted) return [];
    const source = sources[key] ?? "default";
    return { key, value: value ?? null, source, description: summaryOf(schema) };
  });
  if (asJson) {
    printJson(Object.fromEntries(rows.map(({ key, ...row }) => [key, row])));
  } else {
    const width = Math.max(...rows.map(({ key }) => key.length));
    for (const { key, value, source, description } of rows) {
      const columns = [key.padEnd(width), shown(value).padEnd(5), `${description} (${source})`];
      print(stripControls(columns.join("  ")));
    }
  }
  problems.forEach(note);
  if (broken) note("Plain Speak is paused here until that file is corrected.");
  return broken ? 1 : 0;
}

/** An agent must not give itself the means to approve its own steps. */
async function refuseInAgentShell(): Promise<void> {
  const { isAgentShell } = await import("../answer/agent_shell.ts");
  const { allRegistrations } = await import("../install/detect.ts");
  const hosts = allRegistrations().map(({ registration }) => registration);
  if (!await isAgentShell(Deno.env, hosts)) return;
  throw new UsageError("An agent must not switch approvals on. Run this in a terminal of your own");
}

async function valueFromStdin(): Promise<string> {
  if (Deno.stdin.isTerminal()) {
    note(`Type the value and press Enter, then ${platform.endOfInputKeys}.`);
  }
  const message = "The value on stdin is over 256 KB, which is too long for a setting";
  const text = (await readStdin({ bytes: MAX_FILE_BYTES, message })).trim();
  if (text) return text;
  throw new UsageError("There was no value on stdin, so nothing was changed");
}

async function run({ flags, positionals: [key, typed] }: Args): Promise<number> {
  const inProject = flags.project === true;
  if (flags.unset) {
    if (key === undefined || typed !== undefined) {
      throw new UsageError("Give --unset one key, as in: plain-speak config --unset display");
    }
    const { file, hasBrokenFile } = await applyChange(key, undefined, inProject);
    print(stripControls(`Unset ${key} (${file}).`));
    return hasBrokenFile ? 1 : 0;
  }
  if (key === undefined || typed === undefined) return await list(key, flags.json === true);

  schemaOf(key);
  const value = valueFrom(key, typed === "-" ? await valueFromStdin() : typed);
  if (key === "approvals" && value !== false) await refuseInAgentShell();
  const { file, hasBrokenFile } = await applyChange(key, value, inProject);
  const isSecret = JSON.stringify([key, value]).includes("ntfy");
  print(stripControls(`Set ${key}${isSecret ? "" : ` to ${shown(value)}`} (${file}).`));
  return hasBrokenFile ? 1 : 0;
}

/** `plain-speak config` */
export const command: Command = {
  usage: "config [KEY [VALUE]] [--project] [--unset] [--json]",
  help: `Lists each setting with its value in this folder, what it does and where it is set.
Give a key and a value to change a setting, also for sessions that are running.
A VALUE of - is read from stdin. Exits 1 if a settings file does not parse.

  --project  Change it for this repository, or for this folder if it is not in a repository
  --unset    Remove the key from the settings file
  --json     Print the list as JSON`,
  example: "config display card",
  options: { project: { type: "boolean" }, unset: { type: "boolean" }, json: { type: "boolean" } },
  maxPositionals: 2,
  completions() {
    const schemas = [...schemasByKey()];
    return {
      words: schemas.map(([key]) => key),
      after: Object.fromEntries(schemas.map(([key, schema]) => [key, choicesOf(schema)])),
    };
  },
  run,
};
