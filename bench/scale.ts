// Ten times a heavy user: the time and memory of every command that reads the records.

import { DAY_MS, pause } from "../src/base/time.ts";
import { processReply } from "../src/card/process.ts";
import { writeAll } from "../src/base/files.ts";
import { stateDir } from "../src/config/paths.ts";
import { buildProgram } from "../src/install/build.ts";
import { decisionsFile, outputFile } from "../src/store/layout.ts";
import { newDecision } from "../src/turn/records.ts";
import { bytesRead, cpuSeconds, peakMegabytes, type Run, run, spawn } from "./process.ts";

const TURNS_PER_SESSION = 110;
/** Each session's last few turns also have a stored reply. */
const REPLIES_PER_SESSION = 10;
/** How many sessions are at work side by side, so that their lines are mixed. */
const AT_ONCE = 10;
const IDLE_SECONDS = 60;
const RESULT = processReply(`${"The receipts now add up. ".repeat(40)}

[[PLAIN_SPEAK]]
## Latest
Set out to fix the receipts
## TLDR
The receipts add up, and nothing else is pending
## Recommended Action
Archive`);

const sessionId = (n: number): string => `${`${n}`.padStart(8, "0")}-aaaa-4bbb-8ccc-0123456789ab`;

/** Writes the records. The oldest are due for the prune. */
function writeRecords(root: string, sessions: number): void {
  Deno.mkdirSync(`${root}/output/claude-code`, { recursive: true });
  using log = Deno.createSync(decisionsFile(root));
  const lines = (records: object[]): string =>
    records.map((r) => `${JSON.stringify(r)}\n`).join("");
  for (let first = 0; first < sessions; first += AT_ONCE) {
    const began = Date.now() - 92 * DAY_MS * (1 - first / sessions) - DAY_MS / 24;
    const decisions = Array.from({ length: TURNS_PER_SESSION * AT_ONCE }, (_, n) =>
      newDecision({
        id: crypto.randomUUID().slice(0, 28),
        ts: new Date(began + n * 1000).toISOString(),
        host: "claude-code",
        session: sessionId(first + n % AT_ONCE),
        turn: crypto.randomUUID(),
        outcome: "applied",
        reason: "marked",
        action: "archive",
        promptHash: "0".repeat(64),
      }));
    writeAll(log, lines(decisions));
    const recent = decisions.slice(-REPLIES_PER_SESSION * AT_ONCE);
    for (const own of Map.groupBy(recent, ({ session }) => session).values()) {
      const records = own.map(({ v, id, ts, host, session, turn }) => {
        const place = { cwd: "/srv/shop", transcript: null };
        return { v, id, ts, host, session, turn, ...place, pending: false, ...RESULT };
      });
      Deno.writeTextFileSync(outputFile(root, own[0]!), lines(records));
    }
  }
}

function report(name: string, { seconds, cpuSeconds, megabytes }: Run): void {
  const times = `${seconds.toFixed(2).padStart(6)} s  cpu ${cpuSeconds.toFixed(2).padStart(5)} s`;
  console.log(`  ${name.padEnd(30)}${times}  peak ${Math.round(megabytes)} MB`);
}

/** Lets a command that never ends catch up, then measures what it costs to leave it running. */
async function reportIdle(name: string, child: Deno.ChildProcess): Promise<void> {
  for (let before = -Infinity; bytesRead(child.pid) - before > 1000; await pause(3000)) {
    before = bytesRead(child.pid);
  }
  const start = cpuSeconds(child.pid);
  await pause(IDLE_SECONDS * 1000);
  const share = (cpuSeconds(child.pid) - start) / IDLE_SECONDS * 100;
  const peak = Math.round(peakMegabytes(child.pid));
  console.log(`  ${name.padEnd(30)}${share.toFixed(2)}% of a core  peak ${peak} MB`);
  child.kill();
  await child.status;
}

/** Opens the page as a browser would, and asks for one session's decisions. */
async function openPage(server: Deno.ChildProcess, session: string): Promise<WebSocket> {
  const { value } = await server.stdout.getReader().read();
  const url = new TextDecoder().decode(value).trim();
  const socket = new WebSocket(`${url.replace("http", "ws")}live`);
  await new Promise((resolve) => socket.onmessage = resolve);
  const response = await fetch(`${url}decisions?host=claude-code&session=${session}`);
  if ((await response.json()).decisions.length !== TURNS_PER_SESSION) {
    throw new Error("Wrong count");
  }
  return socket;
}

/** Runs the benchmark and prints its figures. */
export async function benchScale(sessions = 10_000): Promise<void> {
  const home = Deno.makeTempDirSync({ prefix: "plain-speak-bench-" });
  try {
    await buildProgram(home);
    const deno = [Deno.execPath(), "run", "--no-config", "-A"];
    const cli = (args: string): string[] => [...deno, `${home}/cli/main.js`, ...args.split(" ")];
    const root = stateDir({ get: (name) => name === "HOME" ? home : undefined });
    writeRecords(root, sessions);
    const megabytes = Math.round(Deno.statSync(decisionsFile(root)).size / 1e6);
    console.log(
      `${sessions} sessions, ${sessions * TURNS_PER_SESSION} decisions, ${megabytes} MB:`,
    );

    const session = sessionId(sessions - 1);
    const time = async (name: string, command: string[]): Promise<void> =>
      report(name.replace(session, "ID"), await run(command, home, "null"));
    const ofOne = ["log --session", "tail --session", "show"].map((name) => `${name} ${session}`);
    for (
      const args of [
        ...ofOne,
        "inbox",
        "doctor",
        "recap",
        "log --limit 20",
        "log --stats",
        "log",
        "tail",
      ]
    ) {
      await time(args, cli(args));
    }
    await time("forget ID", cli(`forget ${sessionId(sessions - 2)}`));
    await time("the prune", [...deno, `${home}/upkeep/upkeep.js`]);
    if (Deno.build.os !== "linux") return;

    const server = spawn(cli("view --no-open"), home, "piped");
    const page = await openPage(server, session);
    await Promise.all([
      reportIdle("an idle page", server),
      ...["log --follow", "tail --follow"].map((args) =>
        reportIdle(args, spawn(cli(args), home, "null"))
      ),
    ]);
    page.close();
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}
