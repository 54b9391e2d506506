// Times every installed command and two hooks as whole processes, on a small home and on a heavy
// user's. Another checkout, such as the last release, can be timed in turn on the same records.

import { resolve } from "node:path";
import { COMMANDS } from "../src/cli/commands.ts";
import { argumentsOf, COMMAND_CASES, type CommandCase } from "./command_cases.ts";
import { BARE_SCRIPT, median } from "./measure.ts";
import { cpuSeconds, ROOT } from "./process.ts";
import { storeUsage, type Usage } from "./usage.ts";

const HOMES: Readonly<Record<string, Usage>> = {
  small: { sessions: 20, repliesPerSession: 5 },
  heavy: { sessions: 1000, repliesPerSession: 40 },
};
const ROUNDS = { least: 3, most: 31 };
/** A case stops repeating once it has taken this long. */
const BUDGET_MS = 2500;
/** Each round of `forget` uses up one of the small home's closed sessions. */
const FORGET_ROUNDS = 3;

/** One installed checkout. */
interface Program {
  home: string;
  env: Record<string, string>;
}

/** How one run went. Exit 2 is a wrong call, as when an older version lacks the command. */
interface Timing {
  ms: number;
  cpuMs: number;
  error: string | null;
}

async function time(
  [program, ...args]: string[],
  options: { env: Record<string, string>; cwd: string; stdin?: string; staysRunning?: boolean },
): Promise<Timing> {
  const { env, cwd, stdin = "", staysRunning } = options;
  const stdio = {
    stdin: "piped",
    stdout: staysRunning ? "piped" : "null",
    stderr: "piped",
  } as const;
  const [cpuBefore, start] = [cpuSeconds(Deno.pid, "children"), performance.now()];
  const child = new Deno.Command(program!, { args, env, cwd, clearEnv: true, ...stdio }).spawn();
  const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const stderr = child.stderr.text();
  await (staysRunning ? child.stdout.getReader().read() : child.status);
  const ms = performance.now() - start;
  if (staysRunning) child.kill();
  const [{ code }] = await Promise.all([child.status, fed]);
  const cpuMs = (cpuSeconds(Deno.pid, "children") - cpuBefore) * 1000;
  return { ms, cpuMs, error: code === 2 ? await stderr : null };
}

async function install(checkout: string, home: string, state: string): Promise<Program> {
  const info = await new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).output();
  const { denoDir } = JSON.parse(new TextDecoder().decode(info.stdout));
  const env = {
    HOME: home,
    PATH: "/usr/bin:/bin",
    PLAIN_SPEAK_HOME: state,
    DENO_NO_UPDATE_CHECK: "1",
  };
  Deno.mkdirSync(home);
  const setup = [Deno.execPath(), "run", "-qA", "scripts/run_cli.ts", "install"];
  const { error } = await time([...setup, "--host", "claude-code"], {
    env: { ...env, DENO_DIR: denoDir },
    cwd: checkout,
  });
  if (error) throw new Error(`Cannot install ${checkout}: ${error}`);
  return { home, env };
}

function hookCommand({ home }: Program, event: string): string[] {
  const files = [".claude/settings.json", ".claude/skills/plain-speak/hooks/hooks.json"];
  const groups = files.map((file) => JSON.parse(Deno.readTextFileSync(`${home}/${file}`)))
    .flatMap(({ hooks }) => hooks?.[event] ?? []);
  return ["/bin/sh", "-c", groups[0].hooks[0].command];
}

