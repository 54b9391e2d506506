// The figures of `deno task bench answer`. It is here since it needs the harness, and is no test.

import { median } from "../../../bench/measure.ts";
import { pause } from "../../../src/base/time.ts";
import { startAgent } from "../harness/mod.ts";
import { button, launchChromium, startView } from "../page/browser.ts";
import { ask, ASKING, nextCard } from "./scene.ts";

const CLICKS = 7;
const SETTLE_MS = 30_000;
const IDLE_MS = 60_000;

/** The time that a process has spent on a core, which Linux counts in hundredths of a second. */
function cpuMs(pid) {
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

async function idlePercent(agent) {
  agent.model.always(ASKING);
  const screen = await agent.open();
  await screen.ask("Move the orders");
  const pid = await screen.pid();
  await pause(SETTLE_MS);
  const before = cpuMs(pid);
  await pause(IDLE_MS);
  return (cpuMs(pid) - before) / IDLE_MS * 100;
}

async function clickTimes(agent, screen) {
  let row = await ask(agent, screen);
  await using view = await startView(agent.home);
  await using browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(view.url);
  const times = [];
  for (let click = 0; click < CLICKS; click++) {
    await page.locator(".answer").getByText("SQLite").click();
    const asked = Promise.withResolvers();
    agent.model.queue(() => (asked.resolve(Date.now()), ASKING));
    const clicked = await button(page, "Send").evaluate((send) => (send.click(), Date.now()));
    times.push(await asked.promise - clicked);
    row = await nextCard(agent, screen, row);
  }
  return times;
}

for (const host of ["claude-code", "codex", "opencode"]) {
  Deno.test(`${host}: a click`, { sanitizeOps: false, sanitizeResources: false }, async () => {
    await using agent = startAgent(host);
    await agent.setup();
    const times = await clickTimes(agent, await agent.open());
    console.log(`${host}: click to request ${median(times)} ms, at worst ${Math.max(...times)}`);
  });
}

// Nothing of ours runs in an idle Codex. A CLI's own cost varies with its age, so two start together.
for (const host of ["claude-code", "opencode"]) {
  Deno.test(`${host}: idle`, async () => {
    await using agent = startAgent(host);
    await using bare = startAgent(host);
    await agent.setup();
    const [ours, without] = await Promise.all([agent, bare].map(idlePercent));
    console.log(`${host}: idle ${ours.toFixed(2)}% of a core, ${without.toFixed(2)}% without us`);
  });
}
