import { isAgentShell } from "../answer/agent_shell.ts";
import { objectOf } from "../base/json.ts";
import { stripControls } from "../card/controls.ts";
import { schemaOf, schemasByKey, valueAt, valueFrom } from "../config/keys.ts";
import { loadSettings } from "../config/load.ts";
import { withoutSecrets } from "../config/secrets.ts";
import { allRegistrations } from "../install/detect.ts";
import { change } from "./change_setting.ts";
import { type Command, UsageError } from "./command.ts";
import { note, print, printJson } from "./output.ts";

/** Prints the settings under a key, or all of them. */
async function list(under: string | undefined, asJson: boolean): Promise<void> {
  if (under !== undefined) schemaOf(under);
  const { settings, sources, problems } = await loadSettings(Deno.env, Deno.cwd());
  const rows = [...schemasByKey().keys()].flatMap((key) => {
    const value = valueAt(withoutSecrets(settings), key);
    const isGroup = objectOf(value) === value;
    const isUnderNothing = key !== under && key.includes(".") &&
      !valueAt(settings, key.replace(/\.\w+$/, ""));
    const isWanted = under === undefined || `${key}.`.startsWith(`${under}.`);
    if (isGroup || isUnderNothing || !isWanted) return [];
    return { key, value: value ?? null, source: sources[key] ?? "default" };
  });
  if (asJson) {
    printJson(Object.fromEntries(rows.map(({ key, ...row }) => [key, row])));
  } else {
    const width = Math.max(...rows.map(({ key }) => key.length));
    for (const { key, value, source } of rows) {
      print(stripControls(`${key.padEnd(width)}  ${shown(value).padEnd(6)}  (${source})`));
    }
  }
  problems.forEach(note);
}

/** An agent must not give itself the means to approve its own steps. */
async function refuseInAgentShell(): Promise<void> {
  const hosts = allRegistrations().map(({ registration }) => registration);
  if (!await isAgentShell(Deno.env, hosts)) return;
  throw new UsageError("An agent must not switch approvals on. Run this in a terminal of your own");
}

/** A value as it would be typed. */
function shown(value: unknown): string {
  return typeof value === "string" ? value : value === null ? "none" : JSON.stringify(value);
}

/** `plain-speak config` */
export const command: Command = {
  usage: "config [KEY [VALUE]] [--project] [--unset] [--json]",
  help: `Lists each setting in force in this folder, and where it comes from. With a key and a
value, sets it, for running sessions too. The file's comments and layout stay.

  --project   Set it for this repository, or outside one, this folder
  --unset     Take the key out of the file
  --json      List as JSON`,
  example: "config display card",
  options: { project: { type: "boolean" }, unset: { type: "boolean" }, json: { type: "boolean" } },
  maxPositionals: 2,
  async run({ flags, positionals: [key, typed] }) {
    const inProject = flags.project === true;
    if (flags.unset) {
      if (key === undefined || typed !== undefined) {
        throw new UsageError("Give --unset one key, as in: plain-speak config --unset display");
      }
      const { file } = await change(key, undefined, inProject);
      print(stripControls(`Unset ${key} (${file}).`));
    } else if (key === undefined || typed === undefined) {
      await list(key, flags.json === true);
    } else {
      const value = valueFrom(key, typed);
      if (key === "approvals" && value !== false) await refuseInAgentShell();
      const { file } = await change(key, value, inProject);
      const isSecret = JSON.stringify([key, value]).includes("ntfy");
      print(stripControls(`Set ${key}${isSecret ? "" : ` to ${shown(value)}`} (${file}).`));
    }
    return 0;
  },
};
