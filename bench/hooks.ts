// Times each installed hook as a whole process, shell and launcher included, in turn with a bare
// Deno script.

import { type Env, stateDir } from "../src/config/paths.ts";
import { hookCommand } from "../src/hosts/shared/settings/command.ts";
import { deploy } from "../src/install/deploy.ts";
import { openPrivate, writeAll, writeJson } from "../src/base/files.ts";
import { decisionsFile } from "../src/store/layout.ts";
import { readLastRecord } from "../src/store/read.ts";
import { type Decision, newDecision } from "../src/turn/records.ts";
import { directive, REMINDER, REPAIR_REQUESTS } from "../src/turn/wording.ts";
import { CASES, type HookCase, REPLY, TRANSCRIPTS } from "./hook_cases.ts";
import { BARE_SCRIPT, median, timed } from "./measure.ts";

const ROUNDS = 41;
const WARM_UP = 3;

function envOf(base: string, home: string): Env & { vars: Record<string, string> } {
  const vars: Record<string, string> = {
    HOME: `${base}/${home}`,
    XDG_DATA_HOME: `${base}/data`,
    DENO_NO_UPDATE_CHECK: "1",
    CLAUDE_CODE_SESSION_ATTENDED: "1",
    // With no terminal, Gemini CLI would count as headless and be passed over.
    PLAIN_SPEAK: "on",
  };
  return { vars, get: (name) => vars[name] };
}

function repeatInto(path: string, count: number, line: (n: number) => string): void {
  using file = openPrivate(path, { write: true });
  for (let n = 0; n < count; n++) writeAll(file, `${line(n)}\n`);
}

function prepare(base: string): void {
  const turn = [
    { type: "user", message: { content: "Go ".repeat(30_000) } },
    { type: "assistant", message: { content: [{ type: "text", text: REPLY }] } },
  ].map((row) => JSON.stringify(row)).join("\n");
  repeatInto(`${base}/plain/claude-code.jsonl`, 5, () => turn);
  repeatInto(`${base}/large/claude-code.jsonl`, 500e6 / turn.length, () => turn);
  for (const [host, rows] of Object.entries(TRANSCRIPTS)) {
    repeatInto(`${base}/plain/${host}.jsonl`, rows.length, (n) => JSON.stringify(rows[n]));
  }
  const ts = new Date().toISOString();
  const fields = { ts, host: "codex", turn: "1", outcome: "applied", reason: "marked" } as const;
  repeatInto(
    decisionsFile(stateDir(envOf(base, "large"))),
    100_000,
    (n) => JSON.stringify(newDecision({ ...fields, id: `d${n}`, session: `s${n % 500}` })),
  );
  writeJson(`${base}/settings/.config/plain-speak/config.json`, { enabled: true, display: "both" });
  // Claude Code keeps each project's history in this file, so a real one is large.
  const history = Array.from({ length: 100 }, () => ({ display: "Go on ".repeat(30) }));
  const projects = Object.fromEntries(
    Array.from({ length: 250 }, (_, n) => [`/projects/p${n}`, { history }]),
  );
  for (const home of ["plain", "settings", "large"]) {
    writeJson(`${base}/${home}/.claude.json`, { projects });
  }
  Deno.writeTextFileSync(`${base}/bare.js`, BARE_SCRIPT);
}

async function run(
  [program, ...args]: string[],
  env: Record<string, string>,
  payload: string,
): Promise<string> {
  const child = new Deno.Command(program!, {
    args,
    env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const fed = new Blob([payload]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ stdout }] = await Promise.all([child.output(), fed]);
  return new TextDecoder().decode(stdout);
}

async function measure(base: string, hook: HookCase): Promise<string> {
  const env = envOf(base, hook.home);
  const home = env.vars.HOME!;
  const command = [
    "/bin/sh",
    "-c",
    hookCommand({ host: hook.host, windowsShell: "cmd" }, hook.event, { env, project: null }),
  ];
  const bareCommand = [
    "/bin/sh",
    "-c",
    `"$0" run --no-config "$1"`,
    Deno.execPath(),
    `${base}/bare.js`,
  ];
  await hook.seed?.(stateDir(env), hook.name);
  const times = { bare: [] as number[], hook: [] as number[] };
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const payload = JSON.stringify({
      session_id: hook.name,
      cwd: home,
      ...hook.payload(round, home),
    });
    const bare = await timed(() => run(bareCommand, env.vars, "{}"));
    let printed = "";
    const time = await timed(async () => printed = await run(command, env.vars, payload));
    if (!hook.prints.test(printed)) throw new Error(`${hook.name} printed: ${printed}`);
    if (round < 0) continue;
    times.bare.push(bare);
    times.hook.push(time);
  }
  const { record } = readLastRecord<Decision>(decisionsFile(stateDir(env)));
  if (hook.event === "stop" && (record?.host !== hook.host || record.outcome !== "applied")) {
    throw new Error(`${hook.name} recorded no card`);
  }
  const [bare, time] = [median(times.bare), median(times.hook)];
  const cells = [time.toFixed(0), bare.toFixed(0), (time / bare).toFixed(2)];
  return hook.name.padEnd(44) + cells.map((cell) => cell.padStart(8)).join("");
}

/** Runs the benchmark and prints its figures. */
export async function benchHooks(): Promise<void> {
  const base = Deno.makeTempDirSync({ prefix: "plain-speak-bench-" });
  try {
    await deploy(envOf(base, "plain"), Deno.execPath);
    prepare(base);
    console.log(`${`median of ${ROUNDS}`.padEnd(44)}      ms    bare   ratio`);
    for (const hook of CASES) console.log(await measure(base, hook));
    const request = REPAIR_REQUESTS["missing-card"].length;
    console.log(
      `characters injected: ${directive().length} a context, ${REMINDER.length} a prompt, ${request} a repair`,
    );
  } finally {
    Deno.removeSync(base, { recursive: true });
  }
}
