// Times the bundled viewers: `inbox` over 1,000 sessions, a new card's way to the page, and the
// opening of a 50 MB session. Needs chromium on PATH.

import { existsSync } from "node:fs";
import { chromium, type Page } from "playwright-core";
import { buildProgram } from "../src/install/build.ts";
import { BARE_SCRIPT, median, timed } from "./measure.ts";
import { storeUsage } from "./usage.ts";
import { storeLiveSessions, storeReply, writeTranscript } from "./viewer_corpus.ts";

const SESSIONS = 1000;
const ROUNDS = 21;
const TRANSCRIPT_BYTES = 50e6;
const INBOX = ["cli/main.js", "inbox"];
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

function deno(home: string, args: string[]): Deno.Command {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-config", "-A", ...args],
    cwd: home,
    clearEnv: true,
    env: { HOME: home, PLAIN_SPEAK_HOME: `${home}/state`, DENO_NO_UPDATE_CHECK: "1" },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  });
}

async function succeed(command: Deno.Command): Promise<void> {
  const { success, stderr } = await command.output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

async function benchCommand(home: string, name: string, args: string[]): Promise<void> {
  Deno.writeTextFileSync(`${home}/bare.js`, BARE_SCRIPT);
  const bare: number[] = [];
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await timed(() => succeed(deno(home, ["bare.js"]))));
    times.push(await timed(() => succeed(deno(home, args))));
  }
  const [base, time] = [median(bare), median(times)];
  const ratio = `${(time / base).toFixed(1)} x a bare start of ${base.toFixed(0)} ms`;
  console.log(`${SESSIONS} sessions, ${name}: ${time.toFixed(0)} ms, ${ratio}`);
}

/** Looks again at once, where `waitFor` would back off and add its own delay to the figure. */
async function cardShows(page: Page, tldr: string): Promise<void> {
  while (await page.locator(".tldr dd").first().textContent() !== tldr) {
    await page.waitForTimeout(5);
  }
}

async function benchNewCard(
  page: Page,
  { url, root }: { url: string; root: string },
): Promise<void> {
  await storeReply(root, { session: "live", tldr: "First" });
  await page.goto(`${url}#claude-code/live`);
  await cardShows(page, "First");
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await storeReply(root, { session: "live", tldr: `Card ${round}` });
    times.push(await timed(() => cardShows(page, `Card ${round}`)));
  }
  const worst = Math.max(...times).toFixed(0);
  console.log(`new card on the page: ${median(times).toFixed(0)} ms, at worst ${worst} ms`);
}

async function benchLarge(page: Page, { url, root }: { url: string; root: string }): Promise<void> {
  const [transcript, tldr] = [`${root}/large.jsonl`, "The last turn"];
  writeTranscript(transcript, { bytes: TRANSCRIPT_BYTES, tldr });
  await storeReply(root, { session: "large", tldr, transcript });
  await page.locator(".entry", { hasText: tldr }).waitFor();
  const answer = page.waitForResponse(/session=large/);
  const time = await timed(async () => {
    await page.goto(`${url}#claude-code/large`);
    await cardShows(page, tldr);
  });
  await page.getByText("Used 10 tools").first().waitFor();
  const sent = ((await (await answer).body()).length / 1000).toFixed(0);
  console.log(
    `${TRANSCRIPT_BYTES / 1e6} MB session: open in ${time.toFixed(0)} ms, ${sent} KB sent`,
  );
}

async function benchPage(home: string): Promise<void> {
  const executablePath = Deno.env.get("PATH")?.split(":").map((dir) => `${dir}/chromium`)
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; install it");
  await using view = deno(home, ["cli/main.js", "view", "--no-open"]).spawn();
  const url = new TextDecoder().decode((await view.stdout.getReader().read()).value).trim();
  await using browser = await chromium.launch({ executablePath, args: QUIET, env: { HOME: home } });
  const page = await browser.newPage();
  await benchNewCard(page, { url, root: `${home}/state` });
  await benchLarge(page, { url, root: `${home}/state` });
}

/** Runs the benchmark and prints its figures. */
export async function benchViewer(): Promise<void> {
  const home = Deno.makeTempDirSync({ prefix: "plain-speak-bench-" });
  try {
    await buildProgram(home);
    await storeLiveSessions(home, `${home}/state`, SESSIONS);
    await benchCommand(home, "inbox with all live", INBOX);
    Deno.removeSync(`${home}/state`, { recursive: true });
    storeUsage(home, `${home}/state`, { sessions: SESSIONS, repliesPerSession: 5 });
    await benchPage(home);
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
}
