// Times Claude Code's module: its drawing, and what Plain Speak adds to the real CLI's start.

import { installClis } from "../scripts/offline.ts";
import { readJson, writeJson } from "../src/base/files.ts";
import { DEFAULTS } from "../src/config/defaults.ts";
import { drawBatch } from "../src/display/screen.ts";
import { drawMessage } from "../src/plugins/claude-code/rows.ts";
import { drawOptions } from "../src/plugins/claude-code/stream.ts";
import { buildProgram } from "../src/install/build.ts";
import { repeatTo } from "./card_shapes.ts";
import { REPLY } from "./hook_cases.ts";
import { median, timed } from "./measure.ts";

const KEY = "sk-ant-dummy-00000000000000000000";
const CTRL_C = Uint8Array.of(3);
const KEY_MS = 150;
const EMPTY_MODULE = "export function register() {}";
const ROUNDS = 21;
const WARM_UP = 2;
const PROSE =
  "I changed `retry()` so that **a repeat** is harmless; see https://example.com/a.\n\n" +
  "- The checks pass.\n- Nothing is published.\n\n";

async function benchDrawing(): Promise<void> {
  const text = `${repeatTo(PROSE, 10_000 - REPLY.length)}\n\n${REPLY}`;
  const last = text.lastIndexOf("\n") + 1;
  const batch = { before: text.slice(0, last), delta: text.slice(last), final: true };
  const cases = {
    "A 10 KB reply, its last batch": () =>
      drawBatch({ ...batch, display: "both" }, () => drawOptions(DEFAULTS, {})),
    "A 10 KB reply, whole": () => drawMessage({ text, firstReply: null }, DEFAULTS, false),
  };
  for (const [name, draw] of Object.entries(cases)) {
    const times: number[] = [];
    for (let round = 0; round < WARM_UP + ROUNDS; round++) times.push(await timed(draw));
    console.log(`${name.padEnd(32)}${median(times.slice(WARM_UP)).toFixed(1).padStart(7)} ms`);
  }
}

function prepareHome(home: string): Record<string, string> {
  writeJson(`${home}/.claude.json`, {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)] },
    projects: { [`${home}/project`]: { hasTrustDialogAccepted: true } },
  });
  for (const folder of [".claude", "project"]) Deno.mkdirSync(`${home}/${folder}`);
  return {
    HOME: home,
    TMPDIR: home,
    PATH: "/usr/bin:/bin",
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    ANTHROPIC_BASE_URL: "http://127.0.0.1:9",
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  };
}

async function install(program: string, env: Record<string, string>): Promise<void> {
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-config", "-A", `${program}/cli/main.js`, "install"],
    cwd: env.HOME,
    clearEnv: true,
    env,
  }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

/** Milliseconds until the prompt is drawn, on a terminal that `script` makes, with no network. */
async function timeToPrompt(claude: string, env: Record<string, string>): Promise<number> {
  const command = `PATH=$PATH:/usr/sbin ip link set lo up; stty cols 80 rows 24
    exec '${claude}' --permission-mode=manual`;
  const start = performance.now();
  await using child = new Deno.Command("unshare", {
    args: ["--net", "--map-root-user", "script", "-qfc", command, "/dev/null"],
    cwd: `${env.HOME}/project`,
    clearEnv: true,
    env,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
    signal: AbortSignal.timeout(30_000),
  }).spawn();
  let time: number | undefined;
  const keys = child.stdin.getWriter();
  // It must leave by itself: after a few kills, it gives up its fullscreen mode.
  const leaving = setInterval(() => time && keys.write(CTRL_C).catch(() => {}), KEY_MS);
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (text.includes("❯")) time ??= performance.now() - start;
  }
  clearInterval(leaving);
  if (!time) throw new Error("Claude Code did not start");
  return time;
}

/** What each home does to its installed plugin's hooks, to show where the start's time goes. */
const SET_UPS: Record<string, (hooks: string) => void> = {
  "command hooks alone": (hooks) => {
    const file = `${hooks}/hooks.json`;
    writeJson(file, { ...readJson<object>(file), modules: undefined });
  },
  "and an empty module": (hooks) => Deno.writeTextFileSync(`${hooks}/register.js`, EMPTY_MODULE),
  "and our code, never run": (hooks) => {
    const code = Deno.readTextFileSync(`${hooks}/register.js`).replace(/export\{[^}]*\};\s*$/, "");
    Deno.writeTextFileSync(
      `${hooks}/register.js`,
      `export function unused(){${code}}${EMPTY_MODULE}`,
    );
  },
  "and our module": () => {},
};

async function benchStart(): Promise<void> {
  const claude = `${await installClis()}/node_modules/.bin/claude`;
  const base = Deno.makeTempDirSync();
  await buildProgram(`${base}/program`);
  const homes = [{
    name: "without Plain Speak",
    env: prepareHome(`${base}/0`),
    times: [] as number[],
  }];
  for (const [name, change] of Object.entries(SET_UPS)) {
    const env = prepareHome(`${base}/${homes.length}`);
    await install(`${base}/program`, env);
    change(`${env.HOME}/.claude/skills/plain-speak/hooks`);
    homes.push({ name, env, times: [] });
  }
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    for (const { env, times } of homes) times.push(await timeToPrompt(claude, env));
  }
  const medians = homes.map(({ times }) => median(times.slice(WARM_UP)));
  for (const [at, time] of medians.entries()) {
    const ratio = (time / medians[0]!).toFixed(2);
    console.log(
      `${`Start, ${homes[at]!.name}`.padEnd(32)}${time.toFixed(0).padStart(7)} ms  ${ratio} ×`,
    );
  }
  Deno.removeSync(base, { recursive: true });
}

/** Runs the benchmark and prints its figures. The start is timed on Linux only. */
export async function benchModule(): Promise<void> {
  await benchDrawing();
  if (Deno.build.os === "linux") await benchStart();
}