/** Runs a bare start and then each program, in rounds. The first round only warms the caches. */
async function measure(one: CommandCase, programs: Program[], cwd: string): Promise<Timing[][]> {
  const bare = [Deno.execPath(), "run", "--no-config", `${cwd}/bare.js`];
  const most = one.args.includes("OLD") ? FORGET_ROUNDS : ROUNDS.most;
  const timings: Timing[][] = [[], ...programs.map(() => [])];
  const deadline = performance.now() + BUDGET_MS * programs.length;
  for (
    let round = 0;
    round <= ROUNDS.least || (round <= most && performance.now() < deadline);
    round++
  ) {
    timings[0]!.push(await time(bare, { env: programs[0]!.env, cwd }));
    for (const [n, program] of programs.entries()) {
      const call = round * programs.length + n;
      const command = one.hook
        ? hookCommand(program, one.hook)
        : [`${program.home}/.local/bin/plain-speak`, ...argumentsOf(one, 12 + call)];
      const env = { ...program.env, ...one.hook && { CLAUDE_CODE_SESSION_ATTENDED: "1" } };
      const stdin = one.stdin?.(call, cwd);
      timings[n + 1]!.push(
        await time(command, { env, cwd, stdin, staysRunning: one.staysRunning }),
      );
    }
  }
  return timings.map((runs) => runs.slice(1));
}

function printRow(name: string, cells: string[]): void {
  console.log((name.padEnd(32) + cells.map((cell) => cell.padStart(9)).join("")).trimEnd());
}

function report(one: CommandCase, [bare, own, other]: Timing[][], hasTargets: boolean): void {
  const error = own!.find(({ error }) => error)?.error;
  if (error) return printRow(one.args, [`failed: ${error.trim()}`]);
  const msOf = (runs: Timing[]): number => median(runs.map(({ ms }) => ms));
  const [ms, bareMs] = [msOf(own!), msOf(bare!)];
  const cpuMs = own!.reduce((sum, { cpuMs }) => sum + cpuMs, 0) / own!.length;
  const cells = [ms.toFixed(0), cpuMs.toFixed(0), (ms / bareMs).toFixed(1)];
  if (other?.some(({ error }) => error)) cells.push("-", "-");
  else if (other) {
    const change = Math.round((ms / msOf(other) - 1) * 100);
    cells.push(msOf(other).toFixed(0), `${change > 0 ? "+" : ""}${change}%`);
  }
  const limitMs = one.target ? one.target * bareMs : one.targetMs;
  if (hasTargets && limitMs) {
    const target = one.target ? `${one.target} × bare` : `${limitMs} ms`;
    cells.push(`  target ${target}: ${ms <= limitMs ? "met" : "MISSED"}`);
  }
  printRow(one.args, cells);
}

/** Runs the benchmark and prints its figures. `only` is a pattern for the cases to run. */
export async function benchCommands(options: { against?: string; only?: string }): Promise<void> {
  const base = Deno.makeTempDirSync({ prefix: "plain-speak-bench-" });
  try {
    const state = `${base}/state`;
    const programs = [await install(ROOT, `${base}/own`, state)];
    if (options.against) {
      programs.push(await install(resolve(options.against), `${base}/other`, state));
    }
    const cases = COMMAND_CASES.filter(({ args }) => new RegExp(options.only ?? "").test(args));
    for (const [name, usage] of Object.entries(HOMES)) {
      const cwd = `${base}/${name}`;
      storeUsage(cwd, state, usage);
      Deno.writeTextFileSync(`${cwd}/bare.js`, BARE_SCRIPT);
      const title = `${usage.sessions} sessions, ${
        usage.sessions * usage.repliesPerSession
      } replies`;
      printRow(title, ["ms", "CPU ms", "× bare", ...options.against ? ["other ms", "change"] : []]);
      for (const one of cases) report(one, await measure(one, programs, cwd), name === "heavy");
      Deno.removeSync(state, { recursive: true });
      console.log();
    }
    const timed = new Set(COMMAND_CASES.map(({ args }) => args.split(" ")[0]));
    console.log(
      `Not timed: ${Object.keys(COMMANDS).filter((name) => !timed.has(name)).join(", ")}`,
    );
  } finally {
    Deno.removeSync(base, { recursive: true });
  }
}
