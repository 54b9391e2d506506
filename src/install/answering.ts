// `install --answering`, its uninstall, and what `doctor` says about answering.

import { deliveryOf } from "../answer/route.ts";
import { isOlder } from "../base/version.ts";
import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import type { RequestToAnswer } from "../hosts/delivery.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import {
  allSetups,
  removeSetup,
  type SetupContext,
  type SetupTarget,
} from "../hosts/shared/answering_setup.ts";
import { platform } from "../platform/mod.ts";
import { type HostId, hostName } from "../transcript/model.ts";
import { findOnPath } from "./detect.ts";
import type { Examined, Note } from "./notes.ts";

/** How a change is reported. `attempt` makes it, or says why it could not. */
interface Reporter {
  print(line: string): void;
  attempt(path: string, change: () => void): boolean;
}

const KIND_NAMES: Record<RequestToAnswer["kind"], string> = {
  card: "cards",
  stopped: "stopped turns",
  question: "questions",
  plan: "plans",
  permission: "permissions",
};

function contextOf(env: Env, target: SetupTarget): SetupContext {
  function runHost(words: string[], variables: Record<string, string>): string {
    const command = REGISTRATIONS[target.host].commands[0]!;
    const [path] = findOnPath(env, command);
    if (!path) throw new Error(`the ${command} command is not on your PATH`);
    const { program, args, cwd } = platform.runScript(path, words);
    const output = new Deno.Command(program, { args, cwd, env: variables, stdin: "null" })
      .outputSync();
    if (output.success) return new TextDecoder().decode(output.stdout);
    throw new Error(`"${command} ${words.join(" ")}" failed, and may need a newer version`);
  }
  return { ...target, env, runHost };
}

/** Lets some hosts take answers, where that needs a change. Returns whether all went well. */
export async function setUpAnswering(
  env: Env,
  hosts: HostId[],
  { dryRun, print, attempt }: Reporter & { dryRun: boolean },
): Promise<boolean> {
  let succeeded = true;
  for (const host of hosts) {
    const delivery = await deliveryOf(host);
    const { setup } = delivery ?? {};
    if (!setup) {
      const why = delivery ? "needs no extra setup" : "is not possible; the page offers Copy";
      print(`${hostName(host)}: answering ${why}.`);
      continue;
    }
    const folder = REGISTRATIONS[host].folder(env);
    print(`${hostName(host)}: ${dryRun ? "would set" : "setting"} up answering.`);
    for (const line of setup.describe(folder)) print(`  ${line}`);
    if (dryRun) continue;
    if (attempt(folder, () => setup.apply(contextOf(env, { host, folder })))) {
      print(`  Done. To undo it, run: plain-speak uninstall --host ${host} --answering`);
    } else succeeded = false;
  }
  return succeeded;
}

/** Undoes `install --answering` for some hosts, or for all. Returns a result for each folder. */
export async function undoAnswering(
  env: Env,
  hosts: HostId[],
  { print, attempt }: Reporter,
): Promise<boolean[]> {
  const results = [];
  for (const target of allSetups(env)) {
    if (hosts.length && !hosts.includes(target.host)) continue;
    const setup = (await deliveryOf(target.host))?.setup;
    results.push(attempt(target.folder, () => {
      setup?.undo(contextOf(env, target), print);
      removeSetup(env, target);
      print(`${hostName(target.host)}: answering removed from ${target.folder}`);
    }));
  }
  return results;
}

async function verdictOn(
  env: Env,
  { host, version }: Examined["hosts"][number],
  approvals: boolean,
): Promise<string> {
  const delivery = await deliveryOf(host);
  if (!delivery) return "no, Plain Speak cannot send to it; the page offers Copy";
  const { since, kinds } = delivery;
  const cause = await delivery.diagnose?.(env);
  if (cause) return `no, ${cause}`;
  if (since && version && isOlder(version, since)) {
    return `${version} may be too old; it is known to work from ${since}`;
  }
  const names = (isAnswerable: boolean): string =>
    Object.entries(KIND_NAMES).filter(([kind]) => kinds.includes(kind as never) === isAnswerable)
      .map(([, name]) => name).join(", ");
  const denyOnly = kinds.includes("permission") && !approvals
    ? " (deny only; approvals is off)"
    : "";
  const rest = names(false) && `; in its window only: ${names(false)}`;
  return `works for ${names(true)}${denyOnly}${rest}`;
}

/** For each host, which kinds of request can be answered. None of this counts as a problem. */
export async function answeringNotes({ env, cwd, hosts }: Examined): Promise<Note[]> {
  const { answering, approvals } = (await loadSettings(env, cwd)).settings;
  return await Promise.all(hosts.map(async (found) => {
    const verdict = answering
      ? await verdictOn(env, found, approvals)
      : "no, it is switched off in settings";
    return { topic: "Answering", text: `${hostName(found.host)}: ${verdict}` };
  }));
}
