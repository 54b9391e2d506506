// How late an alert is, what its process costs while idle, and what a hook pays for it. Linux only.

import { isAlerting, processLock } from "../src/alerts/files.ts";
import { list, lock, modifiedAt, remove, tryReadText, writeJson } from "../src/base/files.ts";
import { pause } from "../src/base/time.ts";
import { type Env, stateDir, userSettingsFile } from "../src/config/paths.ts";
import { launcherPath } from "../src/hosts/shared/settings/command.ts";
import { deploy } from "../src/install/deploy.ts";
import { callHook } from "../src/install/trial.ts";
import { median, timed } from "./measure.ts";
import { cpuSeconds, peakMegabytes, ROOT } from "./process.ts";
import { storeUsage } from "./usage.ts";
import { storeReply } from "./viewer_corpus.ts";

const SESSIONS = 1000;
const AFTER_SECONDS = 2;
/** Long enough to take in one reading of every session. */
const IDLE_SECONDS = 240;
const ROUNDS = 21;

interface Home extends Env {
  dir: string;
  vars: Record<string, string>;
}

/** Its phone is a local server that leaves a file. Its desktop accepts no notification. */
async function makeHome(dir: string): Promise<Home> {
  const vars: Record<string, string> = {
    HOME: dir,
    PATH: "/usr/bin:/bin",
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${dir}/bus`,
    CLAUDE_CODE_SESSION_ATTENDED: "1",
  };
  const home = { dir, vars, get: (name: string) => vars[name] };
  writeJson(`${dir}/bus`, null);
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen(): void {} }, () => {
    writeJson(`${dir}/shown`, null);
    return Response.json({});
  });
  server.unref();
  const ntfy = `http://127.0.0.1:${server.addr.port}/bench`;
  writeJson(userSettingsFile(home), { alerts: { afterSeconds: AFTER_SECONDS, ntfy } });
  await deploy(home, Deno.execPath);
  return home;
}

function prompt(home: Home): Promise<string> {
  const payload = {
    hook_event_name: "UserPromptSubmit",
    session_id: "bench",
    prompt_id: crypto.randomUUID(),
    prompt: "Go",
  };
  return callHook(home, { host: "claude-code", event: "prompt", payload, vars: home.vars });
}

function processIn({ dir }: Home): number | undefined {
  return list("/proc").map(Number).find((pid) => {
    try {
      const command = Deno.readTextFileSync(`/proc/${pid}/cmdline`);
      return command.includes(`${dir}/`) && command.includes("detached");
    } catch {
      return false;
    }
  });
}

async function until(isSo: () => boolean): Promise<void> {
  for (const deadline = Date.now() + 30_000; !isSo(); await pause(20)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${isSo}`);
  }
}

async function lateness(home: Home): Promise<number> {
  const shown = `${home.dir}/shown`;
  remove(shown);
  await storeReply(stateDir(home), { session: crypto.randomUUID(), tldr: "Refunds are ready" });
  const due = Date.now() + AFTER_SECONDS * 1000;
  await until(() => modifiedAt(shown) !== null);
  return modifiedAt(shown)! - due;
}

async function measureProcess(home: Home, label: string): Promise<void> {
  await prompt(home);
  await until(() => isAlerting(stateDir(home)));
  const pid = processIn(home)!;
  // Until it has read the sessions, and announced those that were young enough.
  await pause(15_000);
  const late = [];
  for (let round = 0; round < 5; round++) late.push(await lateness(home));
  const before = cpuSeconds(pid);
  await pause(IDLE_SECONDS * 1000);
  const percent = (cpuSeconds(pid) - before) / IDLE_SECONDS * 100;
  const resident = Number(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))![1]);
  console.log(
    `${label}: an alert at most ${Math.max(...late).toFixed(0)} ms late; idle, ` +
      `${percent.toFixed(2)}% of a core and ${(resident / 1000).toFixed(0)} MB ` +
      `(peak ${peakMegabytes(pid).toFixed(0)})`,
  );
  Deno.kill(pid);
  await until(() => !isAlerting(stateDir(home)));
}

/** The check's first call in a new process, once the rest of a hook has read its own files. */
const CHECK = `
  import { shouldStartAlerts } from "${ROOT}src/alerts/start.ts";
  import { lock } from "${ROOT}src/base/files.ts";
  import { loadSettings } from "${ROOT}src/config/load.ts";
  const [root] = Deno.args;
  await loadSettings(Deno.env, root);
  (await lock(root + "/locks/bench")).close();
  const start = performance.now();
  await shouldStartAlerts({ host: "claude-code", session: "bench", cwd: root }, { root, env: Deno.env });
  console.log(performance.now() - start);`;

async function timeCheck(home: Home): Promise<string> {
  const args = ["eval", "--no-config", CHECK, stateDir(home)];
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const options = { args, env: home.vars, clearEnv: true };
    const { stdout } = await new Deno.Command(Deno.execPath(), options).output();
    times.push(parseFloat(new TextDecoder().decode(stdout)));
  }
  return `${median(times).toFixed(2)} ms`;
}

async function measureHooks(home: Home): Promise<void> {
  const launcher = launcherPath({ env: home });
  // Only the start is timed, so what is started ends at once.
  const text = tryReadText(launcher)!.replaceAll("in_background alerts", "in_background : alerts");
  Deno.writeTextFileSync(launcher, text);
  const times = { running: [] as number[], starting: [] as number[] };
  for (let round = 0; round < ROUNDS * 2; round++) {
    times.starting.push(await timed(() => prompt(home)));
    using _held = await lock(processLock(stateDir(home)));
    times.running.push(await timed(() => prompt(home)));
  }
  const extra = median(times.starting) - median(times.running);
  console.log(`a hook's check, with the process not running: ${await timeCheck(home)}`);
  using _held = await lock(processLock(stateDir(home)));
  console.log(`a hook's check, with it running: ${await timeCheck(home)}`);
  console.log(`the one hook that starts it, over one that does not: ${extra.toFixed(1)} ms`);
}

/** Runs the benchmark and prints its figures. */
export async function benchAlerts(): Promise<void> {
  const base = Deno.makeTempDirSync({ prefix: "plain-speak-bench-" });
  try {
    const home = await makeHome(`${base}/home`);
    storeUsage(home.dir, stateDir(home), { sessions: SESSIONS, repliesPerSession: 5 });
    const crowded = await makeHome(`${base}/crowded`);
    for (let count = 0; count < SESSIONS; count++) {
      await storeReply(stateDir(crowded), { session: crypto.randomUUID(), tldr: "It is ready" });
    }
    await Promise.all([
      measureProcess(home, "1,000 sessions, a dozen of them live"),
      measureProcess(crowded, "1,000 sessions, all waiting"),
    ]);
    await measureHooks(home);
  } finally {
    Deno.removeSync(base, { recursive: true });
  }
}
