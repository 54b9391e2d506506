import { dirname } from "node:path";
import { hostName } from "../hosts/resume.ts";
import { commandPath, writeCommand } from "../install/command.ts";
import { deploy, readInstalled } from "../install/deploy.ts";
import { allRegistrations, findOnPath, isPresent } from "../install/detect.ts";
import { stalePluginFiles, writePluginFolder } from "../install/plugin_folder.ts";
import { register, type Target } from "../install/register.ts";
import { lastingRuntime } from "../install/runtime.ts";
import type { Args, Command } from "./command.ts";
import { note, print, progress } from "./output.ts";
import { namedHosts, noteRefusal, scopeOf } from "./targets.ts";

function installPlugin(target: Target, dryRun: boolean): boolean {
  const folder = target.registration.plugin?.path(target.file);
  if (!folder) return true;
  try {
    const program = readInstalled(target.scope.env)?.program ?? null;
    const changed = dryRun
      ? stalePluginFiles(target, program).length > 0
      : writePluginFolder(target, program!);
    if (changed) print(`  ${dryRun ? "Would write" : "Wrote"} its plugin folder, ${folder}`);
    return true;
  } catch (error) {
    noteRefusal({ ...target, file: folder }, error);
    return false;
  }
}

function installOne(target: Target, dryRun: boolean): boolean {
  const { host, registration, scope, file } = target;
  try {
    const changed = register(target, dryRun);
    const done = dryRun ? "would add the hooks to" : "hooks added to";
    print(`${hostName(host)}: ${changed ? done : "already set up in"} ${file}`);
    if (changed && registration.nextStep) print(`  Still to do: ${registration.nextStep}`);
    for (const { cause, fix } of registration.diagnose?.(scope) ?? []) {
      print(`  Still to do: ${fix}, since ${cause}.`);
    }
    return installPlugin(target, dryRun);
  } catch (error) {
    noteRefusal(target, error);
    return false;
  }
}

function sayWhatNext(found: number): void {
  const onPath = findOnPath(Deno.env, "plain-speak").length > 0;
  const path = commandPath(Deno.env);
  const isWindows = Deno.build.os === "windows";
  const self = onPath ? "plain-speak" : isWindows ? path : "~/.local/bin/plain-speak";
  if (!onPath) {
    const fix = isWindows
      ? "add it to Path under your account's environment variables."
      : `add this line to your shell's profile:\n  export PATH="$HOME/.local/bin:$PATH"`;
    note(`\n${dirname(path)} is not on your PATH. To type just "plain-speak", ${fix}`);
  }
  note(
    found
      ? `\nOpen your agent: each reply will end with a card. See who needs you with: ${self} inbox`
      : `\nNo agent CLI was found. Once you have one, run: ${self} install\n` +
        `To see Plain Speak work without one, run: ${self} demo`,
  );
}

async function run(args: Args): Promise<number> {
  const named = namedHosts(args);
  const scope = scopeOf(args);
  const dryRun = args.flags["dry-run"] === true;
  const chosen = allRegistrations().filter(({ host, registration }) =>
    named.length ? named.includes(host) : isPresent(registration, scope.env)
  );
  if (!dryRun) {
    progress("Installing Plain Speak…");
    writeCommand(scope.env, await deploy(scope.env, lastingRuntime).finally(() => progress("")));
  }
  let failed = false;
  for (const { host, registration } of chosen) {
    const file = registration.file(scope);
    if (file) failed = !installOne({ host, registration, scope, file }, dryRun) || failed;
    else {
      note(`${hostName(host)} has no project hooks; install it without --project.`);
      failed ||= named.includes(host);
    }
  }
  if (failed) return 2;
  if (!dryRun) sayWhatNext(chosen.length);
  else if (!chosen.length) note("No agent CLI was found. Name one with --host.");
  return 0;
}

/** `plain-speak install` */
export const command: Command = {
  usage: "install [--host ID]... [--project] [--dry-run]",
  help: `Installs the program and registers its hooks in every agent CLI that it finds.
Running it again changes nothing. A settings file that does not parse is left alone.

  --host ID   Only this host; may be repeated
  --project   For the current folder's project only
  --dry-run   Say what would change, and change nothing`,
  example: "install --host claude-code",
  options: {
    host: { type: "string", multiple: true },
    project: { type: "boolean" },
    "dry-run": { type: "boolean" },
  },
  run,
};
