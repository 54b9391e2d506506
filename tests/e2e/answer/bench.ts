// The figures of `deno task bench answer`. It is here since it needs the harness, and is no test.

import { median } from "../../../bench/measure.ts";
import { pause } from "../../../src/base/time.ts";
import { startAgent } from "../harness/mod.ts";
import { button, launchChromium, startView } from "../page/browser.ts";
import { openPage, requestPanel } from "../page/forms.ts";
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

/** Times each permission dialog from the model's call to the page, and from Deny to the model. */
async function dialogTimes(agent, screen, call) {
  await ask(agent, screen);
  await using view = await openPage(agent.home);
  const times = { toPage: [], toHost: [] };
  for (let round = 0; round < CLICKS; round++) {
    const [called, told] = [Promise.withResolvers(), Promise.withResolvers()];
    agent.model.queue(
      () => (called.resolve(Date.now()), call(`touch file${round}`)),
      () => (told.resolve(Date.now()), ASKING),
    );
    const shown = view.page.waitForFunction(
      (text) => document.querySelector(".request")?.textContent.includes(text) && Date.now(),
      `touch file${round}`,
    );
    await screen.submit("Make a file");
    times.toPage.push(await (await shown).jsonValue() - await called.promise);
    const deny = button(requestPanel(view.page, "permission"), "Deny");
    await deny.click({ trial: true });
    const clicked = await deny.evaluate((deny) => (deny.click(), Date.now()));
    times.toHost.push(await told.promise - clicked);
    await screen.waitForIdle();
  }
  return times;
}

/** Codex asks only for a command that leaves its sandbox. */
function escalated(cmd) {
  const args = { cmd, sandbox_permissions: "require_escalated", justification: "May I?" };
  return { tool: { name: "exec_command", args } };
}

for (const host of ["claude-code", "codex", "opencode"]) {
  Deno.test(`${host}: a dialog`, { sanitizeOps: false, sanitizeResources: false }, async () => {
    await using agent = startAgent(host);
    if (host === "opencode") {
      agent.home.write(".config/opencode/opencode.json", { permission: { bash: "ask" } });
    }
    await agent.setup();
    const call = host === "codex" ? escalated : (shell) => ({ shell });
    const { toPage, toHost } = await dialogTimes(agent, await agent.open({ asking: true }), call);
    for (const [name, times] of [["dialog to page", toPage], ["answer to host", toHost]]) {
      console.log(`${host}: ${name} ${median(times)} ms, at worst ${Math.max(...times)}`);
    }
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
