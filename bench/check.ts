// Times the bundled `check` against ccusage on the same files, then on single large files.

import { buildProgram } from "../src/install/build.ts";
import { sampleFolder, writeOneFile, writeSessions } from "./check_corpus.ts";
import { median } from "./measure.ts";
import { ROOT, type Run, run } from "./process.ts";

const CCUSAGE = `@ccusage/ccusage-${Deno.build.os}-${
  Deno.build.arch === "aarch64" ? "arm64" : "x64"
}`;
const CCUSAGE_VERSION = "20.0.24";
const MB = 1e6;
const ROUNDS = 7;

/** The native program itself, without the time that its Node launcher takes. */
async function installCcusage(): Promise<string> {
  const prefix = `${ROOT}.cache/ccusage`;
  await run(["npm", "install", "--silent", "--prefix", prefix, `${CCUSAGE}@${CCUSAGE_VERSION}`]);
  const program = `${prefix}/node_modules/${CCUSAGE}/bin/ccusage`;
  Deno.chmodSync(program, 0o755);
  return program;
}

/** Prints each command's median times, from runs taken in turn after one that warms the caches. */
async function race(commands: Record<string, string[]>, home: string): Promise<void> {
  const entrants = Object.entries(commands).map(([name, command]) => ({
    name,
    command,
    runs: [] as Run[],
  }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { command, runs } of entrants) runs.push(await run(command, home));
  }
  let first: number | undefined;
  for (const { name, runs: [, ...runs] } of entrants) {
    const seconds = median(runs.map((run) => run.seconds));
    const cpu = median(runs.map((run) => run.cpuSeconds));
    const ratio = (seconds / (first ??= seconds)).toFixed(2);
    console.log(`  ${name.padEnd(14)}${seconds.toFixed(2)} s  ${ratio} x  cpu ${cpu.toFixed(2)} s`);
  }
}

/** Runs the benchmark and prints its figures. */
export async function benchCheck(samples: string = sampleFolder()): Promise<void> {
  const home = Deno.makeTempDirSync({ prefix: "plain-speak-bench-" });
  try {
    await buildProgram(home);
    const check = [Deno.execPath(), "run", "--no-config", "-A", `${home}/cli/main.js`, "check"];
    const ccusage = [await installCcusage(), "claude", "daily", "--offline", "--json"];

    writeSessions(home, { samples, bytes: 300 * MB });
    console.log(`300 MB: ${(await run(check, home)).stdout.split("\n")[0]}`);
    await race({ ccusage, check, "check --json": [...check, "--json"] }, home);
    Deno.removeSync(`${home}/.claude`, { recursive: true });

    console.log("One file with a 20 MB line:");
    for (const size of [250, 500, 1000]) {
      writeOneFile(`${home}/one.jsonl`, { samples, bytes: size * MB, lineBytes: 20 * MB });
      const { seconds, cpuSeconds, megabytes } = await run([...check, "--json", "one.jsonl"], home);
      const peak = megabytes ? `  peak ${Math.round(megabytes)} MB` : "";
      console.log(
        `  ${`${size} MB`.padEnd(14)}${seconds.toFixed(2)} s  cpu ${
          cpuSeconds.toFixed(2)
        } s${peak}`,
      );
    }
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}
