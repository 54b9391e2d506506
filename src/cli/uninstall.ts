import { endAlerts } from "../alerts/files.ts";
import { forgetPhone } from "../alerts/phone_setup.ts";
import { SettingsError } from "../config/error.ts";
import { dataDir, userSettingsFile } from "../config/paths.ts";
import { HOST_IDS, hostName } from "../transcript/model.ts";
import { undoAnswering } from "../install/answering.ts";
import { purge } from "../install/purge.ts";
import { allReceipts } from "../install/receipts.ts";
import { unregister } from "../install/register.ts";
import { installedTargets, type Target, targetOf } from "../install/target.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { namedHosts } from "./filters.ts";
import { note, print } from "./output.ts";
import { attempt, scopeOf } from "./targets.ts";

function targetsOf(args: Args): Target[] {
  const named = namedHosts(args);
  const scope = scopeOf(args);
  const current = HOST_IDS.flatMap((host) => targetOf(host, scope) ?? []);
  // Receipts name other profiles too. Before 0.3.0, --project meant the current folder.
  const projects = [scope.project, scope.project && Deno.cwd()];
  const earlier = installedTargets(scope.env)
    .filter((target) => args.flags.purge || projects.includes(target.scope.project));
  return [...new Map([...current, ...earlier].map((target) => [target.file, target])).values()]
    .filter(({ host }) => !named.length || named.includes(host));
}

/** Returns whether the phone's settings are gone. Its token is deleted in any case. */
async function purgePhone(): Promise<boolean> {
  try {
    await forgetPhone(Deno.env);
    return true;
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    const file = userSettingsFile(Deno.env);
    note(`${file} cannot be edited. If it has a phone topic under "ntfy", delete that yourself.`);
    return false;
  }
}

async function run(args: Args): Promise<number> {
  if (args.flags.purge && (args.flags.host || args.flags.project)) {
    throw new UsageError("--purge removes Plain Speak everywhere; leave out --host and --project");
  }
  if (args.flags.answering && (args.flags.purge || args.flags.project)) {
    throw new UsageError("--answering keeps the hooks; leave out --purge and --project");
  }
  const undone = args.flags.project
    ? []
    : await undoAnswering(Deno.env, namedHosts(args), { print, attempt });
  let failed = undone.includes(false);
  if (args.flags.answering) {
    if (!undone.length) note("Answering was not set up there.");
    return failed ? 2 : 0;
  }
  let removed = 0;
  for (const target of targetsOf(args)) {
    const isDone = attempt(target.file, () => {
      if (!unregister(target)) return;
      print(`${hostName(target.host)}: hooks removed from ${target.file}`);
      removed++;
    }, "Remove our entries from the source of that file, then run this again.");
    failed ||= !isDone;
  }
  if (failed) return 2;
  if (!removed) note("Plain Speak was not set up there, so there was nothing to remove.");
  for (const project of new Set(allReceipts(Deno.env).flatMap(({ project }) => project ?? []))) {
    note(
      `Hooks remain in ${project}. To remove them, run this there: plain-speak uninstall --project`,
    );
  }
  if (removed && !installedTargets(Deno.env).length) endAlerts(dataDir(Deno.env));
  if (args.flags.purge) {
    const isPhonePurged = await purgePhone();
    await purge(Deno.env);
    if (!isPhonePurged) {
      print("The program, its records and any ntfy access token are deleted.");
      return 1;
    }
    print(`The program, its records, and any phone topic and access token are deleted.
Your other settings are kept.`);
  }
  return 0;
}

/** `plain-speak uninstall` */
export const command: Command = {
  usage: "uninstall [--host ID]... [--project] [--answering] [--purge]",
  help: `Disconnects Plain Speak from your agents, and keeps the program and its records.
A settings file that you have not edited since the install is restored exactly.

  --host ID     Only this agent; may be repeated
  --project     From the current repository
  --answering   Only undo install --answering, and keep the hooks
  --purge       From everywhere, and delete the program, its records and the phone's topic`,
  example: "uninstall --host codex",
  options: {
    host: { type: "string", multiple: true },
    project: { type: "boolean" },
    answering: { type: "boolean" },
    purge: { type: "boolean" },
  },
  run,
};
