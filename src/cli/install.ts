import { dirname, normalize } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { stateDir } from "../config/paths.ts";
import type { Scope } from "../hosts/registration.ts";
import { moveFromFormerHomes } from "../install/former_home.ts";
import { installAll } from "../install/set_up.ts";
import { installerFor } from "../platform/install/mod.ts";
import { hostName } from "../transcript/model.ts";
import { setUpAnswering } from "../install/answering.ts";
import { commandPath, writeCommand } from "../install/command.ts";
import { deploy, readInstalled } from "../install/deploy.ts";
import { allRegistrations, findOnPath, isPresent } from "../install/detect.ts";
import { type Target, targetOf } from "../install/target.ts";
import { stableRuntime } from "../install/runtime.ts";
import { type Args, type Command, UsageError } from "./command.ts";
import { namedHosts } from "./filters.ts";
import { note, print, progress } from "./output.ts";
import { attempt, scopeOf } from "./targets.ts";

async function installProgram({ env }: Scope, dryRun: boolean): Promise<void> {
  const { version } = manifest;
  const old = readInstalled(env);
  if (dryRun) {
    if (old && old.version !== version) {
      print(`Plain Speak ${version} would replace ${old.version}.`);
    }
    return;
  }
  progress("Installing Plain Speak…");
  const deployed = await deploy(env, stableRuntime).finally(() => progress(""));
  for (const folder of await moveFromFormerHomes(env)) {
    print(`Moved your records from ${folder} to ${stateDir(env)}.`);
  }
  writeCommand(env, deployed);
  if (!old || old.program === deployed.program) return;
  const which = old.version === version ? "another build of " : "";
  print(`Plain Speak ${version} replaced ${which}${old.version}.`);
}

/** Only the entries go to stdout, so that one host's can be piped into a file. */
function printEntries(targets: Target[]): void {
  for (const { host, registration, scope, file } of targets) {
    note(`${hostName(host)}: add this to ${file}`);
    print(registration.add("", scope).trimEnd());
  }
  if (targets.length) note("Then run plain-speak install, to install the program itself.");
}

function sayWhatNext(found: number): void {
  const onPath = findOnPath(Deno.env, "plain-speak").length > 0;
  const path = commandPath(Deno.env);
  const advice = installerFor().pathAdvice(path);
  const self = onPath ? "plain-speak" : advice.command;
  if (!onPath) {
    const folder = normalize(dirname(path));
    note(`\n${folder} is not on your PATH. To type just "plain-speak", ${advice.addToPath}`);
  }
  note(
    found
      ? `\nOpen your agent, or restart it if it is open. Each reply will end with a card.\n` +
        `To see which agents need you, run: ${self} inbox\n` +
        `To check that alerts show on this computer, run: ${self} doctor --alert`
      : `\nNo agent, such as Claude Code or Codex, was found. Once you have one, run: ${self} install\n` +
        `To see Plain Speak work without one, run: ${self} demo`,
  );
}

async function run(args: Args): Promise<number> {
  if (args.flags.answering && (args.flags.project || args.flags.print)) {
    throw new UsageError("--answering changes your own settings; leave out --project and --print");
  }
  const named = namedHosts(args);
  const scope = scopeOf(args);
  const dryRun = args.flags["dry-run"] === true;
  const targets: Target[] = [];
  let failed = false;
  for (const { host, registration } of allRegistrations()) {
    if (named.length ? !named.includes(host) : !isPresent(registration, scope.env)) continue;
    const target = targetOf(host, scope);
    if (target) targets.push(target);
    else {
      note(`${hostName(host)} cannot be set up for one project. Run install without --project.`);
      failed ||= named.includes(host);
    }
  }
  if (args.flags.print) printEntries(targets);
  else {
    await installProgram(scope, dryRun);
    failed = !installAll(targets, scope, { dryRun, print, attempt }) || failed;
    const hosts = args.flags.answering ? targets.map(({ host }) => host) : [];
    failed = !await setUpAnswering(scope.env, hosts, { dryRun, print, attempt }) || failed;
  }
  if (failed) return 2;
  if (!dryRun && !args.flags.print) sayWhatNext(targets.length);
  else if (!targets.length) note("No agent was found. Name one with --host.");
  return 0;
}

/** `plain-speak install` */
export const command: Command = {
  usage: "install [--host ID]... [--project] [--answering] [--dry-run] [--print]",
  help: `Installs the program and connects it to every agent that it finds.
Running it again changes nothing. A settings file with an error is left alone.

  --host ID     Only this agent; may be repeated
  --project     For the current repository, in files that git can commit
  --answering   Also set up answering for Copilot CLI and Qwen Code
  --dry-run     Say what would change, and change nothing
  --print       Only print the entries, for a settings file that is generated`,
  example: "install --host claude-code",
  options: {
    host: { type: "string", multiple: true },
    project: { type: "boolean" },
    answering: { type: "boolean" },
    "dry-run": { type: "boolean" },
    print: { type: "boolean" },
  },
  run,
};
